"""Machine code: making it, caching it and calling it.

numba takes half a second to import, so it runs only in a child process, once for each kernel. The cache holds
plain object code, which llvmlite loads in a few milliseconds.
"""

import ctypes
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache as once
from functools import lru_cache
from pathlib import Path
from typing import Any

import llvmlite
from llvmlite import binding as llvm

from solver.base import cache
from solver.base.limits import tick

KERNEL_SYMBOL = "kernel"
_KERNELS = Path(__file__).with_name("kernels")
_FROM_THE_C_LIBRARY = ("memset", "memcpy", "memmove")


class Code:
    """Loaded machine code. Its addresses are good for as long as this object lives."""

    def __init__(self, object_code: bytes) -> None:
        self._object_code = object_code
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(object_code))
        self._engine.finalize_object()

    def address(self, symbol: str) -> int:
        return int(self._engine.get_function_address(symbol))


@once
def _host() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def _target_machine() -> Any:
    triple, cpu, features = _host()
    target = llvm.Target.from_triple(triple)
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(cpu=cpu, features=features, reloc=relocation, jit=True)


def _entry_name(kind: str, *ingredients: bytes | str) -> str:
    return cache.entry_name(kind, llvmlite.__version__, *_host(), Path(__file__).read_bytes(), *ingredients)


def machine_code(module: Any) -> bytes:
    machine = _target_machine()
    module.triple, module.data_layout = _host()[0], str(machine.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.slp_vectorization = False  # our loops are short, and gather from tables
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    for symbol in (*module.functions, *module.global_variables):
        if symbol.is_declaration and not symbol.name.startswith(("llvm.", *_FROM_THE_C_LIBRARY)):
            raise RuntimeError(f"compiled code must stand alone, and this needs {symbol.name}")
    return bytes(machine.emit_object(module))


@lru_cache(maxsize=64)
def assemble(assembly: str, keep: bool = True) -> Code:
    """LLVM assembly as loaded code. With `keep`, it is compiled once for all processes."""

    def make() -> bytes:
        return machine_code(llvm.parse_assembly(assembly))

    return Code(cache.cached(_entry_name("rules", assembly), make) if keep else make())


def _kernel_entry(module: str, name: str) -> str:
    sources = [path.read_bytes() for path in sorted(_KERNELS.glob("*.py"))]
    return _entry_name("kernel", module, name, *sources)


def is_built(module: str, name: str) -> bool:
    return (module, name) in _loaded or cache.fetch(_kernel_entry(module, name)) is not None


_loaded: dict[tuple[str, str], tuple[Code, Callable[..., int]]] = {}


def kernel(module: str, name: str) -> Callable[..., int]:
    """The function `name` of `kernels/<module>.py`, compiled. It takes and returns 64-bit integers."""
    if (module, name) not in _loaded:
        entry = _kernel_entry(module, name)
        code = Code(cache.fetch(entry) or _build(module, name, entry))
        address = code.address(KERNEL_SYMBOL)
        with_arity = once(lambda count: ctypes.CFUNCTYPE(*[ctypes.c_int64] * (count + 1))(address))
        _loaded[module, name] = code, lambda *arguments: with_arity(len(arguments))(*arguments)
    return _loaded[module, name][1]


def _build(module: str, name: str, entry: str) -> bytes:
    command = [sys.executable, "-P", "-m", "solver.native.kernels.build", module, name, entry]
    # numba's own settings, such as bounds checks or another CPU, would make code that cannot stand alone.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
    pipe = subprocess.PIPE
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=environment)
    try:
        while True:
            tick()  # past a limit, the child is left to finish, so that the next run finds the kernel built
            with suppress(subprocess.TimeoutExpired):
                code, complaint = child.communicate(timeout=0.05)
                break
    except KeyboardInterrupt:
        child.kill()
        raise
    if child.returncode:
        raise RuntimeError(f"numba could not compile {module}.{name}:\n{complaint.decode(errors='replace')}")
    return code
