"""What kernels are made of. They take integers and addresses, allocate nothing and raise nothing."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])
OPTIONS = {"_nrt": False, "error_model": "numpy"}
_WORD = ir.IntType(64)


def helper(function: F) -> F:
    """Marks a function that kernels call. It is inlined."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)(function))


def _pointer_to(item: Any) -> Any:
    pointer = numba.types.CPointer(item)

    def convert(_: Any, address: Any) -> Any:
        return pointer(numba.int64), lambda context, b, _, args: b.inttoptr(args[0], context.get_value_type(pointer))

    return intrinsic(convert)


def _unary(emit: Callable[[Any, Any], Any]) -> Any:
    return intrinsic(lambda _, word: (numba.int64(numba.int64), lambda _, builder, __, args: emit(builder, args[0])))


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Any:
    signature = numba.int64(numba.int64, numba.int64)
    return intrinsic(lambda _, a, b: (signature, lambda _, builder, __, args: emit(builder, *args)))


def _prefetch(builder: Any, address: Any) -> Any:
    pointer, small = builder.inttoptr(address, ir.IntType(8).as_pointer()), ir.IntType(32)
    signature = ir.FunctionType(ir.VoidType(), [pointer.type, small, small, small])
    builder.call(builder.module.declare_intrinsic("llvm.prefetch.p0", (), signature), [pointer, *map(small, (1, 3, 1))])
    return address


def _call(builder: Any, _: Any, args: Any) -> Any:
    function = builder.inttoptr(args[0], ir.FunctionType(_WORD, [_WORD] * 3).as_pointer())
    return builder.call(function, args[1:])


# `int64s(address)[i]` and the like: unchecked, and with no wrapping of negative indexes.
int64s, uint32s = map(_pointer_to, (numba.int64, numba.uint32))
bit_count = _unary(lambda builder, word: builder.ctpop(word))
lowest_bit = _unary(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
prefetch = _unary(_prefetch)
# numba's own operators let LLVM assume that signed integers never overflow.
shift_right = _binary(lambda builder, word, places: builder.lshr(word, places))
wrapping_multiply = _binary(lambda builder, a, b: builder.mul(a, b))
call = intrinsic(lambda _, address, a, b, c: (numba.int64(*[numba.int64] * 4), lambda _, *rest: _call(*rest)))
