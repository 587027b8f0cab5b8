"""Hearing of changes to files."""

import asyncio
from collections.abc import AsyncGenerator
from pathlib import Path

from watchfiles import awatch

from solver.base.errors import PuzzleError

_MILLISECONDS_OF_QUIET = 15  # an editor's save is several changes
_MOST_MILLISECONDS_OF_DELAY = 200  # after which changes are told though more are coming
_MILLISECONDS_TO_STOP = 200  # Ctrl-C has to wait until the watching thread wakes


async def changes_under(root: Path) -> AsyncGenerator[set[Path], None]:
    """The paths that have changed. Whenever a watch has begun, it gives the root, since anything may have."""
    while True:
        changes = awatch(
            root,
            watch_filter=None,  # the default would ignore a folder by the names of those above it
            debounce=_MOST_MILLISECONDS_OF_DELAY,
            step=_MILLISECONDS_OF_QUIET,
            rust_timeout=_MILLISECONDS_TO_STOP,
            ignore_permission_denied=True,
        )
        waiting = asyncio.ensure_future(anext(changes))
        try:
            await asyncio.sleep(0)  # the watch begins in its first step
            if waiting.done():
                waiting.result()
            yield {root}
            yield {Path(path) for _, path in await waiting}
            async for changed in changes:
                yield {Path(path) for _, path in changed}
        except ExceptionGroup:  # one change could not be told, such as that of a file whose name is not Unicode
            continue
        except (OSError, RuntimeError) as error:
            raise PuzzleError(f"cannot watch {root}: {error}", mend="if it is large, name a smaller folder") from None
        finally:
            waiting.cancel()
