"""A puzzle's variables in CP-SAT: as a literal for each value, as an integer, or as both, whichever terms ask for."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from solver.base.limits import reserve, ticking
from solver.engines.constraints.cpsat.formula import (
    FALSE,
    LARGEST,
    TRUE,
    CannotEncode,
    Formula,
    Linear,
    Literal,
    fixed,
    indicator,
    spans_of,
    total,
)
from solver.engines.constraints.cpsat.placements import Placements
from solver.engines.constraints.model.tables import Table, bitset
from solver.engines.constraints.model.terms import View
from solver.engines.constraints.packing.like_pieces import Group
from solver.values.base import Value

Choices: TypeAlias = Sequence[tuple[Value, Literal]]  # the values of a term; exactly one of the literals is true
Read: TypeAlias = Callable[[int], int]  # the value that a solution gives to a variable of the formula
FEW = 64  # values; a number with more has no literal for each unless a term needs them all


class Variables:
    def __init__(self, formula: Formula, domains: Sequence[Table], groups: Sequence[Group]) -> None:
        self._formula, self._domains = formula, domains
        self._literals: dict[int, list[Literal]] = {}
        self._integers: dict[int, Linear] = {}
        self._numbers: dict[tuple[int, Table], Linear] = {}
        self._choices: dict[tuple[int, Table], Choices] = {}
        self.pieces: dict[int, Placements] = {}
        for group in groups:
            if (domain := domains[group.variables[0]]).member_type:
                self.pieces |= dict.fromkeys(group.variables, Placements(formula, group, len(domain.values)))
        self.shared = {variable: each for variable, each in self.pieces.items() if each.is_shared}

    def size(self, variable: int) -> int:
        return len(self._domains[variable].values)

    def _is_wide(self, variable: int) -> bool:
        return self.size(variable) > FEW and _is_integer(self._domains[variable])

    def literals(self, variable: int) -> list[Literal]:
        """A literal for each position in the variable's domain."""
        if variable in self.pieces:
            return self._piece(variable).literals
        if variable not in self._literals:
            formula, size = self._formula, self.size(variable)
            reserve(400 * size, "the literals of a domain")
            if size <= 2:
                found = [~(second := formula.boolean()), second] if size == 2 else [TRUE]
            else:
                formula.exactly_one(found := [formula.boolean() for _ in ticking(range(size))])
            self._literals[variable] = found
            self._link(variable)
        return self._literals[variable]

    def _piece(self, variable: int) -> Placements:
        if variable in self.shared:
            raise RuntimeError("a bug in the cpsat engine: one of several like pieces is read by itself")
        return self.pieces[variable]

    def _integer(self, variable: int) -> Linear:
        if variable not in self._integers:
            self._integers[variable] = self._formula.integer(*_spans(self._domains[variable]))
            self._link(variable)
        return self._integers[variable]

    def _link(self, variable: int) -> None:
        if variable in self._literals and variable in self._integers:
            choices = zip(self._domains[variable].values, self._literals[variable], strict=True)
            encode(self._formula, self._integers[variable], list(choices))

    def is_among(self, variable: int, positions: Sequence[int]) -> Literal:
        size = self.size(variable)
        if len(positions) in (0, size):
            return TRUE if positions else FALSE
        if variable in self.pieces:
            return self._piece(variable).is_among(bitset(positions))
        if variable not in self._literals and self._is_wide(variable):
            values = self._domains[variable].values
            spans = [(values[first], values[last]) for first, last in spans_of(positions)]
            return self._formula.is_within(self._integer(variable), spans)
        literals = self.literals(variable)
        if len(positions) == size - 1:
            return ~literals[size * (size - 1) // 2 - sum(positions)]
        return self._formula.any_of([literals[position] for position in positions])

    def takes_one_of(self, variable: int, positions: Sequence[int]) -> Literal:
        """That the variable, or any piece like it, is at one of these positions."""
        if variable in self.shared:
            return self._formula.any_of(self.shared[variable].among(bitset(positions)))
        return self.is_among(variable, positions)

    def is_true(self, view: View) -> Literal:
        return self.is_among(view.variable, _true_positions(view.table))

    def choices(self, view: View) -> Choices:
        if (key := (view.variable, view.table)) not in self._choices:
            classes = view.table.classes.positions.values()
            if 2 * len(classes) > self.size(view.variable):
                self.literals(view.variable)
            self._choices[key] = [(view.table.values[each[0]], self.is_among(view.variable, each)) for each in classes]
        return self._choices[key]

    def is_linear(self, view: View) -> bool:
        return _line(self._domains[view.variable], view.table) is not None

    def number(self, view: View) -> Linear:
        if (key := (view.variable, view.table)) not in self._numbers:
            if self.size(view.variable) > 2 and (line := _line(self._domains[view.variable], view.table)):
                self._numbers[key] = total([(line[0], self._integer(view.variable))], line[1])
            else:
                positions = view.table.positions
                choices = [(value, self.is_among(view.variable, each)) for value, each in positions.items()]
                self._numbers[key] = number_of(self._formula, choices)
        return self._numbers[key]

    def complete(self) -> None:
        """Gives CP-SAT the variables that no term reads."""
        for variable in range(len(self._domains)):
            if not any(variable in each for each in (self._literals, self._integers, self.pieces)):
                try:
                    if self._is_wide(variable):
                        self._integer(variable)
                    else:
                        self.literals(variable)
                except CannotEncode:
                    self.literals(variable)

    def reader(self) -> Callable[[Read], tuple[int, ...]]:
        """From a solution of the formula as it is now to a position in each domain."""
        readers = [self._reader(variable) for variable in range(len(self._domains))]
        groups = list(dict.fromkeys(self.pieces.values()))

        def positions(read: Read) -> tuple[int, ...]:
            found = [each(read) for each in readers]
            for group in groups:
                for variable, position in zip(group.variables, group.taken(read), strict=True):
                    found[variable] = position
            return tuple(found)

        return positions

    def _reader(self, variable: int) -> Callable[[Read], int]:
        if variable in self._integers:
            return _by_value(self._integers[variable], self._domains[variable])
        return _by_literal([TRUE] if variable in self.pieces else self._literals[variable])  # pieces are read later


def _by_value(integer: Linear, domain: Table) -> Callable[[Read], int]:
    (variable,), first = integer.weights, domain.values[0] - integer.constant
    if len(_spans(domain)) == 1:
        return lambda read: read(variable) - first
    return lambda read: domain.positions[read(variable) + integer.constant][0]


def _by_literal(literals: Sequence[Literal]) -> Callable[[Read], int]:
    if len(literals) == 1:
        return lambda read: 0
    if len(literals) == 2:
        return lambda read: read(literals[1])
    last = 0  # one solution is much like the one before

    def position(read: Read) -> int:
        nonlocal last
        if not read(literals[last]):
            last = next(at for at, literal in enumerate(literals) if read(literal))
        return last

    return position


def encode(formula: Formula, integer: Linear, choices: Choices) -> None:
    """Ties an integer to the literals of its values, in the form that CP-SAT takes as its own encoding."""
    for value, literal in choices:
        formula.within(integer, [(value, value)], literal)
        formula.outside(integer, [(value, value)], ~literal)


def number_of(formula: Formula, choices: Choices) -> Linear:
    """The number that has these choices of value."""
    literals: dict[int, list[Literal]] = {}
    for value, literal in choices:
        if literal != FALSE:
            literals.setdefault(int(value), []).append(literal)
    merged = [(value, formula.any_of(each)) for value, each in literals.items()]
    if len(merged) > 2 and max(literals) - min(literals) > LARGEST:
        return total([(value, indicator(literal)) for value, literal in merged])
    if len(merged) > 2:
        encode(formula, integer := formula.integer(*spans_of(literals)), merged)
        return integer
    if not merged:  # a piece has no placement left, so there is no solution
        return fixed(choices[0][0])
    (first, _), (second, is_second) = merged[0], merged[-1]
    return total([(second - first, indicator(is_second))], first) if merged[1:] else fixed(first)


def _is_integer(domain: Table) -> bool:
    """Whether CP-SAT can hold the domain in one integer. Such a domain is in ascending order."""
    return domain.types == {int} and domain.values[-1] - domain.values[0] <= LARGEST


def _spans(domain: Table) -> list[tuple[int, int]]:
    if "spans" not in domain.derived:
        low, high = domain.values[0], domain.values[-1]
        domain.derived["spans"] = [(low, high)] if high - low < len(domain.values) else spans_of(domain.values)
    found: list[tuple[int, int]] = domain.derived["spans"]
    return found


def _true_positions(table: Table) -> list[int]:
    if "true positions" not in table.derived:
        table.derived["true positions"] = [position for position, value in enumerate(table.values) if value]
    found: list[int] = table.derived["true positions"]
    return found


def _line(domain: Table, table: Table) -> tuple[int, int] | None:
    """The slope and the offset that give a view's values from its variable's, if any do."""
    if (key := ("line", domain)) not in table.derived:
        table.derived[key] = None
        if table.span and _is_integer(domain) and len(xs := domain.values) > 1:
            slope = (table.values[1] - table.values[0]) // (xs[1] - xs[0])
            offset = table.values[0] - slope * xs[0]
            if table is domain or all(y == slope * x + offset for x, y in zip(xs, table.values, strict=True)):
                table.derived[key] = slope, offset
    found: tuple[int, int] | None = table.derived[key]
    return found
