"""The values that each variable may still take, as bits, and quick answers about them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from operator import or_
from typing import Generic, TypeAlias, TypeVar

from solver.base.limits import reserve
from solver.engines.constraints.model.tables import Span, Table

T = TypeVar("T")
Domains: TypeAlias = list[int]
Changed: TypeAlias = list[int]  # the variables whose domains have just shrunk
SMALL = 64  # values; larger domains seldom come back, and take more room to remember


class Memo(dict[int, T], Generic[T]):
    """A function of a domain that remembers its latest results."""

    __slots__ = ("_compute", "_most")

    def __init__(self, compute: Callable[[int], T], size: int) -> None:
        self._compute, self._most = compute, 4096 if size <= SMALL else 64

    def __missing__(self, domain: int) -> T:
        if len(self) >= self._most:
            self.clear()
        found = self[domain] = self._compute(domain)
        return found


def image(pairs: Sequence[tuple[int, int]], size: int) -> Memo[int]:
    """From a set to the union of the right sides of the pairs whose left sides meet it."""

    def union(domain: int) -> int:
        found = 0
        for left, right in pairs:
            if left & domain:
                found |= right
        return found

    return Memo(union, size)


def keep(domains: Domains, changed: Changed, variable: int, allowed: int) -> bool:
    """Narrows one domain, and tells whether any of it is left."""
    old = domains[variable]
    if (new := old & allowed) != old:
        domains[variable] = new
        changed.append(variable)
    return new != 0


class Levels:
    """A table of numbers, in order: `ends[domain]` is the span of a set of its positions."""

    def __init__(self, table: Table) -> None:
        values = table.values
        self._size = len(values)
        self._rising = all(a <= b for a, b in pairwise(values))
        self._falling = not self._rising and all(a >= b for a, b in pairwise(values))
        if self._rising or self._falling:  # needs no set for each value, so a domain can have millions
            self._values = values if self._rising else values[::-1]
        else:
            self._values = sorted(table.masks)
            reserve(len(self._values) * len(values) // 8, "the index of a domain")
            self._below = [0, *accumulate(map(table.masks.__getitem__, self._values), or_)]
        self.ends = Memo(self._ends, len(values))

    @staticmethod
    def of(table: Table) -> "Levels":
        if "levels" not in table.derived:
            table.derived["levels"] = Levels(table)
        found: Levels = table.derived["levels"]
        return found

    def _ends(self, domain: int) -> Span:
        values = self._values
        if self._rising or self._falling:
            first, last = (domain & -domain).bit_length() - 1, domain.bit_length() - 1
            return (values[first], values[last]) if self._rising else (values[~last], values[~first])
        least = bisect_left(self._below, True, key=lambda below: below & domain != 0)
        greatest = bisect_left(self._below, True, key=lambda below: below & domain == domain)
        return values[least - 1], values[greatest - 1]

    def between(self, low: int, high: int) -> int:
        """The positions whose values are from `low` to `high`."""
        start, stop = bisect_left(self._values, low), bisect_right(self._values, high)
        if start >= stop:
            return 0
        if self._rising or self._falling:
            return (1 << stop - start) - 1 << (start if self._rising else self._size - stop)
        return self._below[stop] ^ self._below[start]
