"""A CP-SAT model as lines of its text format, with gates that fold constants and are made only once.

A literal is as CP-SAT has it: a variable's number, or `~number` for its negation. Every gate is defined both ways
round, so that its inputs fix it and no solution is listed twice.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from solver.base.limits import tick
from solver.constraints.model.tables import Span

Literal: TypeAlias = int
TRUE: Literal = 0
FALSE: Literal = ~TRUE
LARGEST = 1 << 56  # CP-SAT refuses a model in which anything might overflow 64 bits
_WIDEST = 1 << 62  # for the same reason: all domains together


class Unlowerable(Exception):
    """CP-SAT has no good form for a term."""


class Linear(NamedTuple):
    """A constant, plus variables with their weights."""

    constant: int
    weights: dict[int, int]

    def text(self) -> str:
        return f"vars:{list(self.weights)} coeffs:{list(self.weights.values())} offset:{self.constant}"


def fixed(number: int) -> Linear:
    return Linear(int(number), {})


def indicator(literal: Literal) -> Linear:
    """1 if it is true, and 0 if not."""
    if literal in (TRUE, FALSE):
        return fixed(literal == TRUE)
    return Linear(0, {literal: 1}) if literal >= 0 else Linear(1, {~literal: -1})


def total(weighted: Iterable[tuple[int, Linear]], constant: int = 0) -> Linear:
    weights: dict[int, int] = {}
    for factor, part in weighted:
        constant += factor * part.constant
        for variable, weight in part.weights.items():
            weights[variable] = weights.get(variable, 0) + factor * weight
    return Linear(constant, {variable: weight for variable, weight in weights.items() if weight})


def difference(a: Linear, b: Linear) -> Linear:
    return total([(1, a), (-1, b)])


def spans_of(numbers: Iterable[int]) -> list[Span]:
    """Some numbers, as the fewest spans."""
    spans: list[Span] = []
    for number in sorted(set(map(int, numbers))):
        if spans and spans[-1][1] == number - 1:
            spans[-1] = spans[-1][0], number
        else:
            spans.append((number, number))
    return spans


class Formula:
    def __init__(self) -> None:
        self.lines = ["variables{domain:[1,1]}"]
        self.spans: list[Span] = [(1, 1)]  # of each variable
        self._gates: dict[Hashable, Literal] = {}
        self._named: dict[Hashable, Linear] = {}
        self._width = 0

    def boolean(self) -> Literal:
        self.lines.append("variables{domain:[0,1]}")
        self.spans.append((0, 1))
        return len(self.spans) - 1

    def integer(self, *spans: Span) -> Linear:
        low, high = int(spans[0][0]), int(spans[-1][1])
        if max(-low, high) > LARGEST or self._width + high - low > _WIDEST:
            raise Unlowerable
        if low == high:
            return fixed(low)
        self._width += high - low
        self.lines.append(f"variables{{domain:{[int(end) for span in spans for end in span]}}}")
        self.spans.append((low, high))
        return Linear(0, {len(self.spans) - 1: 1})

    def post(self, kind: str, body: str, when: Sequence[Literal] = ()) -> None:
        """One of CP-SAT's constraints, which applies if all of `when` are true."""
        tick()
        self.lines.append(f"constraints{{{f'enforcement_literal:{list(when)} ' if when else ''}{kind}{{{body}}}}}")

    def clause(self, *literals: Literal) -> None:
        if TRUE not in literals:
            self.post("bool_or", f"literals:{[each for each in literals if each != FALSE]}")

    def at_most_one(self, literals: Iterable[Literal]) -> None:
        self._one("at_most_one", literals)

    def exactly_one(self, literals: Iterable[Literal]) -> None:
        self._one("exactly_one", literals)

    def _one(self, kind: str, literals: Iterable[Literal]) -> None:
        found = [each for each in literals if each != FALSE]
        if TRUE in found or len({max(each, ~each) for each in found}) < len(found):
            self.within(total((1, indicator(each)) for each in found), [(kind == "exactly_one", 1)])
        elif len(found) > 1:
            self.post(kind, f"literals:{found}")
        elif kind == "exactly_one":
            self.clause(*found)

    def all_of(self, literals: Iterable[Literal]) -> Literal:
        inputs = frozenset(literals) - {TRUE}
        if len(inputs) < 2:
            return next(iter(inputs), TRUE)
        if (gate := self._gates.get(inputs)) is None:
            if FALSE in inputs or any(~each in inputs for each in inputs):
                return FALSE
            gate = self._gates[inputs] = self.boolean()
            self.post("bool_and", f"literals:{sorted(inputs)}", [gate])
            self.clause(gate, *[~each for each in sorted(inputs)])
        return gate

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        return ~self.all_of([~each for each in literals])

    def differ(self, a: Literal, b: Literal) -> Literal:
        flip = -((a < 0) != (b < 0))
        a, b = sorted((max(a, ~a), max(b, ~b)))
        if a in (TRUE, b):
            return (FALSE if a == b else ~b) ^ flip
        if (gate := self._gates.get((a, b))) is None:
            gate = self._gates[a, b] = self.boolean()
            for clause in (~gate, a, b), (~gate, ~a, ~b), (gate, ~a, b), (gate, a, ~b):
                self.clause(*clause)
        return gate ^ flip

    def span(self, number: Linear) -> Span:
        low = high = number.constant
        reach = abs(low)
        for variable, weight in number.weights.items():
            least, greatest = self.spans[variable] if weight > 0 else self.spans[variable][::-1]
            low, high = low + weight * least, high + weight * greatest
            reach += abs(weight) * max(abs(least), abs(greatest))
        if reach > 16 * LARGEST:
            raise Unlowerable
        return low, high

    def _sides(self, number: Linear, spans: Sequence[Span]) -> tuple[list[Span], list[Span]]:
        """The values that the number can have inside the spans, and outside them."""
        least, greatest = self.span(number)
        inside = [(max(low, least), min(high, greatest)) for low, high in spans]
        inside = [(int(low), int(high)) for low, high in inside if low <= high]
        ends = [least - 1, *(end for span in inside for end in span), greatest + 1]
        return inside, [(a + 1, b - 1) for a, b in zip(ends[::2], ends[1::2], strict=True) if b - a > 1]

    def within(self, number: Linear, spans: Sequence[Span], *when: Literal) -> None:
        """Holds a number in one of some ascending spans, if all of `when` are true."""
        inside, outside = self._sides(number, spans)
        if not inside:
            self.clause(*[~each for each in when])
        elif outside and FALSE not in when:
            domain = [end - number.constant for span in inside for end in span]
            body = f"vars:{list(number.weights)} coeffs:{list(number.weights.values())} domain:{domain}"
            self.post("linear", body, [each for each in when if each != TRUE])

    def equate(self, a: Linear, b: Linear, *when: Literal) -> None:
        self.within(difference(a, b), [(0, 0)], *when)

    def outside(self, number: Linear, spans: Sequence[Span], *when: Literal) -> None:
        self.within(number, self._sides(number, spans)[1], *when)

    def is_within(self, number: Linear, spans: Sequence[Span]) -> Literal:
        inside, outside = self._sides(number, spans)
        if not inside or not outside:
            return TRUE if inside else FALSE
        is_count = all(self.spans[variable] == (0, 1) for variable in number.weights)
        if is_count and (gate := self._as_gate(number, inside, outside)) is not None:
            return gate
        key = (number.constant, frozenset(number.weights.items()), *inside)
        if (gate := self._gates.get(key)) is None:
            gate = self._gates[key] = self.boolean()
            self.within(number, inside, gate)
            self.within(number, outside, ~gate)
        return gate

    def _as_gate(self, number: Linear, inside: Sequence[Span], outside: Sequence[Span]) -> Literal | None:
        """For a sum of Booleans. Clauses propagate more than a linear constraint with a hole in its domain."""
        rising = [variable if weight > 0 else ~variable for variable, weight in number.weights.items()]
        low, high = self.span(number)
        for spans, flip in (inside, 0), (outside, -1):
            if spans in ([(low, low)], [(high, high)]):
                return self.all_of(rising if spans[0][0] == high else [~each for each in rising]) ^ flip
        if len(rising) > 2:
            return None
        steps = [(0, abs(weight)) for weight in number.weights.values()]
        rows = [any(a <= low + sum(row) <= b for a, b in inside) for row in product(*steps)]
        if rows in ([False, True, True, False], [True, False, False, True]):
            return self.differ(*rising) ^ -rows[0]
        signed = product(*[(~each, each) for each in rising])
        return self.any_of([self.all_of(row) for row, holds in zip(signed, rows, strict=True) if holds])

    def affine(self, number: Linear) -> Linear:
        """The number in terms of one variable at most, as most of CP-SAT's constraints need it."""
        span = self.span(number)
        if len(number.weights) < 2:
            return number
        if (key := (number.constant, frozenset(number.weights.items()))) not in self._named:
            self.equate(named := self.integer(span), number)
            self._named[key] = named
        return self._named[key]

    def function(self, kind: str, span: Span, arguments: Iterable[Linear]) -> Linear:
        """The result of `lin_max` or `int_prod`."""
        texts = [f"exprs{{{self.affine(each).text()}}}" for each in arguments]
        if (key := (kind, *texts)) not in self._named:
            result = self._named[key] = self.integer(span)
            self.post(kind, f"target{{{result.text()}}} {' '.join(texts)}")
        return self._named[key]
