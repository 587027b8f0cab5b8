"""Running the C++ compiler that we ship, on a whole program."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from solver.base.errors import PuzzleError
from solver.engines.native.toolchain import Unavailable, zig, zig_environment

_FLAGS = (
    "-std=c++17",
    "-nostdlib++",
    "-fno-exceptions",
    "-fno-threadsafe-statics",
    "-fno-sanitize=all",
)
_AS_WRITTEN = (
    "-O0",
    "-S",
    "-emit-llvm",
    "-gline-tables-only",
    "-Xclang",
    "-disable-llvm-passes",
    "-fno-elide-constructors",
)
_PORTABLE = ("-ferror-limit=0", "-Wno-everything", "-Werror=c++20-extensions")  # what g++ would refuse


class CompilerFailed(RuntimeError):
    """A bug of ours, unless the caller expects it."""

    def __init__(self, log: str) -> None:
        super().__init__(f"a bug in export: the compiler refuses the program:\n{log[:3000]}")
        self.log = log


def compile_in(folder: Path, source: str, *flags: str) -> None:
    try:
        (folder / "main.cpp").write_text(source, encoding="utf-8")
        command = [zig(), "c++", *_FLAGS, "main.cpp", *flags]
        done = subprocess.run(command, cwd=folder, env=zig_environment(folder), input=b"", capture_output=True)
    except (OSError, Unavailable) as obstacle:
        raise PuzzleError(f"this needs the C++ compiler, which cannot be run: {obstacle}") from None
    if done.returncode:
        raise CompilerFailed(done.stderr.decode(errors="replace"))


def intermediate_code(source: str) -> str:
    """LLVM's instructions before any optimisation, with the line of each."""
    with TemporaryDirectory(prefix="puzzlewright-", ignore_cleanup_errors=True) as scratch:
        compile_in(Path(scratch), source, *_AS_WRITTEN, *_PORTABLE, "-o", "main.ll")
        return Path(scratch, "main.ll").read_text(encoding="utf-8")
