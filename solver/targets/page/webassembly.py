"""Building C++ into WebAssembly, through the disk cache."""

from importlib.metadata import version

from solver.base import cache
from solver.engines.native.headers import with_headers_inlined
from solver.targets.export.compiler import compiled

_FLAGS = (
    *("-target", "wasm32-freestanding", "-mcpu=mvp+bulk_memory+sign_ext", "-nostdlib", "-fno-rtti"),
    # Nothing is inlined by force, which halves both the module and the time to build it.
    *("-Os", "-U__OPTIMIZE__", "-g0", "-s", "-fno-strict-aliasing"),
    *("-Wl,--no-entry", "-Wl,-z,stack-size=1048576"),
)


def webassembly(source: str) -> bytes:
    """The module that the source compiles to."""
    whole = "#define LETTER unsigned\n" + with_headers_inlined(source, "targets/page/host.hpp")
    name = cache.entry_name("webassembly", whole, *_FLAGS, version("ziglang"))
    return cache.cached(name, lambda: compiled(whole, "main.wasm", *_FLAGS))
