"""The disk cache for machine code and word indexes. Losing it, or being unable to write it, costs only time."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

_SEAL_SIZE = hashlib.sha256().digest_size


def entry_name(kind: str, *ingredients: bytes | str) -> str:
    """A file name that stands for everything the entry is made from."""
    digest = hashlib.sha256()
    for part in ingredients:
        digest.update(hashlib.sha256(part.encode(errors="surrogatepass") if isinstance(part, str) else part).digest())
    return f"{kind}-{digest.hexdigest()[:40]}"


def _folder() -> Path:
    folder = Path(os.environ.get("PUZZLEWRIGHT_CACHE") or user_cache_path("puzzlewright"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = folder.stat()
    # Entries are run as code, so a folder that someone else could write to is not used.
    if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        raise PermissionError(folder)
    return folder


def _seal(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def fetch(name: str) -> bytes | None:
    """The entry, unless it is missing or damaged."""
    with suppress(OSError):
        sealed = (_folder() / name).read_bytes()
        if sealed[:_SEAL_SIZE] == _seal(name, content := sealed[_SEAL_SIZE:]):
            return content
    return None


def store(name: str, content: bytes) -> None:
    with suppress(OSError), tempfile.TemporaryDirectory(dir=_folder()) as drafts:
        draft = Path(drafts, name)
        draft.touch(0o600)
        draft.write_bytes(_seal(name, content) + content)
        draft.replace(_folder() / name)


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    content = fetch(name)
    if content is None:
        store(name, content := make())
    return content
