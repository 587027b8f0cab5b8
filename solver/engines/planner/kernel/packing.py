"""A task's states as words, and its operators and estimates as the tables of `rules.hpp`."""

from array import array
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from mmap import mmap
from typing import NamedTuple, TypeVar

from solver.engines.planner.kernel import kernel
from solver.engines.planner.task import CONSTANT, CannotPlan, Cube, Operator, Point, Task, bits

T = TypeVar("T")
MOST_OPERATORS = 512 * 64
MOST_INTERCHANGEABLE = 64  # in a group, and groups
_CHUNK_BITS = 8


class EstimateTerm(NamedTuple):
    """The sum of a weight for each value of some variables. With a table, that sum is a place in it."""

    weights: Mapping[int, Sequence[int]]
    table: mmap | None = None


class Bound(NamedTuple):
    """A lower bound on the cost from a state: the sum of the terms, over the divisor."""

    terms: Sequence[EstimateTerm]
    divisor: int = 1


class Packing:
    """Packs a state's variables side by side. A chunk is a few of them, which are looked up in one table."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._widths = [(size - 1).bit_length() for size in task.sizes]
        self._shifts: list[int] = []
        self._chunks: list[list[int]] = []
        end = 0
        for variable, width in enumerate(self._widths):
            if end % 64 + width > 64:  # no variable spans two words
                end += -end % 64
            if not end % 64 or end + width - self._shifts[self._chunks[-1][0]] > _CHUNK_BITS:
                self._chunks.append([])
            self._chunks[-1].append(variable)
            self._shifts.append(end)
            end += width
        self.words = max(-(-end // 64), 1)

    def packed(self, point: Point) -> "array[int]":
        return kernel.words_of([sum(value << at for value, at in zip(point, self._shifts, strict=True))], self.words)

    def unpacked(self, words: "array[int]") -> Point:
        number = int.from_bytes(words, "little")
        return tuple(number >> at & (1 << width) - 1 for at, width in zip(self._shifts, self._widths, strict=True))

    def _field(self, variables: Sequence[int], offset: int) -> tuple[int, int, int, int]:
        word, shift = divmod(self._shifts[variables[0]], 64) if variables else (0, 0)
        return word, shift, (1 << sum(self._widths[each] for each in variables)) - 1, offset

    def _runs(self, variables: Collection[int]) -> Iterable[Sequence[int]]:
        """The part of each chunk that covers those of the variables which are in it."""
        for chunk in self._chunks:
            if inside := [each for each in chunk if each in variables]:
                yield range(inside[0], inside[-1] + 1)

    def _tabulated(
        self, run: Sequence[int], own: Mapping[int, Sequence[T]], neutral: T, combine: Callable[[T, T], T]
    ) -> list[T]:
        table = [neutral]
        for variable in run:
            entries = [*own.get(variable, ()), *[neutral] * (1 << self._widths[variable])]
            table = [combine(high, low) for high in entries[: 1 << self._widths[variable]] for low in table]
        return table

    def goal(self, cubes: Sequence[Cube]) -> kernel.Rules:
        return self.rules([Operator(cube, {}) for cube in cubes])

    def rules(self, operators: Sequence[Operator]) -> kernel.Rules:
        if len(operators) > MOST_OPERATORS:
            raise CannotPlan(f"there are more than {MOST_OPERATORS:,} operators")
        task, everything = self._task, (1 << len(operators)) - 1
        operator_words = 1 if len(operators) <= 64 else -(-len(operators) // 256) * 4
        allowed = passing_operators([each.precondition for each in operators], task.sizes)
        tests, passing = list[int](), list[int]()
        for run in [*self._runs(allowed)] or [()]:
            tests += self._field(run, len(passing))
            passing += self._tabulated(run, allowed, everything, int.__and__)
        groups = {variable: 1 << number for number, group in enumerate(task.interchangeable) for variable in group}
        records, writes, copies, copied = list[int](), list[int](), list[int](), list[int]()
        offsets: dict[tuple[int, tuple[int, ...]], int] = {}
        for _, effects, cost in operators:
            first, cleared, constants = len(copies) // 5, 0, 0
            for variable, (source, table) in sorted(effects.items()):
                at = self._shifts[variable]
                cleared |= (1 << self._widths[variable]) - 1 << at
                if source == CONSTANT:
                    constants |= table[0] << at
                    continue
                if offsets.setdefault((at % 64, table), len(copied)) == len(copied):
                    copied += [max(new, 0) << at % 64 for new in table]
                copies += (*self._field([source], offsets[at % 64, table]), at // 64)
            records += cost, first, len(copies) // 5, sum({groups.get(variable, 0) for variable in effects})
            writes += (1 << 64 * self.words) - 1 ^ cleared, constants
        ends = [sum(map(len, task.interchangeable[:count])) for count in range(len(task.interchangeable) + 1)]
        return kernel.Rules(
            tests=array("Q", tests),
            passing=kernel.words_of(passing, operator_words),
            operators=array("Q", records),
            writes=kernel.words_of(writes, self.words),
            copies=array("Q", copies),
            copied=array("Q", copied),
            interchangeable=array(
                "Q", [part for group in task.interchangeable for each in group for part in self._field([each], 0)]
            ),
            group_ends=array("q", ends),
            words=self.words,
            operator_count=len(operators),
            operator_words=operator_words,
            test_count=len(tests) // 4,
        )

    def estimate(self, bounds: Sequence[Bound]) -> kernel.Estimate:
        terms, fields, weights = list[int](), list[int](), list[int]()
        for own, divisor in bounds:
            for number, term in enumerate(own, 1):
                first = len(fields) // 4
                for run in self._runs(term.weights):
                    fields += self._field(run, len(weights))
                    weights += self._tabulated(run, term.weights, 0, int.__add__)
                closing = divisor if number == len(own) else 0  # a divisor marks the last term of a bound
                terms += kernel.address(term.table) or 0, first, len(fields) // 4, closing
        made = kernel.Estimate(
            terms=array("Q", terms), fields=array("Q", fields), weights=array("q", weights), term_count=len(terms) // 4
        )
        made.kept["tables"] = bounds
        return made


def passing_operators(preconditions: Sequence[Cube], sizes: Sequence[int]) -> dict[int, list[int]]:
    """For each value of each variable that is tested, the set of the preconditions that allow it."""
    testing: dict[tuple[int, int], int] = {}
    for number, precondition in enumerate(preconditions):
        for test in precondition.items():
            testing[test] = testing.get(test, 0) | 1 << number
    found: dict[int, list[int]] = {}
    for (variable, mask), those in testing.items():
        own = found.setdefault(variable, [(1 << len(preconditions)) - 1] * sizes[variable])
        for value in bits(~mask & (1 << len(own)) - 1):
            own[value] ^= those
    return found


def value_of(bounds: Sequence[Bound], point: Point) -> int:
    """The estimate, as the kernel computes it."""

    def entry(term: EstimateTerm) -> int:
        place = sum(weights[point[variable]] for variable, weights in term.weights.items())
        if term.table is None:
            return place
        return kernel.NEVER if term.table[place] == 255 else term.table[place]

    return max((-(-sum(map(entry, terms)) // divisor) for terms, divisor in bounds), default=0)
