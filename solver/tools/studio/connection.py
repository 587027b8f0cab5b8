"""One open page: its requests, and the messages that it is sent.

A request is `{do, id, ...}`. Every reply has that `id`, and the last is `done` or `failed`. A newer request cancels
an older one of its kind, unless that one writes.
"""

import asyncio
import json
from collections.abc import Collection, Sequence
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

from solver.base.errors import PuzzleError
from solver.tools.studio import generating, judge_cases, publishing, read_tasks, saving, setting, sheets
from solver.tools.studio.fields import fits
from solver.tools.studio.puzzle_index import Reads
from solver.tools.studio.task_context import Message, faults_of
from solver.tools.studio.warm_pool import Failed, Task, WarmPool


class Request(NamedTuple):
    task: Task
    fields: dict[str, Any]  # the type of each of its arguments
    writes: bool = False
    first: Task | None = None  # a slow part that holds up no other write, and gives the task its arguments


REQUESTS = {
    "look": Request(read_tasks.look, {"name": str}),
    "sheet": Request(sheets.sheet, {"name": str}),
    "paint": Request(read_tasks.look_at_painting, {"name": str, "changes": dict}),
    "address": Request(sheets.address, {"name": str, "changes": dict}),
    "explain": Request(setting.explanation_page, {"name": str, "changes": dict}),
    "steps": Request(read_tasks.steps_page, {"name": str}),
    "inputs": Request(judge_cases.input_files, {"name": str}),
    "cases": Request(judge_cases.cases, {"name": str, "file": str}),
    "play": Request(publishing.player_page, {"name": str}),
    "pack": Request(publishing.pack, {"names": list[str]}),
    "generate": Request(generating.generate, {"name": str, "count": int, "seed": int, "into": str}),
    "keep": Request(generating.keep, {"level": int, "name": str, "into": str}, True),
    "new": Request(saving.start_puzzle, {"name": str, "rules": str}, True),
    "save painting": Request(
        saving.save_painting, {"name": str, "before": dict, "changes": dict, "anyway": bool}, True
    ),
    "save route": Request(saving.save_route, {"name": str, "stamp": str, "moves": list[str]}, True),
    "save answers": Request(saving.save_answers, {"name": str, "stamp": str}, True, saving.find_answers),
}


class OwnWrites:
    """The studio writes one file at a time. It remembers what it wrote, so as not to take that for another's change."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self._stamps: dict[str, list[str]] = {}  # for each file, the last run of versions that the studio made

    def note(self, name: str, old: str, new: str) -> None:
        known = self._stamps.get(name, [])
        self._stamps[name] = [*known, new] if known[-1:] == [old] else [old, new]

    def acceptable(self, name: str, stamp: str) -> list[str]:
        """The version that the page saw, and the one that the studio has since made of it."""
        known = self._stamps.get(name, [])
        return [stamp, known[-1]] if stamp in known else [stamp]


class Connection:
    def __init__(self, workers: WarmPool, own_writes: OwnWrites) -> None:
        self.outbox = asyncio.Queue[Message]()
        self.pages: dict[str, tuple[str, str]] = {}  # for each kind of request, the key and the text of its last page
        self._workers, self._own_writes = workers, own_writes
        self._running: dict[str, asyncio.Task[None]] = {}
        self._writes = set[asyncio.Task[None]]()
        self._levels: list[tuple[Any, ...]] = []
        self._reads = Reads()  # by the last `look`

    def hear(self, text: str) -> None:
        """Starts the request that the page has sent."""
        try:
            message = json.loads(text)
            number, kind = message["id"], message["do"]
            if kind == "cancel":
                return self._cancel(message["what"])
            arguments = [message[field] for field in REQUESTS[kind].fields]
            if not all(map(fits, arguments, REQUESTS[kind].fields.values())):
                raise TypeError
            if kind == "keep":
                arguments[:1] = self._levels[arguments[0]]
        except (ValueError, LookupError, TypeError, RecursionError):
            error = PuzzleError("the studio does not understand this request", mend="load the page again")
            return self.outbox.put_nowait({"kind": "failed", "faults": faults_of(error)})
        self._cancel(kind)
        task = asyncio.create_task(self._answer(number, kind, arguments))
        if REQUESTS[kind].writes:
            self._writes.add(task)
            task.add_done_callback(self._writes.discard)
        else:
            self._running[kind] = task
        return None

    def _cancel(self, kind: str) -> None:
        if task := self._running.pop(kind, None):
            task.cancel()

    async def _answer(self, number: Any, kind: str, arguments: list[Any]) -> None:
        request, reads = REQUESTS[kind], Reads()
        if kind == "look":
            self._reads = reads

        def tell(message: Message) -> None:
            reads.hear(message)
            if "held" in message:
                self._levels.append(message.pop("held"))
                message["level"] = len(self._levels) - 1
            if "page" in message:
                self.pages[kind] = token_hex(8), message["page"]
                message["page"] = f"made/{self.pages[kind][0]}"
            if message["kind"] != "reading":
                self.outbox.put_nowait(message | {"id": number})

        async def run(task: Task, arguments: Sequence[Any]) -> Any:
            return await self._workers.run(task, *arguments, on_message=tell)

        def with_stamps() -> list[Any]:
            if "stamp" not in request.fields:
                return arguments
            name, stamp, *others = arguments
            return [name, self._own_writes.acceptable(name, stamp), *others]

        try:
            prepared = await run(request.first, with_stamps()) if request.first else None
            async with self._own_writes.lock if request.writes else asyncio.Lock():
                result = await run(request.task, prepared or with_stamps()) or {}
                if "wrote" in result:
                    self._own_writes.note(*result.pop("wrote"))
            tell({"kind": "done", **result})
        except Failed as failure:
            tell({"kind": "failed", "faults": failure.faults})

    def notice(self, changed: Collection[Path]) -> None:
        """Tells the page if any file that its puzzle reads has changed."""
        if self._reads.are_among(changed):
            self.outbox.put_nowait({"kind": "changed"})

    def end(self) -> None:
        for kind in list(self._running):
            self._cancel(kind)
