"""Writing LLVM assembly over 64-bit integers.

Only numbers that we produce go into the text. The puzzle's data goes into parameters and tables, so the text,
and the machine code cached for it, serves any data of the same form. A long search asks for the text again
with the data `baked` in.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn, TypeAlias

import numpy as np

from solver.base.limits import reserve
from solver.native.unsupported import Unsupported

Operand: TypeAlias = "Word | int"
FAILED = -1
_LARGEST_BAKED = 4096
_MOST_LINES = 60_000
_MOST_UNROLLED_LINES = 2500


class Unreachable(Exception):
    """The code being written cannot be reached. The enclosing branch, loop or block ends there."""


@dataclass
class _Region:
    open: bool = True


def _operator(instruction: str, swapped: bool = False) -> Callable[["Word", Operand], "Word"]:
    def apply(a: "Word", b: Operand) -> "Word":
        return a.code.binary(instruction, b, a) if swapped else a.code.binary(instruction, a, b)

    return apply


def _comparison(predicate: str) -> Callable[["Word", Operand], "Word"]:
    def apply(a: "Word", b: Operand) -> "Word":
        code = a.code
        return code.define(f"zext i1 {code.define(f'icmp {predicate} i64 {code.use(a)}, {code.use(b)}').name} to i64")

    return apply


class Word:
    """A 64-bit value. Arithmetic wraps, and comparisons give 0 or 1."""

    __slots__ = ("code", "line", "name", "region", "slot")

    def __init__(self, code: "Code", name: str, region: _Region, line: int = -1) -> None:
        self.code, self.name, self.region, self.line = code, name, region, line
        self.slot: str | None = None

    __add__ = __radd__ = _operator("add")
    __mul__ = __rmul__ = _operator("mul")
    __sub__, __rsub__ = _operator("sub"), _operator("sub", swapped=True)
    __and__, __or__, __xor__ = _operator("and"), _operator("or"), _operator("xor")
    __lshift__, __rlshift__ = _operator("shl"), _operator("shl", swapped=True)
    __rshift__, bits_from = _operator("ashr"), _operator("lshr")
    quotient, remainder = _operator("sdiv"), _operator("srem")
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ("slt", "sle", "sgt", "sge"))
    equals, differs = _comparison("eq"), _comparison("ne")
    indexes = _comparison("ult")  # 0 <= self < other

    def __neg__(self) -> "Word":
        return 0 - self

    def __abs__(self) -> "Word":
        return (self < 0).pick(-self, self)

    def __bool__(self) -> NoReturn:
        raise TypeError("a word has no value until the code runs")

    def pick(self, then: Operand, otherwise: Operand) -> "Word":
        code = self.code
        return code.define(f"select i1 {code.flag(self)}, i64 {code.use(then)}, i64 {code.use(otherwise)}")

    def bit_count(self) -> "Word":
        return self.code.define(f"call i64 @llvm.ctpop.i64(i64 {self.code.use(self)})")

    def lowest_bit(self) -> "Word":
        return self.code.define(f"call i64 @llvm.cttz.i64(i64 {self.code.use(self)}, i1 false)")


@dataclass(eq=False)
class Memory:
    """Words at a pointer. A table has `contents`; scratch space has a `size`, which may be set after its use."""

    code: "Code"
    name: str
    contents: Any = None
    size: int = 0

    def _at(self, index: Operand) -> tuple[str, str]:
        item = "i64" if self.contents is None else f"i{self.contents.itemsize * 8}"
        return item, self.code.define(f"getelementptr {item}, ptr {self.name}, i64 {self.code.use(index)}").name

    def __getitem__(self, index: Operand) -> Word:
        item, pointer = self._at(index)
        word = self.code.define(f"load {item}, ptr {pointer}" + ", !invariant.load !0" * (self.contents is not None))
        return word if item == "i64" else self.code.define(f"zext {item} {word.name} to i64")

    def __setitem__(self, index: Operand, value: Operand) -> None:
        self.code.write(f"store i64 {self.code.use(value)}, ptr {self._at(index)[1]}")


class Variable:
    def __init__(self, code: "Code", first: Operand) -> None:
        self._code, self._slot = code, code.slot()
        self.set(first)

    def get(self) -> Word:
        return self._code.define(f"load i64, ptr {self._slot}")

    def set(self, value: Operand) -> None:
        self._code.write(f"store i64 {self._code.use(value)}, ptr {self._slot}")

    def add(self, value: Operand) -> None:
        self.set(self.get() + value)


class Code:
    """One function, `name(parameters, state, out) -> i64`.

    A jump to `fail` hands the state back to Python, which is always safe. A jump to `off` is an off-board read.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.state, self.out = Memory(self, "%state"), Memory(self, "%out")
        self.fail = self.off = "fail"
        self.repeats = 1  # the most times that the code being written can run in one call
        self.iterates_sets = False  # whether the rules look at a set's members, and not just for them
        self._lines: list[str] = []
        self._slots: list[str] = []
        self._inputs: list[tuple[str, int | Memory]] = []
        self._count = 0
        self._always = self._region = _Region()
        self._unrolled = 0  # lines that unrolling will add
        self._kept: list[Any] = []

    def _fresh(self, prefix: str) -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def write(self, line: str) -> None:
        if len(self._lines) > _MOST_LINES:
            raise Unsupported("the rules are too long once every function is written out")
        self._lines.append(line)

    def define(self, instruction: str) -> Word:
        self.write(f"{(name := self._fresh('%v'))} = {instruction}")
        return Word(self, name, self._region, len(self._lines) - 1)

    def slot(self) -> str:
        self._slots.append(name := self._fresh("%s"))
        return name

    def use(self, value: Operand) -> str:
        """An operand's text. A word made in a branch or loop that has ended is passed out through memory."""
        if not isinstance(value, Word):
            return str(int(value))
        if value.region.open:
            return value.name
        if value.slot is None:
            value.slot = self.slot()
            self._lines[value.line] += f"\nstore i64 {value.name}, ptr {value.slot}"
        return self.define(f"load i64, ptr {value.slot}").name

    def flag(self, condition: Operand) -> str:
        return self.define(f"icmp ne i64 {self.use(condition)}, 0").name

    def binary(self, instruction: str, a: Operand, b: Operand) -> Word:
        return self.define(f"{instruction} i64 {self.use(a)}, {self.use(b)}")

    def product(self, a: Word, b: Word) -> Word:
        """Fails on overflow."""
        both = self.define(f"call {{i64, i1}} @llvm.smul.with.overflow.i64(i64 {self.use(a)}, i64 {self.use(b)})").name
        self.fail_if(self.define(f"zext i1 {self.define(f'extractvalue {{i64, i1}} {both}, 1').name} to i64"))
        return self.define(f"extractvalue {{i64, i1}} {both}, 0")

    def literal(self, number: int) -> Word:
        return Word(self, str(int(number)), self._always)

    def data(self, number: int) -> Word:
        self._inputs.append((name := self._fresh("%p"), int(number)))
        return Word(self, name, self._always)

    def table(self, numbers: Sequence[int] | Any) -> Memory:
        return self._memory(numbers if isinstance(numbers, np.ndarray) else np.array(numbers, np.int64), 0)

    def scratch(self, size: int = 0) -> Memory:
        return self._memory(None, size)

    def _memory(self, contents: Any, size: int) -> Memory:
        memory = Memory(self, self._fresh("%m"), contents, size)
        self._inputs.append((memory.name, memory))
        return memory

    def _label(self, label: str) -> None:
        self._lines += [f"br label %{label}", f"{label}:"]

    def jump(self, label: str) -> NoReturn:
        self._lines += [f"br label %{label}", f"{self._fresh('dead')}:"]
        raise Unreachable

    def jump_if(self, condition: Operand, label: str) -> None:
        onward = self._fresh("on")
        self._lines += [f"br i1 {self.flag(condition)}, label %{label}, label %{onward}", f"{onward}:"]

    def fail_if(self, condition: Operand) -> None:
        self.jump_if(condition, self.fail)

    def fail_unless(self, condition: Word) -> None:
        self.fail_if(condition.equals(0))

    def finish(self, result: Operand) -> None:
        self._lines += [f"ret i64 {self.use(result)}", f"{self._fresh('dead')}:"]

    @contextmanager
    def block(self) -> Iterator[str]:
        """Gives the label of its end."""
        outer, end = self._region, self._fresh("end")
        self._region = _Region()
        try:
            yield end
        except Unreachable:
            pass
        finally:
            self._region.open, self._region = False, outer
        self._label(end)

    @contextmanager
    def when(self, condition: Word) -> Iterator[None]:
        with self.block() as end:
            self.jump_if(condition.equals(0), end)
            yield

    @contextmanager
    def repeat(self, most: int, unroll: bool = False) -> Iterator[str]:
        """Loops until a jump to the label that it gives, which comes within `most` turns."""
        with self.block() as end:
            self._label(top := self._fresh("loop"))
            began, repeats = len(self._lines) + self._unrolled, self.repeats
            self.repeats *= max(most, 1)
            try:
                with self.block():
                    yield end
            finally:
                self.repeats = repeats
            length = len(self._lines) + self._unrolled - began
            unroll = unroll and length * most <= _MOST_UNROLLED_LINES
            self._unrolled += length * (most - 1) * unroll
            self._lines += [f"br label %{top}" + " ;unroll" * unroll, f"{self._fresh('dead')}:"]

    @contextmanager
    def loop(self, count: Word, most: int) -> Iterator[Word]:
        """Gives the index, from 0 up to `count`."""
        following = Variable(self, 0)
        with self.repeat(most, unroll=count.line < 0) as end:
            self.jump_if((index := following.get()) >= count, end)
            following.set(index + 1)
            yield index

    @contextmanager
    def exits(self, fail: str, off: str) -> Iterator[None]:
        outer = self.fail, self.off
        self.fail, self.off = fail, off
        try:
            yield
        finally:
            self.fail, self.off = outer

    @contextmanager
    def draft(self, keep: bool = True) -> Iterator[None]:
        """What is written inside is taken back if it turns out Unsupported, or in any case without `keep`."""
        length = len(self._lines)
        try:
            yield
        except Unsupported:
            keep = False
            raise
        finally:
            if not keep:
                del self._lines[length:]

    def render(self, parameters: list[int], baked: bool) -> str:
        """The function's text. Its data is added to `parameters`, the array that it is to be called with."""
        above, entry = [], [f"{slot} = alloca i64" for slot in self._slots]
        for name, given in self._inputs:
            if isinstance(given, int):
                entry.append(f"{name} = add i64 0, {given}" if baked else _parameter(name, "i64", given, parameters))
            elif baked and given.contents is None and given.size <= _LARGEST_BAKED:
                entry.append(f"{name} = alloca [{max(given.size, 1)} x i64]")
            elif baked and given.contents is not None and 0 < len(given.contents) <= _LARGEST_BAKED:
                item, table = f"i{given.contents.itemsize * 8}", f"@{self.name}.{name[1:]}"
                items = ", ".join(f"{item} {number}" for number in given.contents.tolist())
                above.append(f"{table} = private constant [{len(given.contents)} x {item}] [{items}]")
                entry.append(f"{name} = getelementptr i8, ptr {table}, i64 0")
            else:
                reserve(given.size * 8, "a list in the rules")
                self._kept.append(np.zeros(given.size + 1, np.int64) if given.contents is None else given.contents)
                entry.append(_parameter(name, "ptr", self._kept[-1].ctypes.data, parameters))
        body = "\n".join([*entry, *self._lines, "br label %fail", "fail:", f"ret i64 {FAILED}"])
        body = body.replace(" ;unroll", ", !llvm.loop !1" if baked else "")
        head = f"define i64 @{self.name}(ptr noalias %parameters, ptr noalias %state, ptr noalias %out) nounwind {{"
        return "\n".join([*above, head, body, "}"])


def _parameter(name: str, kind: str, value: int, parameters: list[int]) -> str:
    parameters.append(value)
    address = f"{name}.at = getelementptr i64, ptr %parameters, i64 {len(parameters) - 1}"
    return f"{address}\n{name} = load {kind}, ptr {name}.at, !invariant.load !0"


def module(functions: Sequence[Code], baked: bool) -> tuple[str, Any]:
    """The assembly of some functions, and their parameters."""
    parameters: list[int] = []
    parts = [function.render(parameters, baked) for function in functions]
    parts += [
        "declare i64 @llvm.ctpop.i64(i64)",
        "declare i64 @llvm.cttz.i64(i64, i1)",
        "declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)",
        '!0 = !{}\n!1 = distinct !{!1, !2}\n!2 = !{!"llvm.loop.unroll.full"}',
    ]
    return "\n".join(parts), np.array([*parameters, 0], np.int64)
