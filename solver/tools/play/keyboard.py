"""What a player types: whole lines, and on a terminal some keys that act at once."""

import codecs
import os
import re
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from solver.values.directions import COMPASS, Direction

PROMPT = "> "
# The diagonals are where a number pad has them: PageUp, PageDown, End and Home.
_SEQUENCES = ("A", "5~", "C", "6~", "B", "F 4~ 8~", "D", "H 1~ 7~")
_WAYS = {code: way for way, codes in zip(COMPASS, _SEQUENCES, strict=True) for code in codes.split()}
_ESCAPE = re.compile(r"\x1b(?:[\[O]([0-9;]*[A-Za-z~]))?")


def has_keys() -> bool:
    """Whether keys can act at once, with no Enter."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.name == "posix"


@contextmanager
def entries(screen: TextIO) -> Iterator[Iterator[str | Direction]]:
    """Each line, or the direction of an arrow key, until the input ends. The terminal is always put back.

    `screen` is standard output, as a stream that lets control codes through.
    """
    if not has_keys():
        yield _lines()
        return
    import termios
    import tty

    descriptor = sys.stdin.fileno()
    before = termios.tcgetattr(descriptor)
    try:
        tty.setcbreak(descriptor, termios.TCSANOW)  # Ctrl-C still interrupts
        yield _edited(_keys(descriptor), screen)
    finally:
        with suppress(termios.error):  # the terminal may have gone
            termios.tcsetattr(descriptor, termios.TCSADRAIN, before)


def _lines() -> Iterator[str]:
    while True:
        print(PROMPT, end="", flush=True)
        line = sys.stdin.buffer.readline().decode("utf-8-sig", "replace")
        if not (line.endswith("\n") and sys.stdin.isatty()):  # so that a transcript reads as the game went
            print("".join(filter(str.isprintable, line)))
        if not line:
            return
        yield line.strip()


def _keys(descriptor: int) -> Iterator[str | Direction]:
    decoder, waiting = codecs.getincrementaldecoder("utf-8")("replace"), ""
    while True:
        is_partial = re.fullmatch(r"\x1b([\[O][0-9;]*)?", waiting) and select.select([descriptor], [], [], 0.05)[0]
        if not waiting or is_partial:
            try:
                received = os.read(descriptor, 1024)
            except OSError:
                return
            if not received:
                return
            waiting += decoder.decode(received)
        elif escape := _ESCAPE.match(waiting):
            waiting = waiting[escape.end() :]
            if escape[1] in _WAYS:
                yield _WAYS[escape[1]]
        else:
            yield waiting[0]
            waiting = waiting[1:]


def _edited(keys: Iterator[str | Direction], screen: TextIO) -> Iterator[str | Direction]:
    line = ""
    print(PROMPT, end="", flush=True)
    for key in keys:
        entry: str | None = None
        if isinstance(key, Direction):
            entry = key
        elif key in "\r\n":
            entry = line.strip()
        elif key == "\x04" and not line:
            entry = "/quit"
        elif key in "\x7f\x08":
            entry, line = None if line else "/undo", line[:-1]
        elif key == "\t":
            entry = "/hint"
        elif key == "\x15":
            line = ""
        elif key.isprintable():
            line += key
        if entry is not None:
            print()
            yield entry
            line = ""
        print(f"\r\x1b[K{PROMPT}{line}", end="", flush=True, file=screen)
