"""Processes: setting up one of ours, reading a command that a user typed, and ending what a child started."""

import gc
import os
import shlex
import sys
from contextlib import suppress


def tune_interpreter() -> None:
    """Settings for a process that is wholly ours: the command, or a worker."""
    sys.set_int_max_str_digits(0)  # the language has its own limit on integers
    gc.set_threshold(50_000, 20, 100)  # searches make many objects and little garbage


def split_command(command: str, is_windows: bool = os.name == "nt") -> list[str]:
    """The words of a command. On Windows a backslash belongs to a path, and only double quotes group."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if is_windows:
        lexer.escape, lexer.quotes = "", '"'
    return list(lexer)


def end_descendants(pid: int) -> None:
    """Kills all that a child of ours has started, which would otherwise outlive it."""
    import psutil

    with suppress(psutil.Error):
        for each in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                each.kill()
