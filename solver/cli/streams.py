"""Standard output and error that never raise, so that a lost reader cannot change a command's verdict.

They spell out control characters, which a terminal would obey. Our own control codes go through `verbatim`.
"""

import errno
import os
import re
import sys
from contextlib import suppress
from typing import Any, TextIO

_READER_HAS_GONE = {errno.EPIPE, errno.ECONNRESET}
if os.name == "nt":
    _READER_HAS_GONE.add(errno.EINVAL)  # as Windows reports a closed pipe
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _Guarded:
    """After its first failure, the stream drops what it is given."""

    def __init__(self, stream: TextIO, is_verbatim: bool = False) -> None:
        self._is_verbatim = is_verbatim
        self._stream = stream
        self.failures: list[OSError] = []

    def write(self, text: str) -> int:
        if not self._is_verbatim and _CONTROL.search(text):
            text = _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)  # which JSON can read too
        try:
            return self._stream.write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def verbatim(self) -> "_Guarded":
        raw = _Guarded(self._stream, is_verbatim=True)
        raw.failures = self.failures
        return raw

    def _give_up(self, error: OSError) -> None:
        self.failures.append(error)
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def guard() -> None:
    """Puts such streams in the place of `sys.stdout` and `sys.stderr`."""
    for name in ("stdout", "stderr"):
        stream: Any = getattr(sys, name) or open(os.devnull, "w")  # noqa: SIM115 - it lasts as long as the process
        with suppress(AttributeError):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        setattr(sys, name, _Guarded(stream))


def verbatim(stream: Any) -> Any:
    """The stream, for text whose control characters are meant."""
    return stream.verbatim() if isinstance(stream, _Guarded) else stream


def output_failure() -> OSError | None:
    """Flushes standard output, and tells what has kept any of it from being written."""
    sys.stdout.flush()
    return next(iter(getattr(sys.stdout, "failures", ())), None)


def lost_output() -> str | None:
    """Why output could not be written, unless it is only that its reader has left."""
    failure = output_failure()
    return failure.strerror if failure and failure.errno not in _READER_HAS_GONE else None
