"""Building an export with the compiler that we ship, and running it on a case as a judge would."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from solver.base import files
from solver.base.errors import BadData, PuzzleError, WrongEstimate
from solver.base.limits import current
from solver.engines.native.headers import header_text
from solver.queries.judge.commands import ProgramFailed
from solver.targets.export.compiler import build_program

_SECONDS_BETWEEN_POLLS = 0.02


class Trial(NamedTuple):
    output: str
    seconds: float  # of the processor
    peak_memory: int  # in bytes


class BuiltExport:
    def __init__(self, path: Path) -> None:
        self._path = path

    def run(self, case: Path) -> Trial:
        """Runs the program on a case, under the current limits. A status other than 0 is an error."""
        folder = self._path.parent
        given, output, errors = (folder / name for name in ("input", "output", "errors"))
        given.write_bytes(files.read_bytes(case))
        with given.open("rb") as stdin, output.open("wb") as stdout, errors.open("wb") as stderr:
            child = subprocess.Popen([self._path], stdin=stdin, stdout=stdout, stderr=stderr, cwd=folder)
        try:
            sampled = _peak_until_ended(child)
        finally:
            child.kill()
            child.wait()
        if child.returncode:
            why = files.read_text(errors).strip().removeprefix("error: ") or f"status {child.returncode}"
            raise _stopped(case, why)
        readings = files.read_text(folder / "readings")
        peaks = [int(each) << 10 for each in re.findall(r"VmHWM:\s*(\d+)", readings)]
        if (peak := max([sampled, *peaks])) > current().free_memory():  # it may have ended between two samples
            raise current().out_of_memory()
        return Trial(files.read_text(output), float(readings.split()[0]), peak)


def _stopped(case: Path, why: str) -> PuzzleError:
    message = f"the program stopped on {case}: {why}"
    if why.startswith("the estimate is wrong"):
        return WrongEstimate(message, mend="lower it, or remove it; `puzzle judge` on this case may show the state")
    return BadData(message) if ", in reading the input" in why else ProgramFailed(message)


def _peak_until_ended(child: "subprocess.Popen[bytes]") -> int:
    peak, limits = 0, current()
    while child.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, psutil.Process(child.pid).memory_info().rss)
        limits.check()
        if peak > limits.free_memory():
            raise limits.out_of_memory()
        with suppress(subprocess.TimeoutExpired):
            child.wait(_SECONDS_BETWEEN_POLLS)
    return peak


@contextmanager
def built(source: str) -> Iterator[BuiltExport]:
    """The export as a program, which lasts as long as the `with` block."""
    # The compiler's own support library is not needed on Linux, and would take half a minute to build.
    flags = ["-rtlib=none"] if sys.platform == "linux" else []
    with TemporaryDirectory(prefix="puzzlewright-", ignore_cleanup_errors=True) as scratch:
        path = Path(scratch, "main.exe" if os.name == "nt" else "main")
        build_program(header_text("targets/export/meter.hpp") + source, path, "-O2", *flags)
        yield BuiltExport(path)
