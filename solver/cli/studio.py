"""`puzzle studio`."""

from pathlib import Path

import click

_POSITIVE = click.FloatRange(0, 1e9, min_open=True)


@click.command("studio")
@click.argument("path", default=".", type=click.Path(exists=True, path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--time-limit", type=_POSITIVE, default=10, metavar="SECONDS", help="For each search. Default: 10.")
@click.option("--memory-limit", type=_POSITIVE, default=1000, metavar="MB", help="For each worker. Default: 1000.")
def command(path: Path, port: int, no_browser: bool, time_limit: float, memory_limit: float) -> None:
    """Show a folder of puzzles in the browser, redrawn at each save, to play, paint and generate.

    If PATH is a file, its folder is served, and that puzzle is opened.
    """
    import asyncio
    import webbrowser
    from contextlib import suppress
    from threading import Thread
    from urllib.parse import quote

    from solver.tools.studio.folder import Folder
    from solver.tools.studio.server import serve
    from solver.tools.studio.task_context import Limits

    folder, fragment = (Folder(path), "") if path.is_dir() else (Folder(path.parent), f"#{quote(path.name)}")

    def announce(address: str) -> None:
        print(f"The studio for {folder.root} is at\n  {address}{fragment}\nCtrl-C stops it.", flush=True)
        if not no_browser:  # a browser in the terminal does not return until it is closed
            Thread(target=webbrowser.open, args=(address + fragment,), daemon=True).start()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve(folder, port, Limits(time_limit, memory_limit), announce))
