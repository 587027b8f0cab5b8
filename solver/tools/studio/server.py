"""The web server, which lets in only the page at the address that was printed."""

import asyncio
import os
import socket
from collections.abc import Callable
from contextlib import aclosing, suppress
from pathlib import Path
from secrets import compare_digest, token_urlsafe

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from solver.base.errors import PuzzleError
from solver.language.documents import built_in_names
from solver.tools.studio.connection import Connection, OwnWrites
from solver.tools.studio.folder import Folder
from solver.tools.studio.puzzle_index import PuzzleIndex
from solver.tools.studio.task_context import Limits
from solver.tools.studio.warm_pool import WarmPool
from solver.tools.studio.watching import changes_under

_LOOPBACK = "127.0.0.1"
_PAGE = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff"}
_OWN_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_MADE_POLICY = "sandbox allow-scripts"  # a page made from a puzzle has no origin, and so no way in


class _Studio:
    def __init__(self, folder: Folder, workers: WarmPool, port: int) -> None:
        self.folder, self.workers, self.index = folder, workers, PuzzleIndex(folder, workers)
        self.host = f"{_LOOPBACK}:{port}".removesuffix(":80")
        self.secret = token_urlsafe(24)
        self.connections = set[Connection]()
        self.own_writes = OwnWrites()

    def application(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not self.is_own(request):
                raise web.HTTPForbidden(text="Open the whole address that `puzzle studio` printed.")
            return await handler(request)

        application = web.Application(middlewares=[guard])
        application.router.add_get("/{secret}", self.to_page)
        application.router.add_get("/{secret}/socket", self.serve_socket)
        application.router.add_get("/{secret}/made/{key}", self.made_page)
        application.router.add_get(r"/{secret}/{file:(\w+\.\w+)?}", self.own_file)
        return application

    def is_own(self, request: web.Request) -> bool:
        """Another site can neither guess the secret, nor get here under a name of its own."""
        secret, origin = request.raw_path.partition("/")[2].partition("/")[0], f"http://{self.host}"
        return (
            compare_digest(secret.encode(errors="replace"), self.secret.encode())
            and request.headers.getall("Host", []) == [self.host]
            and request.headers.getall("Origin", [origin]) == [origin]
        )

    async def to_page(self, _: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{self.secret}/")

    async def own_file(self, request: web.Request) -> web.Response:
        path = _PAGE / (request.match_info["file"] or "index.html")
        if path.suffix not in _TYPES or not os.path.isfile(path):
            raise web.HTTPNotFound
        headers = _HEADERS | {"Content-Security-Policy": _OWN_POLICY}
        return web.Response(text=path.read_text("utf-8"), content_type=_TYPES[path.suffix], headers=headers)

    async def made_page(self, request: web.Request) -> web.Response:
        pages = dict(page for connection in self.connections for page in connection.pages.values())
        if (text := pages.get(request.match_info["key"])) is None:
            raise web.HTTPNotFound
        headers = _HEADERS | {"Content-Security-Policy": _MADE_POLICY}
        return web.Response(body=text.encode(errors="replace"), content_type="text/html", headers=headers)

    async def serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        page_socket, connection = web.WebSocketResponse(compress=False), Connection(self.workers, self.own_writes)
        await page_socket.prepare(request)

        async def forward() -> None:
            with suppress(ConnectionError):
                await page_socket.send_json(
                    {"kind": "hello", "root": str(self.folder.root), "rulebooks": built_in_names()}
                )
                while True:
                    await page_socket.send_json(await connection.outbox.get())

        connection.outbox.put_nowait(self.index.listing())
        self.connections.add(connection)
        self.index.listeners.add(connection.outbox.put_nowait)
        forwarding = asyncio.create_task(forward())
        try:
            async for message in page_socket:
                if message.type is WSMsgType.TEXT:
                    connection.hear(message.data)
        finally:
            forwarding.cancel()
            self.index.listeners.discard(connection.outbox.put_nowait)
            self.connections.discard(connection)
            connection.end()
        return page_socket

    async def follow_changes(self, on_watching: Callable[[], None]) -> None:
        async with aclosing(changes_under(self.folder.root)) as changes:
            await self.index.update(await anext(changes))
            on_watching()
            async for changed in changes:
                for connection in self.connections:
                    connection.notice(changed)
                await self.index.update(changed)


async def serve(folder: Folder, port: int, limits: Limits, announce: Callable[[str], None]) -> None:
    """Runs until it is cancelled. `announce` is given the address."""
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        why = f"cannot use port {port}: {os.strerror(error.errno or 0)}"
        raise PuzzleError(why, mend="choose another with `--port`, or leave that out") from None
    workers = WarmPool(folder, limits)
    studio = _Studio(folder, workers, listener.getsockname()[1])
    runner = web.AppRunner(studio.application(), access_log=None, shutdown_timeout=0.1)
    try:
        await runner.setup()
        await web.SockSite(runner, listener).start()
        await studio.follow_changes(lambda: announce(f"http://{studio.host}/{studio.secret}/"))
    finally:
        await runner.cleanup()
        workers.end()
