"""Building C++ into WebAssembly, through the disk cache."""

import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from solver.base import cache
from solver.engines.native.toolchain import header_text
from solver.targets.export.compiler import compile_in

_HOSTS = {"engines/native/runtime/host.hpp": "targets/page/host.hpp"}
_INCLUDE = re.compile(r'^#include "(.+)"\n', re.MULTILINE)
_FLAGS = (
    *("-target", "wasm32-freestanding", "-mcpu=mvp+bulk_memory+sign_ext", "-nostdlib", "-fno-rtti"),
    # Nothing is inlined by force, which halves both the module and the time to build it.
    *("-Os", "-U__OPTIMIZE__", "-g0", "-s", "-fno-strict-aliasing"),
    *("-Wl,--no-entry", "-Wl,-z,stack-size=1048576"),
)


def _joined(source: str, seen: set[str]) -> Iterator[str]:
    for name in (_HOSTS.get(each, each) for each in _INCLUDE.findall(source)):
        if name not in seen:
            seen.add(name)
            yield from _joined(header_text(name), seen)
    yield _INCLUDE.sub("", source).replace("#pragma once\n", "")


def webassembly(source: str) -> bytes:
    whole = "#define LETTER unsigned\n" + "".join(_joined(source, set()))

    def build() -> bytes:
        with TemporaryDirectory(prefix="puzzlewright-", ignore_cleanup_errors=True) as scratch:
            compile_in(Path(scratch), whole, *_FLAGS, "-o", "main.wasm")
            return Path(scratch, "main.wasm").read_bytes()

    return cache.cached(cache.entry_name("webassembly", whole, *_FLAGS, version("ziglang")), build)
