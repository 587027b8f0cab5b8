"""Building C++ into a shared library with `zig c++`, and loading it.

The compiler is a child process, so Python can go on working while it runs, and the limits can end it.
"""

import ctypes
import os
import platform
import re
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import RLock
from time import sleep, time
from typing import TYPE_CHECKING

from solver.base import cache as disk
from solver.base.limits import current
from solver.base.processes import end_descendants, split_command

if TYPE_CHECKING:
    from subprocess import Popen
    from tempfile import TemporaryDirectory

PACKAGE = Path(__file__).parents[2]  # `#include "..."` starts here
_FLAGS = ("-O2", "-std=c++17", "-fno-exceptions", "-fno-rtti", "-fno-strict-aliasing", "-fno-threadsafe-statics")
_SHORT_LOOPS = ("-fno-tree-vectorize", "-fno-tree-slp-vectorize")  # as rules have, are slower as vectors
_LIBRARY = ("-shared", "-fPIC", "-fvisibility=hidden", "-fomit-frame-pointer", "-fno-stack-protector", "-w")
_SECONDS_BETWEEN_LOOKS = 0.025
_SECONDS_A_FAILURE_IS_KEPT = 3600


class Unavailable(Exception):
    """This machine cannot build or load compiled code."""


@cache
def header_text(name: str) -> str:
    return (PACKAGE / name).read_text(encoding="utf-8")


def _headers(source: str, found: dict[str, str]) -> dict[str, str]:
    for name in re.findall(r'^#include "(.+)"', source, re.MULTILINE):
        if name not in found:
            found[name] = header_text(name)
            _headers(found[name], found)
    return found


@cache
def _processor() -> str:
    """A standard level, not this very processor: it is in a build's name, so machines can share a cache."""
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return "baseline"
    with suppress(OSError), open("/proc/cpuinfo", encoding="ascii", errors="replace") as facts:
        flags = next((set(line.split()) for line in facts if line.startswith("flags")), set())
        if flags >= {"avx2", "bmi1", "bmi2", "f16c", "fma", "abm", "movbe"}:
            return "x86_64_v3"
    return "x86_64_v2"


def zig() -> str:
    if (package := find_spec("ziglang")) is None or package.origin is None:
        raise Unavailable("the `ziglang` package is not installed")
    return str(Path(package.origin).with_name("zig"))


def zig_environment(scratch: Path, system: str = sys.platform) -> dict[str, str]:
    """Off Linux, zig first builds the system's start-up code and import libraries, which takes most of a minute."""
    kept = None if system == "linux" else disk.subfolder("zig")
    return os.environ | {
        "ZIG_GLOBAL_CACHE_DIR": str(kept or scratch / "zig"),
        "ZIG_LOCAL_CACHE_DIR": str(scratch / "zig"),
    }


def library_command(system: str = sys.platform, target: str | None = None) -> list[str]:
    """The compiler and its flags for a shared library. `target` is zig's name for another machine."""
    own = ["-target", target] if target else [f"-mcpu={_processor()}"]
    # On Linux the process already holds the C library, and linking one would take seconds.
    own += ["-nostdlib" if system == "linux" else "-nostdlib++", "-g0"]
    if system != "win32":  # which cannot do without them
        own += ["-fno-unwind-tables", "-fno-asynchronous-unwind-tables"]
    chosen = split_command(os.environ.get("PUZZLEWRIGHT_CXX", ""))
    extra = os.environ.get("PUZZLEWRIGHT_CXXFLAGS", "").split()
    return [*(chosen or [zig(), "c++", *own]), *_FLAGS, *_SHORT_LOOPS, *_LIBRARY, *extra]


class Build:
    """One source file on its way to being a library."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._lock = RLock()
        self._command = library_command()
        self._name = disk.entry_name("library", source, *self._command, *_headers(source, {}).values())
        self._content = disk.fetch(self._name)
        self._running: tuple[Popen[bytes], TemporaryDirectory[str]] | None = None

    def _failure_entries(self) -> tuple[str, str]:
        """For a failure of the compiler itself, and for one that it has with this source."""
        return disk.entry_name("failure", *self._command), disk.entry_name("failure", self._name)

    def _refuse_if_known_to_fail(self) -> None:
        for record in filter(None, map(disk.fetch, self._failure_entries())):
            when, _, why = record.decode().partition(" ")
            if 0 <= time() - int(when) < _SECONDS_A_FAILURE_IS_KEPT:
                raise Unavailable(f"{why} (it is tried again after an hour)")

    def _failure(self, status: int, log: str) -> Unavailable:
        first = next((line for line in log.splitlines() if "error" in line), f"status {status}")
        why = f"the compiler failed: {first[:300]}"
        if status > 0:  # not killed, as for want of memory
            is_about_source = re.search(r"\.[ch]pp:\d|undefined", log) is not None
            disk.store(self._failure_entries()[is_about_source], f"{int(time())} {why}".encode())
        return Unavailable(why)

    def start(self) -> None:
        with self._lock:
            if self._content is not None or self._running:
                return
            self._refuse_if_known_to_fail()
            import subprocess
            import tempfile

            try:
                scratch = tempfile.TemporaryDirectory(prefix="puzzlewright-", ignore_cleanup_errors=True)
                folder = Path(scratch.name)
                (folder / "rules.cpp").write_text(self._source, encoding="ascii")
                command = [*self._command, f"-I{PACKAGE}", "rules.cpp", "-o", "rules.so"]
                with (folder / "log").open("wb") as log:
                    child = subprocess.Popen(
                        command,
                        cwd=folder,
                        env=zig_environment(folder),
                        stdin=subprocess.DEVNULL,
                        stdout=log,
                        stderr=log,
                    )
            except OSError as error:
                raise Unavailable(f"the compiler cannot be run: {error.strerror}") from None
            self._running = child, scratch

    def is_done(self) -> bool:
        with self._lock:
            if self._running and (status := self._running[0].poll()) is not None:
                folder = Path(self._running[1].name)
                try:
                    if status:
                        raise self._failure(status, (folder / "log").read_text(errors="replace"))
                    self._content = (folder / "rules.so").read_bytes()
                finally:
                    self.stop()
                disk.store(self._name, self._content)
            return self._content is not None

    def finish(self) -> None:
        """Waits for the compiler, whose memory counts against the limit."""
        try:
            while not self.is_done():
                self.start()  # again, if another thread's limit has ended it
                watch = current()
                watch.check()
                if self._memory() > watch.free_memory():
                    raise watch.out_of_memory(" while compiling")
                sleep(_SECONDS_BETWEEN_LOOKS)
        finally:
            self.stop()

    def _memory(self) -> int:
        """Most of what the compiler holds is its own program, mapped from a file, which does not count."""
        import psutil

        with suppress(psutil.Error):
            driver = psutil.Process(self._running[0].pid) if self._running else None
            sizes = [each.memory_info() for each in (driver, *driver.children(recursive=True))] if driver else []
            return sum(each.rss - getattr(each, "shared", 0) for each in sizes)
        return 0

    def stop(self) -> None:
        with self._lock:
            if self._running:
                child, scratch = self._running
                if child.poll() is None:
                    end_descendants(child.pid)
                    child.kill()
                    child.wait()
                scratch.cleanup()
                self._running = None

    def load(self) -> ctypes.CDLL:
        """A copy of the library with global variables of its own, built first if need be."""
        import tempfile

        if self._content is None:
            self.finish()
        assert self._content is not None
        try:
            with tempfile.TemporaryDirectory(prefix="puzzlewright-", ignore_cleanup_errors=True) as folder:
                Path(folder, "rules.so").write_bytes(self._content)
                return ctypes.CDLL(str(Path(folder, "rules.so")))
        except OSError as error:
            raise Unavailable(f"compiled code cannot be loaded: {error}") from None
