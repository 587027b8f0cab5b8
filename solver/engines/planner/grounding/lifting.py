"""Any function of concrete values, applied to symbols: tabulated over one variable, and split on the others."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence

from solver.core.evaluator.evaluator import FAILURES
from solver.engines.planner.grounding.branching import Branch
from solver.engines.planner.grounding.symbols import Atom, Cases, Leaf, Switch, Symbol, varied
from solver.engines.planner.task import Cube
from solver.values.base import Value
from solver.values.grids import OffBoard


class Lifter(Branch):
    """Applies ordinary functions to symbols, splitting the branch where they depend on several variables."""

    def __init__(self, full: Sequence[int], on_split: Callable[[Cube], None]) -> None:
        super().__init__(full, on_split)
        self.favoured: Callable[[], Collection[int]] = tuple  # the variables that the move at hand is about
        self.passed_over: set[int] = set()
        self._tests: dict[Hashable, tuple[Cases, int | None]] = {}

    def lifted(self, function: Callable[..., Value], *given: Value) -> Value:
        """Applies a function of concrete values to symbols, splitting until they depend on one variable at most."""
        if not any(isinstance(each, Symbol) for each in given):
            return function(*given)
        while True:
            leaves = [leaf for each in given if isinstance(each, Symbol) for leaf in self.leaves(each)]
            if not leaves:
                return function(*map(self.concrete, given))
            if len({leaf.variable for leaf in leaves}) == 1:
                return self._tabulated(function, given, leaves)
            self.split_on(self._chosen(leaves))

    def single(self, value: Value) -> Value:
        """The value as a concrete one, or as a function of one variable."""
        value = self.settled(value)
        return value if isinstance(value, Switch | Atom) else self.lifted(lambda whole: whole, value)

    def compared(self, test: Callable[[Value, Value], Value], one: Value, other: Value) -> Value:
        """`lifted`, for `==` or `in`. The cells of a board have the same cases, so their answers are kept."""
        if type(one) is not Switch or isinstance(other, Symbol | dict):
            return self.lifted(test, one, other)
        if (key := (test, id(one.cases), other)) not in self._tests:
            self.spend(len(one.cases) // 4)
            try:
                self._tests[key] = one.cases, sum(mask for mask, value in one.cases if test(value, other))
            except FAILURES:
                self._tests[key] = one.cases, None
        mask = self._tests[key][1]
        return self.lifted(test, one, other) if mask is None else self.settled(Atom(one.variable, mask))

    def _chosen(self, leaves: Sequence[Leaf]) -> Leaf:
        """The leaf to split on. Where one piece is compared with each of the others, it must be that piece."""
        favoured = self.favoured()
        chosen = max(leaves, key=lambda leaf: (leaf.variable in favoured, leaf.variable in self.passed_over))
        self.passed_over.update(leaf.variable for leaf in leaves)
        return chosen

    def _parts(self, variable: int, leaves: Sequence[Leaf]) -> list[int]:
        """The variable's values, in groups that no leaf tells apart."""
        parts = [self.mask(variable)]
        for leaf in leaves:
            if leaf.variable == variable:
                masks = [mask for mask, _ in leaf.cases]
                if type(leaf) is Switch:  # its cases may not cover every value
                    masks.append(~sum(masks))
                self.spend(len(parts) * len(masks) // 16)
                parts = [part & mask for part in parts for mask in masks if part & mask]
        return parts

    def _each_world(self, worlds: Iterator[Cube], given: Sequence[Value]) -> list[list[Value]]:
        world, found = self.world, []
        self.world = dict(world)
        try:
            for narrower in worlds:
                self.world.update(narrower)
                found.append([*map(self.concrete, given)])
        finally:
            self.world = world
        return found

    def _tabulated(self, function: Callable[..., Value], given: Sequence[Value], leaves: Sequence[Leaf]) -> Value:
        variable = leaves[0].variable
        if len(leaves) == 1 and leaves[0] in given:
            others = [each if each is leaves[0] else self.concrete(each) for each in given]
            at = given.index(leaves[0])
            rows = [(mask, [*others[:at], value, *others[at + 1 :]]) for mask, value in self.cases(leaves[0])]
        else:
            parts = self._parts(variable, leaves)
            rows = list(zip(parts, self._each_world(({variable: part} for part in parts), given), strict=True))
        self.spend(len(rows))
        cases, failures = [], dict[type, tuple[int, Exception]]()
        for mask, arguments in rows:
            try:
                cases.append((mask, function(*arguments)))
            except FAILURES as failure:
                kind = OffBoard if isinstance(failure, OffBoard) else Exception
                failures[kind] = mask | failures.get(kind, (0, None))[0], failure
        if failures:
            self.split(variable, [sum(mask for mask, _ in cases), *(mask for mask, _ in failures.values())])
            for mask, raised in failures.values():
                if self.mask(variable) & mask:
                    raise raised
        return varied(variable, cases)

    def bounds(self, term: Value) -> tuple[int, int]:
        """The least and the greatest value of a term of a sum."""
        term = self.settled(term)
        if isinstance(term, Switch):
            values = [value for _, value in self.cases(term)]
            return min(values), max(values)
        return (0, 1) if isinstance(term, Symbol) else (term, term)
