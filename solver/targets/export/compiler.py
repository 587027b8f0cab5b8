"""Compiling a whole program, which needs no C++ library."""

from pathlib import Path

from solver.base.errors import PuzzleError
from solver.engines.native.toolchain import Compilation, Unavailable, zig

_FLAGS = ("-std=c++17", "-nostdlib++", "-fno-exceptions", "-fno-threadsafe-statics", "-fno-sanitize=all")
_LLVM_TEXT = ("-S", "-emit-llvm", "-gline-tables-only")
_AS_WRITTEN = ("-O0", "-Xclang", "-disable-llvm-passes", "-fno-elide-constructors")
_PORTABLE = ("-ferror-limit=0", "-Wno-everything", "-Werror=c++20-extensions")  # what g++ would refuse


def compiled(source: str, output: str, *flags: str) -> bytes:
    """The file that the compiler makes, given the name `output`. It may raise `CompilerFailed`."""
    try:
        return Compilation([zig(), "c++", *_FLAGS, *flags], source, output).result()
    except Unavailable as obstacle:
        raise PuzzleError(f"this needs the C++ compiler, but {obstacle}") from None


def build_program(source: str, path: Path, *flags: str) -> None:
    """Writes an executable for this machine, at a path in a scratch folder."""
    path.write_bytes(compiled(source, path.name, *flags))
    path.chmod(0o700)


def intermediate_code(source: str) -> str:
    """LLVM's instructions before any optimisation, with the line of each."""
    return compiled(source, "rules.ll", *_AS_WRITTEN, *_LLVM_TEXT, *_PORTABLE).decode()
