"""Reading users' files. Every reader gets its bytes and its text here."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from solver.errors import Place, PuzzleError
from solver.limits import MEGABYTE

LARGEST_FILE = 64 * MEGABYTE
_carried: ContextVar[Mapping[str, bytes] | None] = ContextVar("carried", default=None)


@contextmanager
def carrying(contents: Mapping[str, bytes]) -> Iterator[None]:
    """Serves files from `contents`, by absolute path, on a machine that does not have them."""
    token = _carried.set(contents)
    try:
        yield
    finally:
        _carried.reset(token)


def read_bytes(path: Path) -> bytes:
    carried = _carried.get() or {}
    try:
        if (key := os.path.abspath(path)) in carried:
            return carried[key]
        with open(path, "rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    if len(content) > LARGEST_FILE:
        raise PuzzleError(f"the file is over {LARGEST_FILE // MEGABYTE} MB", Place(str(path), 1))
    return content


def decode(content: bytes, name: str) -> str:
    """UTF-8 or UTF-16 as text, with no BOM and with plain line ends."""
    try:
        return plain_line_ends(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        before = plain_line_ends(error.object[: error.start].decode(error.encoding, "replace")).split("\n")
        place = Place(name, len(before), len(before[-1]) + 1, before[-1] + "\ufffd")
        raise PuzzleError("this is not valid UTF-8 text", place, "save the file with the UTF-8 encoding") from None


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))
