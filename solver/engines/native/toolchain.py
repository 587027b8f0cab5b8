"""Running `zig c++`, the compiler that we ship; building a shared library with it, and loading that.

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

from solver.base import cache as disk
from solver.base.limits import current
from solver.base.processes import end_descendants, split_command
from solver.engines.native.headers import PACKAGE, with_headers_inlined

_FLAGS = ("-O2", "-std=c++17", "-fno-exceptions", "-fno-rtti", "-fno-strict-aliasing", "-fno-threadsafe-statics")
_NO_VECTORS = ("-fno-tree-vectorize", "-fno-tree-slp-vectorize")  # rules have short loops, which vectors slow down
_LIBRARY = ("-shared", "-fPIC", "-fvisibility=hidden", "-fomit-frame-pointer", "-fno-stack-protector", "-w")
_SECONDS_BETWEEN_POLLS = 0.025
_SECONDS_A_FAILURE_IS_KEPT = 3600


class Unavailable(Exception):
    """This machine cannot build or load compiled code."""


class CompilerFailed(RuntimeError):
    """The compiler has refused a source. That is a bug of ours, unless the caller expects it."""

    def __init__(self, status: int, log: str) -> None:
        super().__init__(f"a bug: the compiler refuses the program:\n{log[:3000]}")
        self.status, self.log = status, log


@cache
def _processor() -> str:
    """The standard CPU level to compile for. Unlike the exact model, it lets similar machines share a cache."""
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return "baseline"
    with suppress(OSError), open("/proc/cpuinfo", encoding="ascii", errors="replace") as facts:
        flags = next((set(line.split()) for line in facts if line.startswith("flags")), set())
        if flags >= {"avx2", "bmi1", "bmi2", "f16c", "fma", "abm", "movbe"}:
            return "x86_64_v3"
    return "x86_64_v2"


def zig() -> str:
    """The path of the zig program."""
    if (package := find_spec("ziglang")) is None or package.origin is None:
        raise Unavailable("the `ziglang` package is not installed")
    return str(Path(package.origin).with_name("zig"))


def _environment(scratch: Path, system: str) -> dict[str, str]:
    """Off Linux, zig's cache is kept: it holds start-up code and import libraries that take a minute to build."""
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
    if system != "win32":  # Windows needs unwind tables
        own += ["-fno-unwind-tables", "-fno-asynchronous-unwind-tables"]
    chosen = split_command(os.environ.get("PUZZLEWRIGHT_CXX", ""))
    extra = os.environ.get("PUZZLEWRIGHT_CXXFLAGS", "").split()
    return [*(chosen or [zig(), "c++", *own]), *_FLAGS, *_NO_VECTORS, *_LIBRARY, *extra]


class Compilation:
    """One run of the compiler, in a scratch folder. `output` names the file that it makes there."""

    def __init__(self, command: list[str], source: str, output: str, system: str = sys.platform) -> None:
        import subprocess
        import tempfile

        try:
            self._scratch = tempfile.TemporaryDirectory(prefix="puzzlewright-", ignore_cleanup_errors=True)
            folder = Path(self._scratch.name)
            self._output, self._log = folder / output, folder / "log"
            (folder / "rules.cpp").write_text(source, encoding="utf-8")
            with self._log.open("wb") as log:
                self._child = subprocess.Popen(
                    [*command, f"-I{PACKAGE}", "rules.cpp", "-o", output],
                    cwd=folder,
                    env=_environment(folder, system),
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                )
        except OSError as error:
            raise Unavailable(f"the compiler cannot be run: {error.strerror}") from None

    def has_ended(self) -> bool:
        return self._child.poll() is not None

    def result(self) -> bytes:
        """Waits for the compiler, and gives the file that it made or raises `CompilerFailed`."""
        try:
            if status := self._child.wait():
                raise CompilerFailed(status, self._log.read_text("utf-8", errors="replace"))
            return self._output.read_bytes()
        finally:
            self.stop()

    def memory(self) -> int:
        """The bytes that the compiler holds, apart from its own program, which is mapped from a file."""
        import psutil

        with suppress(psutil.Error):
            driver = psutil.Process(self._child.pid)
            sizes = [each.memory_info() for each in (driver, *driver.children(recursive=True))]
            return sum(each.rss - getattr(each, "shared", 0) for each in sizes)
        return 0

    def stop(self) -> None:
        """Kills the compiler if it is running, and removes its folder."""
        if not self.has_ended():
            end_descendants(self._child.pid)
            self._child.kill()
            self._child.wait()
        self._scratch.cleanup()


class Build:
    """A source's shared library, from the disk cache or else from the compiler. Threads may share it."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._lock = RLock()
        self._command = library_command()
        self._name = disk.entry_name("library", with_headers_inlined(source), *self._command)
        self._content = disk.fetch(self._name)
        self._running: Compilation | None = None

    def _failure_entry(self, is_about_source: bool) -> str:
        """Where the cache records a failure with this source, or one of the compiler itself."""
        return disk.entry_name("failure", *([self._name] if is_about_source else self._command))

    def _refuse_if_known_to_fail(self) -> None:
        for is_about_source in (False, True):
            if record := disk.fetch(self._failure_entry(is_about_source)):
                when, _, why = record.decode().partition(" ")
                if 0 <= time() - int(when) < _SECONDS_A_FAILURE_IS_KEPT:
                    raise Unavailable(f"{why} (it is tried again after an hour)")

    def _record_failure(self, failure: CompilerFailed) -> Unavailable:
        first = next((line for line in failure.log.splitlines() if "error" in line), f"status {failure.status}")
        why = f"the compiler failed: {first[:300]}"
        if failure.status > 0:  # one that was killed, perhaps for want of memory, may succeed next time
            is_about_source = re.search(r"\.[ch]pp:\d|undefined", failure.log) is not None
            disk.store(self._failure_entry(is_about_source), f"{int(time())} {why}".encode())
        return Unavailable(why)

    def start(self) -> None:
        """Starts the compiler, unless it is running or the library is built."""
        with self._lock:
            if self._content is None and not self._running:
                self._refuse_if_known_to_fail()
                self._running = Compilation(self._command, self._source, "rules.so")

    def is_done(self) -> bool:
        """Whether the library is built. Raises `Unavailable` if the compiler has just failed."""
        with self._lock:
            if self._running and self._running.has_ended():
                ended, self._running = self._running, None
                try:
                    self._content = ended.result()
                except CompilerFailed as failure:
                    raise self._record_failure(failure) from None
                disk.store(self._name, self._content)
            return self._content is not None

    def finish(self) -> None:
        """Waits for the compiler, whose memory counts against the limit."""
        try:
            while not self.is_done():
                self.start()  # again, if another thread's limit has ended it
                limits = current()
                limits.check()
                if (running := self._running) and running.memory() > limits.free_memory():
                    raise limits.out_of_memory(" while compiling")
                sleep(_SECONDS_BETWEEN_POLLS)
        finally:
            self.stop()

    def stop(self) -> None:
        with self._lock:
            if self._running:
                self._running.stop()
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
