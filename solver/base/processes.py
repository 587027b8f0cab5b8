"""Other programs: reading a command that a user typed, and ending one that we started."""

import os
import shlex
from contextlib import suppress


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
