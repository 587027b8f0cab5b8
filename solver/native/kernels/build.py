"""Compiles one kernel to machine code that needs no numba: `python -m solver.native.kernels.build MODULE NAME ENTRY`.

The code goes into the cache under ENTRY, and to standard output for when the cache cannot be written.
"""

import inspect
import os
import sys
from contextlib import suppress
from importlib import import_module

import numba
from llvmlite import binding as llvm

from solver.base import cache
from solver.native import machine
from solver.native.kernels.primitives import OPTIONS


def build(module_name: str, name: str) -> bytes:
    function = getattr(import_module(f"solver.native.kernels.{module_name}"), name)
    signature = numba.int64(*[numba.int64] * len(inspect.signature(function).parameters))
    compiled = numba.cfunc(signature, **OPTIONS)(function)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = machine.KERNEL_SYMBOL
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != machine.KERNEL_SYMBOL:
            symbol.linkage = "internal"
    return machine.machine_code(module)


if __name__ == "__main__":
    code = build(*sys.argv[1:3])
    cache.store(sys.argv[3], code)
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(code)
        sys.stdout.buffer.flush()
    os._exit(0)  # tearing numba down takes a while
