"""The disk cache for machine code and word indexes. Losing it, or being unable to write it, costs only time."""

import hashlib
import os
import re
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from solver.base.errors import PuzzleWarning, describe

MOST_BYTES = 256 << 20
_BLOCK = 4096  # the least that a file takes of a disk
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_ENTRY = re.compile(r".+-[0-9a-f]{40}")  # the folder may be one that the user keeps other files in
_reported: set[Path] = set()


def entry_name(kind: str, *ingredients: bytes | str) -> str:
    """A file name that stands for everything the entry is made from."""
    digest = hashlib.sha256()
    for part in ingredients:
        digest.update(hashlib.sha256(part.encode(errors="surrogatepass") if isinstance(part, str) else part).digest())
    return f"{kind}-{digest.hexdigest()[:40]}"


def _location() -> Path:
    return Path(os.environ.get("PUZZLEWRIGHT_CACHE") or user_cache_path("puzzlewright"))


def _report(error: OSError) -> None:
    if (folder := _location()) not in _reported:
        _reported.add(folder)
        why = f"warning: cannot use the cache folder {folder}: {error.strerror or error}"
        mend = "each run repeats work that would be kept there; set PUZZLEWRIGHT_CACHE to a folder of your own"
        warnings.warn(PuzzleWarning(describe(why, None, mend)), stacklevel=1)


def _usable_folder() -> Path:
    folder = _location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = folder.stat()
    # Entries are run as code, so a folder that someone else could write to is not used.
    if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        raise PermissionError("someone else can write to it")
    return folder


def subfolder(name: str) -> Path | None:
    """A place for another program's own cache, if the folder can be used."""
    with suppress(OSError):
        (path := _usable_folder() / name).mkdir(exist_ok=True)
        return path
    return None


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def fetch(name: str) -> bytes | None:
    """The entry, unless it is missing or damaged."""
    with suppress(OSError):  # if the folder is at fault, the `store` that follows will say so
        stored = (path := _usable_folder() / name).read_bytes()
        if stored[:_CHECKSUM_SIZE] == _checksum(name, content := stored[_CHECKSUM_SIZE:]):
            with suppress(OSError):
                os.utime(path)  # eviction goes by the last use
            return content
    return None


def store(name: str, content: bytes) -> None:
    """Saves an entry. If it cannot, it warns once and goes on."""
    try:
        with tempfile.TemporaryDirectory(dir=(folder := _usable_folder())) as drafts:
            draft = Path(drafts, name)
            draft.touch(0o600)
            draft.write_bytes(_checksum(name, content) + content)
            draft.replace(folder / name)
        _evict(folder, name)
    except OSError as error:
        _report(error)


def _evict(folder: Path, newest: str) -> None:
    """Removes the entries that have gone longest unused, until the rest fit."""
    entries = []
    for each in os.scandir(folder):
        with suppress(OSError):  # another process may be evicting too
            if _ENTRY.fullmatch(each.name) and each.is_file():
                entries.append((each.stat().st_mtime_ns, max(each.stat().st_size, _BLOCK), each.name))
    total = 0
    for _, size, name in sorted(entries, reverse=True):
        total += size
        if total > MOST_BYTES and name != newest:
            with suppress(OSError):
                (folder / name).unlink()


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """The entry, which `make` supplies if it is not stored yet."""
    content = fetch(name)
    if content is None:
        store(name, content := make())
    return content
