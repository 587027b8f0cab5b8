"""A CP-SAT model as lines of its text format, with gates that fold constants and are made only once.

A literal is as CP-SAT has it: a variable's number, or `~number` for its negation. Every gate is defined both ways
round, so that its inputs fix it and no solution is listed twice.

CP-SAT 9.15 wraps some sums of coefficients at 32 bits, and then gives wrong answers (google/or-tools issue 5293). So it
never sees a large number: one is written in digits, and a large sum is compared digit by digit, with carries.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from solver.base.limits import tick
from solver.engines.constraints.model.tables import Span

Literal: TypeAlias = int
TRUE: Literal = 0
FALSE: Literal = ~TRUE
LARGEST = 1 << 24  # value of one variable
_LARGEST_SUM = 1 << 26  # of the sizes of all the terms in one constraint
_LARGEST_IN_DIGITS = 1 << 256
_BASE = 1 << 10  # the product of two digits fits one variable


class CannotEncode(Exception):
    """CP-SAT has no good form for a term."""


class Linear(NamedTuple):
    """A constant, plus variables with their weights."""

    constant: int
    weights: dict[int, int]

    def text(self) -> str:
        return f"vars:{list(self.weights)} coeffs:{list(self.weights.values())} offset:{self.constant}"


def fixed(number: int) -> Linear:
    return Linear(int(number), {})


def signed(literal: Literal, is_positive: bool) -> Literal:
    """The literal, or else its negation."""
    return literal if is_positive else ~literal


def indicator(literal: Literal) -> Linear:
    """1 if it is true, and 0 if not."""
    if literal in (TRUE, FALSE):
        return fixed(literal == TRUE)
    return Linear(0, {literal: 1}) if literal >= 0 else Linear(1, {~literal: -1})


def total(weighted: Iterable[tuple[int, Linear]], constant: int = 0) -> Linear:
    """A weighted sum of linear expressions."""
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
        self._digits: dict[int, Linear] = {}

    def boolean(self) -> Literal:
        self.lines.append("variables{domain:[0,1]}")
        self.spans.append((0, 1))
        return len(self.spans) - 1

    def integer(self, *spans: Span) -> Linear:
        """A new number in one of some ascending spans. Unless they are wider than `LARGEST`, it is one variable."""
        low, high = int(spans[0][0]), int(spans[-1][1])
        if low == high:
            return fixed(low)
        if high - low > LARGEST:
            self.within(number := total([(1, self.in_digits(high - low))], low), spans)
            return number
        offset = low if max(-low, high) > LARGEST else 0
        self.lines.append(f"variables{{domain:{[int(end) - offset for span in spans for end in span]}}}")
        self.spans.append((low - offset, high - offset))
        return Linear(offset, {len(self.spans) - 1: 1})

    def in_digits(self, most: int) -> Linear:
        """A new number from 0 to at least `most`, with a variable for each digit, the lowest first."""
        if most > _LARGEST_IN_DIGITS:
            raise CannotEncode
        digits, unit = [], 1
        while unit <= most:
            digits.append((unit, self.integer((0, min(most // unit, _BASE - 1)))))
            unit *= _BASE
        return total(digits)

    def _size(self, variable: int) -> int:
        return max(map(abs, self.spans[variable]))

    def is_large(self, number: Linear) -> bool:
        """Whether CP-SAT must not be given its terms as they are."""
        return sum(abs(weight) * self._size(variable) for variable, weight in number.weights.items()) > _LARGEST_SUM

    def _over_digits(self, number: Linear) -> Linear:
        """The same number, with no variable larger than a digit."""
        for variable in number.weights:
            if variable not in self._digits:
                (low, high), whole = self.spans[variable], Linear(0, {variable: 1})
                self._digits[variable] = whole
                if self._size(variable) >= _BASE:
                    self._digits[variable] = total([(1, self.in_digits(high - low))], low)
                    self.equate(self._digits[variable], whole)
        return total([(weight, self._digits[each]) for each, weight in number.weights.items()], number.constant)

    def _divided_down(self, number: Linear) -> tuple[Linear, list[Linear]]:
        """Divides a number by the base, rounding down, until its weights are small. Gives it, and the remainders."""
        number, remainders = self._over_digits(number), []
        while self.is_large(number):
            base = min(_BASE, _LARGEST_SUM // (4 + 4 * sum(map(self._size, number.weights))))
            if base < 2:
                raise CannotEncode
            # Weights keep their signs, so that a digit stands in only one of these sums.
            parts = {
                each: weight // base if weight > 0 else -(-weight // base) for each, weight in number.weights.items()
            }
            high = total([(1, Linear(number.constant // base, parts))])
            low = total([(1, number), (-base, high)])
            least, greatest = self.span(low)
            carry = self.integer((least // base, greatest // base))
            remainders.append(total([(1, low), (-base, carry)]))
            self.within(remainders[-1], [(0, base - 1)])
            number = total([(1, high), (1, carry)])
        return number, remainders

    def _is_not_negative(self, number: Linear) -> Literal:
        if self.span(number)[0] >= 0:
            return TRUE
        leading, _ = self._divided_down(number)
        return self.is_within(leading, [(0, self.span(leading)[1])])

    def _is_zero(self, number: Linear) -> Literal:
        leading, remainders = self._divided_down(number)
        return self.all_of([self.is_within(each, [(0, 0)]) for each in (leading, *remainders)])

    def _is_large_between(self, number: Linear, low: int, high: int) -> Literal:
        excess = total([(1, number)], -low)
        if low == high:
            return self._is_zero(excess)
        return self.all_of([self._is_not_negative(excess), self._is_not_negative(total([(-1, number)], high))])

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

    def count_within(self, literals: Sequence[Literal], low: int, high: int) -> None:
        """Requires from `low` to `high` of the literals to be true."""
        if high == 1 and low in (0, 1):
            self._one("exactly_one" if low else "at_most_one", literals)
        else:
            self.within(total((1, indicator(each)) for each in literals), [(low, high)])

    def _one(self, kind: str, literals: Iterable[Literal]) -> None:
        found = [each for each in literals if each != FALSE]
        if TRUE in found or len({max(each, ~each) for each in found}) < len(found):
            self.within(total((1, indicator(each)) for each in found), [(1 if kind == "exactly_one" else 0, 1)])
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
        """A literal for `a xor b`."""
        have_same_sign = (a < 0) == (b < 0)
        a, b = sorted((max(a, ~a), max(b, ~b)))
        if a in (TRUE, b):
            return signed(FALSE if a == b else ~b, have_same_sign)
        if (gate := self._gates.get((a, b))) is None:
            gate = self._gates[a, b] = self.boolean()
            for clause in (~gate, a, b), (~gate, ~a, ~b), (gate, ~a, b), (gate, a, ~b):
                self.clause(*clause)
        return signed(gate, have_same_sign)

    def span(self, number: Linear) -> Span:
        low = high = number.constant
        for variable, weight in number.weights.items():
            least, greatest = self.spans[variable] if weight > 0 else self.spans[variable][::-1]
            low, high = low + weight * least, high + weight * greatest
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
        elif outside and self.is_large(number):
            self.clause(self.is_within(number, inside), *[~each for each in when])
        elif outside and FALSE not in when:
            domain = [end - number.constant for span in inside for end in span]
            body = f"vars:{list(number.weights)} coeffs:{list(number.weights.values())} domain:{domain}"
            self.post("linear", body, [each for each in when if each != TRUE])

    def equate(self, a: Linear, b: Linear, *when: Literal) -> None:
        self.within(difference(a, b), [(0, 0)], *when)

    def outside(self, number: Linear, spans: Sequence[Span], *when: Literal) -> None:
        self.within(number, self._sides(number, spans)[1], *when)

    def is_within(self, number: Linear, spans: Sequence[Span]) -> Literal:
        """A literal for whether a number is in one of some ascending spans."""
        inside, outside = self._sides(number, spans)
        if not inside or not outside:
            return TRUE if inside else FALSE
        is_count = all(self.spans[variable] == (0, 1) for variable in number.weights)
        if is_count and (gate := self._as_gate(number, inside, outside)) is not None:
            return gate
        key = (number.constant, frozenset(number.weights.items()), *inside)
        if key not in self._gates and self.is_large(number):
            self._gates[key] = self.any_of([self._is_large_between(number, *each) for each in inside])
        if (gate := self._gates.get(key)) is None:
            gate = self._gates[key] = self.boolean()
            self.within(number, inside, gate)
            self.within(number, outside, ~gate)
        return gate

    def _as_gate(self, number: Linear, inside: Sequence[Span], outside: Sequence[Span]) -> Literal | None:
        """`is_within` as a gate, for a sum of Booleans: clauses propagate more than a linear constraint with holes."""
        rising = [variable if weight > 0 else ~variable for variable, weight in number.weights.items()]
        low, high = self.span(number)
        for spans, is_inside in (inside, True), (outside, False):
            if spans in ([(low, low)], [(high, high)]):
                return signed(self.all_of(rising if spans[0][0] == high else [~each for each in rising]), is_inside)
        if len(rising) > 2:
            return None
        steps = [(0, abs(weight)) for weight in number.weights.values()]
        rows = [any(a <= low + sum(row) <= b for a, b in inside) for row in product(*steps)]
        if rows in ([False, True, True, False], [True, False, False, True]):
            return signed(self.differ(*rising), not rows[0])
        assignments = product(*[(~each, each) for each in rising])
        return self.any_of([self.all_of(row) for row, holds in zip(assignments, rows, strict=True) if holds])

    def _fits(self, span: Span) -> bool:
        return max(map(abs, span)) <= LARGEST

    def named(self, number: Linear) -> Linear:
        """The number in terms of as few variables as its size allows."""
        if len(number.weights) < 2:
            return number
        if (key := (number.constant, frozenset(number.weights.items()))) not in self._named:
            self.equate(named := self.integer(self.span(number)), number)
            self._named[key] = named
        return self._named[key]

    def affine(self, number: Linear) -> Linear:
        """The number in terms of one variable at most, as most of CP-SAT's constraints need it."""
        if not self._fits(self.span(number)):
            raise CannotEncode
        return self.named(number)

    def _function(self, kind: str, span: Span, arguments: Iterable[Linear]) -> Linear:
        texts = [f"exprs{{{self.affine(each).text()}}}" for each in arguments]
        if (key := (kind, *texts)) not in self._named:
            result = self._named[key] = self.integer(span)
            self.post(kind, f"target{{{result.text()}}} {' '.join(texts)}")
        return self._named[key]

    def greatest(self, span: Span, numbers: Sequence[Linear]) -> Linear:
        """The greatest of the numbers, which is known to lie in the span."""
        if all(self._fits(self.span(each)) for each in numbers):
            return self._function("lin_max", span, numbers)
        result = self.integer(span)
        gaps = [difference(result, each) for each in numbers]
        for gap in gaps:
            self.clause(self._is_not_negative(gap))
        self.clause(*map(self._is_zero, gaps))
        return result

    def times(self, a: Linear, b: Linear) -> Linear:
        """Large numbers are multiplied digit by digit."""
        corners = [x * y for x in self.span(a) for y in self.span(b)]
        if all(map(self._fits, (span := (min(corners), max(corners)), self.span(a), self.span(b)))):
            return self._function("int_prod", span, [a, b])
        a, b = self._over_digits(self.named(a)), self._over_digits(self.named(b))
        products = [
            (u * v, self.times(Linear(0, {x: 1}), Linear(0, {y: 1})))
            for x, u in a.weights.items()
            for y, v in b.weights.items()
        ]
        return total([*products, (a.constant, b), (b.constant, a)], -a.constant * b.constant)
