"""Reading and writing users' files. Every reader gets its bytes and its text here, and every file is written here."""

import json
import os
import stat
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from solver.base.errors import Place, PuzzleError, suggest
from solver.base.limits import MEGABYTE, reserve

LARGEST_FILE = 64 * MEGABYTE
NOT_UTF_8, SAVE_AS_UTF_8 = "this is not valid UTF-8 text", "save the file with the UTF-8 encoding"
_BYTES_A_LINE = 200
_PARTS_A_BLOCK = 1000
_carried: ContextVar[Mapping[str, bytes] | None] = ContextVar("carried", default=None)
_stamps: ContextVar[dict[str, str] | None] = ContextVar("stamps", default=None)
# Called before each file is read. It may refuse, with a PuzzleError.
on_read: ContextVar[Callable[[Path], None] | None] = ContextVar("on_read", default=None)


@contextmanager
def carrying(contents: Mapping[str, bytes]) -> Iterator[None]:
    """Serves files from `contents`, by absolute path, on a machine that does not have them."""
    token = _carried.set(contents)
    try:
        yield
    finally:
        _carried.reset(token)


def stamp_of(content: bytes) -> str:
    """A hash that tells one version of a file from another."""
    from hashlib import sha256

    return sha256(content).hexdigest()[:32]


@contextmanager
def noting_reads(stamps: dict[str, str]) -> Iterator[None]:
    """Puts in `stamps`, by absolute path, the stamp of each file that is read. It is empty for one that changed."""
    token = _stamps.set(stamps)
    try:
        yield
    finally:
        _stamps.reset(token)


def read_bytes(path: Path) -> bytes:
    """A file's content. Any failure is a `PuzzleError` that names the file."""
    content = _content_of(path)
    if (stamps := _stamps.get()) is not None:
        key, stamp = os.path.abspath(path), stamp_of(content)
        stamps[key] = stamp if stamps.get(key, stamp) == stamp else ""
    return content


def _content_of(path: Path) -> bytes:
    carried = _carried.get() or {}
    try:
        if admit := on_read.get():
            admit(path)
        if (key := os.path.abspath(path)) in carried:
            return carried[key]
        with open(path, "rb") as file:
            return read_stream(file, str(path))
    except PuzzleError:
        raise
    except (OSError, ValueError) as error:
        why = f"cannot read {path}: {getattr(error, 'strerror', None) or error}"
        raise PuzzleError(why, mend=_similar_file(path) if isinstance(error, FileNotFoundError) else None) from None


def on_disk(path: Path, spare: Path) -> Path:
    """Where another program can read the file: at its own path, or at `spare` if it is only carried."""
    if (content := (_carried.get() or {}).get(os.path.abspath(path))) is None:
        return path
    spare.write_bytes(content)
    return spare


def from_here(path: Path) -> str:
    """The path from the working folder, or in full if it is on another drive."""
    try:
        return os.path.relpath(path)
    except ValueError:
        return os.path.abspath(path)


def anchored(path: Path) -> Path:
    """A path that names the same file after the working folder has changed."""
    try:
        return _joined(os.getcwd(), path)
    except OSError:  # the working folder has been removed
        return path


@lru_cache(maxsize=16)
def _joined(folder: str, path: Path) -> Path:
    """It is cached because each `given` asks, and a `Path` is slow to make."""
    return Path(folder, path)


def shortened(path: Path) -> Path:
    """An anchored path as it was written, if the working folder is still the same."""
    here = anchored(Path())
    return path.relative_to(here) if path.is_relative_to(here) else path


def _similar_file(path: Path) -> str | None:
    try:
        if path.is_symlink():
            return f"it is a link to {os.readlink(path)}, which is not there"
        return suggest(path.name, os.listdir(path.parent))
    except OSError:
        return None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """All of a stream, unless it is longer than `LARGEST_FILE`."""
    content = stream.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise PuzzleError(f"the file is over {LARGEST_FILE // MEGABYTE} MB", Place(name, 1))
    return content


def is_file(name: str) -> bool:
    """Whether there is something to read by this name, which may be a pipe."""
    return os.path.exists(name) and not os.path.isdir(name)


def ordinary(path: Path) -> Path:
    """The path, unless it is a pipe or a device, which could keep its reader waiting past any time limit."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise PuzzleError(f"cannot read {path}: it is not an ordinary file")
    return path


def decode(content: bytes, name: str) -> str:
    """UTF-8 or UTF-16 as text, with no BOM and with plain line ends."""
    try:
        return plain_line_ends(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        before = plain_line_ends(error.object[: error.start].decode(error.encoding, "replace")).split("\n")
        place = Place(name, len(before), len(before[-1]) + 1, before[-1] + "\ufffd")
        raise PuzzleError(NOT_UTF_8, place, SAVE_AS_UTF_8) from None


def as_decoded(text: str) -> str:
    """A program's text as `decode` would give it."""
    return plain_line_ends(text.removeprefix("\ufeff"))


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def lines_of(text: str, what: str = "the file") -> list[str]:
    """The lines of a text, if they fit in the memory limit."""
    reserve(text.count("\n") * _BYTES_A_LINE, what)
    return text.removesuffix("\x1a").split("\n")  # the end-of-file mark of DOS


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def write(path: Path, content: str | bytes | Iterator[str], *, must_be_new: bool = False) -> None:
    """Writes a whole file or nothing: a reader sees the old file or the new one. Links, owner and mode are kept.

    With `must_be_new`, it raises FileExistsError if the name is taken. A device or a pipe is simply written to.
    A large file may come as an iterator of its parts.
    """
    try:
        if os.path.exists(path) and not (must_be_new or os.path.isfile(path)):
            with open(path, "wb") as device:
                device.writelines(_blocks(content))
        else:
            _replace(path if must_be_new else Path(os.path.realpath(path)), _blocks(content), must_be_new)
    except (OSError, ValueError) as error:
        if isinstance(error, PuzzleError) or (must_be_new and isinstance(error, FileExistsError)):
            raise
        raise cannot_write(path, error) from None


def _blocks(content: str | bytes | Iterator[str]) -> Iterator[bytes]:
    if isinstance(content, bytes):
        yield content
        return
    parts = iter([content]) if isinstance(content, str) else content
    while block := list(islice(parts, _PARTS_A_BLOCK)):
        yield "".join(block).encode(errors="replace")


def _replace(target: Path, blocks: Iterator[bytes], must_be_new: bool) -> None:
    draft = target.with_name(f".puzzle-{os.urandom(8).hex()}.tmp")
    old = None if must_be_new or not target.exists() else target.stat()
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError("it is read-only")
    try:
        with open(draft, "xb") as file:
            if old:
                with suppress(OSError, AttributeError):
                    os.chown(draft, old.st_uid, old.st_gid)
                draft.chmod(stat.S_IMODE(old.st_mode))
            file.writelines(blocks)
            if old:  # a crash must not lose both versions
                file.flush()
                os.fsync(file.fileno())
        if must_be_new:
            target.touch(exist_ok=False)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def ending_of(output: Path, endings: Collection[str]) -> str:
    """The suffix of a file to write. It is checked before the work starts, so that none is wasted."""
    if (ending := output.suffix.lower()) not in endings:
        raise PuzzleError(f"cannot tell what to write in {output}", mend=f"end its name in {' or '.join(endings)}")
    if not os.path.isdir(output.parent):
        raise PuzzleError(f"cannot write {output}: there is no folder {output.parent}")
    return ending


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: Exception) -> PuzzleError:
    mend = "make it writable" if isinstance(error, PermissionError) else None
    return PuzzleError(f"cannot write {path}: {getattr(error, 'strerror', None) or error}", mend=mend)
