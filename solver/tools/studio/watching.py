"""Hearing of changes to files."""

import asyncio
import os
from collections.abc import AsyncGenerator
from pathlib import Path

from watchfiles import awatch

from solver.base.errors import PuzzleError
from solver.tools.studio.folder import real

_MILLISECONDS_OF_QUIET = 15  # an editor's save is several changes
_MOST_MILLISECONDS_OF_DELAY = 200  # after which changes are told though more are coming
_MILLISECONDS_TO_STOP = 200  # Ctrl-C has to wait until the watching thread wakes


def _is_link_to_folder(path: Path) -> bool:
    """Whether it is such a link itself, and is not only reached through one."""
    return os.path.islink(path) and os.path.isdir(path) and real(path.parent) == path.parent


def _links_to_folders(root: Path) -> dict[Path, Path]:
    """Each with the folder that it leads to."""
    paths = (Path(above, each) for above, folders, _ in os.walk(root) for each in folders)
    return {path: real(path) for path in paths if os.path.islink(path)}


async def changes_under(root: Path) -> AsyncGenerator[set[Path], None]:
    """The paths that have changed. Whenever a watch has begun, it gives the root, since anything may have."""
    while True:
        links = await asyncio.to_thread(_links_to_folders, root)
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
            while True:
                changed = {Path(path) for _, path in await waiting}
                # A folder that has two names is watched under only one, and no longer once that one has gone.
                has_new_link = any(map(_is_link_to_folder, changed - links.keys()))
                if has_new_link or any(real(link) != target for link, target in links.items()):
                    await changes.aclose()
                    break
                yield changed | set(map(real, changed))
                waiting = asyncio.ensure_future(anext(changes))
        except ExceptionGroup:  # one change could not be told, such as that of a file whose name is not Unicode
            continue
        except (OSError, RuntimeError) as error:
            raise PuzzleError(f"cannot watch {root}: {error}", mend="if it is large, name a smaller folder") from None
        finally:
            waiting.cancel()
