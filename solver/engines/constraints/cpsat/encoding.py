"""Terms as CP-SAT's literals and numbers.

Any term can be asked for as its `choices`; a safe condition also as a `literal`, and one with a span as a `number`.
A condition or number that has no good form is a guess: CP-SAT may give it any value, and the search checks it.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, product
from math import prod

from solver.base.limits import reserve, tick, ticking
from solver.engines.constraints.cpsat import diagrams
from solver.engines.constraints.cpsat.diagrams import literals_of, merged
from solver.engines.constraints.cpsat.formula import (
    FALSE,
    TRUE,
    CannotEncode,
    Formula,
    Linear,
    Literal,
    difference,
    fixed,
    indicator,
    total,
)
from solver.engines.constraints.cpsat.variables import FEW, Choices, Variables, number_of
from solver.engines.constraints.model import algebra, small_terms, terms
from solver.engines.constraints.model.pieces import Overlap
from solver.engines.constraints.model.runs import HasRuns
from solver.engines.constraints.model.tables import FAILED, Table
from solver.engines.constraints.model.terms import Fixed, Term, View, span_of
from solver.engines.constraints.packing.like_pieces import Group
from solver.values.base import Value

_MOST_PAIRED = 60  # numbers that a condition inside another says are all different


class Encoder:
    def __init__(self, domains: Sequence[Table], groups: Sequence[Group]) -> None:
        self.formula = Formula()
        self.variables = Variables(self.formula, domains, groups)
        self.guesses: list[tuple[Term, Choices | Linear]] = []
        # For the terms that another module knows, by class: a literal or a number, or None if it has neither.
        self.special: Callable[[Term], Literal | Linear | None] = lambda _: None
        self._literals: dict[Term, Literal] = {}
        self._numbers: dict[Term, Linear] = {}
        self._choices: dict[Term, Choices | None] = {}

    def literal(self, condition: Term) -> Literal:
        if type(condition) is View:
            return self.variables.is_true(condition)
        if condition not in self._literals:
            try:
                self._literals[condition] = self._literal(condition)
            except (CannotEncode, RecursionError):
                self._literals[condition] = self._is(self._table_or_guess(condition), True)
        return self._literals[condition]

    def number(self, term: Term) -> Linear:
        """The term as a linear expression. Raises `CannotEncode` if it is too large for CP-SAT."""
        if type(term) is View:
            return self.variables.number(term)
        if term not in self._numbers:
            try:
                found = indicator(self.literal(term)) if term.boolean else self._number(term)
            except (CannotEncode, RecursionError):
                if table := self.tabulated(term):
                    found = number_of(self.formula, self.choices(table))
                else:
                    self.guesses.append((term, found := self.formula.integer(span_of(term))))
            self._numbers[term] = found
        return self._numbers[term]

    def choices(self, term: Term) -> Choices:
        """A literal for each value of the term. Raises `CannotEncode` if they are too many, or not known."""
        if type(term) is View:
            return self.variables.choices(term)
        if term not in self._choices:
            try:
                self._choices[term] = self._choices_of(term)
            except (CannotEncode, RecursionError):
                self._choices[term] = None
                self._choices[term] = self._table_or_guess(term)
        if (found := self._choices[term]) is None:
            raise CannotEncode
        return found

    def operands(self, parts: Sequence[Term], is_any: bool) -> list[Literal]:
        """Literals whose `any`, or else whose `all`, is that of the conditions."""
        found = []
        for part in parts:
            if type(part) is View and (piece := self.variables.pieces.get(part.variable)):
                found += piece.operands(part, is_any)
            else:
                found.append(self.literal(part))
        return found

    def _addend(self, part: Term) -> Linear:
        if type(part) is View and (pieces := self.variables.shared.get(part.variable)):
            return pieces.addend(part)
        return self.number(part)

    def tabulated(self, term: Term, most_rows: int | None = None) -> View | terms.Tabulated | None:
        """The term's table, if it is small and reads no like pieces, which have no values of their own."""
        return (
            small_terms.tabulated(term, most_rows) if self.variables.shared.keys().isdisjoint(term.variables) else None
        )

    def _table_or_guess(self, term: Term) -> Choices:
        if (table := self.tabulated(term)) and table is not term:
            return self.choices(table)
        if not term.boolean:
            raise CannotEncode
        holds, fails = self.formula.boolean(), FALSE if term.safe else self.formula.boolean()
        self.formula.clause(~holds, ~fails)
        guess = [(True, holds), (False, self.formula.all_of([~holds, ~fails]))]
        if not term.safe:
            guess.append((FAILED, fails))
        self.guesses.append((term, guess))
        return guess

    def _is(self, choices: Choices, wanted: Value) -> Literal:
        return self.formula.any_of([literal for value, literal in choices if value is wanted])

    def _literal(self, term: Term) -> Literal:
        tick()
        formula = self.formula
        match term:
            case Fixed():
                return TRUE if term.constant else FALSE
            case terms.Memoised():
                return self.literal(term.parts[0])
            case terms.Not():
                return ~self.literal(term.parts[0])
            case terms.Possible():
                return ~self._is(self.choices(term.parts[0]), False)
            case terms.Junction():
                literals = self.operands(term.parts, term.decisive)
                return formula.any_of(literals) if term.decisive else formula.all_of(literals)
            case terms.Cases():
                return formula.any_of([formula.all_of(list(map(self.literal, case))) for case in term.cases])
            case terms.AllDifferent():
                return self._are_different(term.parts)
            case terms.Member():
                return diagrams.is_listed(formula, list(map(self.choices, term.parts)), term.listing.rows)
            case HasRuns():
                return self._has_runs(term)
            case Overlap():
                return self.literal(algebra.term(algebra.either(*term.by_member().values())))
            case terms.Predicate(function=operator.eq):
                return self._are_equal(*map(self.choices, term.parts))
        if isinstance(found := self.special(term), int):
            return found
        if isinstance(term, terms.Within):
            return formula.is_within(self.number(term.parts[0]), [(term.low, term.high)])
        return self._is(self._looked_up(term), True)

    def _are_equal(self, left: Choices, right: Choices) -> Literal:
        ours, theirs = self.by_value([left]), self.by_value([right])
        pairs = [(self.formula.any_of(ours[v]), self.formula.any_of(theirs[v])) for v in ours if v in theirs]
        found = self.formula.any_of([self.formula.all_of(pair) for pair in pairs])
        for a, b in pairs:
            self.formula.clause(~found, ~a, b)
            self.formula.clause(~found, a, ~b)
        return found

    @staticmethod
    def by_value(columns: Sequence[Choices]) -> dict[Value, list[Literal]]:
        """The literals for each value, as `==` tells values apart."""
        found: dict[Value, list[Literal]] = {}
        for column in ticking(columns):
            for value, literal in column:
                found.setdefault(value, []).append(literal)
        return found

    def are_wide_numbers(self, parts: Sequence[Term]) -> bool:
        """Whether they are better compared as numbers than value by value."""
        if not all(part.span for part in parts):
            return False
        sizes = [p.table.variety if isinstance(p, View) else span_of(p)[1] - span_of(p)[0] for p in parts]
        return max(sizes, default=0) > max(FEW, 2 * len(parts))

    def _are_different(self, parts: Sequence[Term]) -> Literal:
        formula = self.formula
        if len(parts) <= _MOST_PAIRED and self.are_wide_numbers(parts):
            pairs = combinations(map(self.number, parts), 2)
            return formula.all_of([~formula.is_within(difference(a, b), [(0, 0)]) for a, b in pairs])
        takers = self.by_value(list(map(self.choices, parts))).values()
        return formula.all_of([formula.is_within(total((1, indicator(x)) for x in xs), [(0, 1)]) for xs in takers])

    def _has_runs(self, term: HasRuns) -> Literal:
        def step(state: int | None, depth: int, mark: int) -> int | None:
            after = None if state is None else term.steps.get((state, bool(mark)))
            return None if after is None or term.ends[0] - after >= len(term.marks) - depth else after

        columns = [(~mark, mark) for mark in map(self.literal, term.marks)]
        ends = diagrams.follow(self.formula, columns, 0, step)
        return self.formula.any_of([ends.get(state, FALSE) for state in term.ends])

    def _number(self, term: Term) -> Linear:
        tick()
        formula = self.formula
        match term:
            case Fixed():
                return fixed(term.constant)
            case terms.Memoised():
                return self.number(term.parts[0])
            case terms.Sum():
                return total([(weight, self._addend(part)) for weight, part in term.weighted], term.constant)
            case terms.Extreme():
                sign = 1 if term.choose is max else -1
                low, high = sorted(sign * end for end in span_of(term))
                parts = [total([(sign, self.number(part))]) for part in term.parts]
                return total([(sign, formula.greatest((low, high), parts))])
            case terms.Cases():
                return self._chosen(term)
            case terms.Arithmetic(function=operator.mul):
                return formula.times(*map(self.number, term.parts))
            case terms.Call(function=operator.floordiv | operator.mod):
                number, divisor = term.parts
                quotient, remainder = self._divided(self.number(number), self.number(divisor), span_of(divisor))
                return remainder if term.function is operator.mod else quotient
        if isinstance(found := self.special(term), Linear):
            return found
        return number_of(formula, self._looked_up(term))

    def _chosen(self, term: terms.Cases) -> Linear:
        cases = [(self.literal(condition), self.number(branch)) for condition, branch in term.cases]
        if not any(branch.weights for _, branch in cases):
            return total([(branch.constant, indicator(is_it)) for is_it, branch in cases])
        found = self.formula.integer(span_of(term))
        for is_it, branch in cases:
            self.formula.equate(found, branch, is_it)
        return found

    def _divided(self, number: Linear, divisor: Linear, divisors: tuple[int, int]) -> tuple[Linear, Linear]:
        """The quotient and the remainder, as Python has them: CP-SAT's own round towards zero."""
        formula, sign = self.formula, 1 if divisors[0] > 0 else -1
        corners = [a // b for a in formula.span(number) for b in divisors]
        quotient = formula.integer((min(corners), max(corners)))
        whole = formula.times(quotient, divisor) if divisor.weights else total([(divisor.constant, quotient)])
        left = formula.integer((0, most := max(map(abs, divisors)) - 1))
        parts, room = total([(1, whole), (sign, left)]), total([(sign, divisor), (-1, left)])
        formula.equate(number, parts)
        formula.within(room, [(1, most + 1)])
        return quotient, total([(sign, left)])

    def _choices_of(self, term: Term) -> Choices:
        tick()
        formula = self.formula
        match term:
            case Fixed():
                return [(term.constant, TRUE)]
            case _ if term.boolean and term.safe:
                return [(True, holds := self.literal(term)), (False, ~holds)]
            case terms.Memoised():
                return self.choices(term.parts[0])
            case terms.Not():
                return [(v if v is FAILED else not v, literal) for v, literal in self.choices(term.parts[0])]
            case terms.Junction():
                ends = [(part, Fixed(term.decisive)) for part in term.parts]
                return self._first_met(ends, term.decisive, not term.decisive)
            case terms.Cases() if all(condition.safe for condition, _ in term.cases):
                cases = [(self.literal(condition), self.choices(branch)) for condition, branch in term.cases]
                return merged(formula, [(v, formula.all_of([is_it, x])) for is_it, branch in cases for v, x in branch])
            case terms.Cases():
                return self._first_met(term.cases, True, FAILED)
            case terms.Extreme() if not term.is_integer:
                return self._looked_up(term)
            case terms.Sum() | terms.Extreme() | terms.Call() if term.span:
                low, high = term.span
                if high - low >= small_terms.MOST_ROWS:
                    raise CannotEncode
                number = formula.named(self.number(term))
                found = [(n, formula.is_within(number, [(n, n)])) for n in range(low, high + 1)]
                formula.exactly_one([literal for _, literal in found])
                return found
        return self._looked_up(term)

    def _first_met(self, cases: Sequence[tuple[Term, Term]], wanted: bool, otherwise: Value) -> Choices:
        """The branch of the first condition that is as wanted, unless one fails before it."""
        formula, reached, found = self.formula, TRUE, []
        for condition, branch in cases:
            outcomes = self.choices(condition)
            is_met = formula.all_of([reached, self._is(outcomes, wanted)])
            found += [(value, formula.all_of([is_met, literal])) for value, literal in self.choices(branch)]
            found.append((FAILED, formula.all_of([reached, self._is(outcomes, FAILED)])))
            reached = formula.all_of([reached, self._is(outcomes, not wanted)])
        return merged(formula, [*found, (otherwise, reached)])

    def _looked_up(self, term: Term) -> Choices:
        """The term's choices, from a table with a column for each part."""
        if isinstance(term, terms.Tabulated):
            return diagrams.look_up(self.formula, literals_of(map(self.choices, term.parts)), term.table.values)
        if not isinstance(term, terms.Call | terms.Extreme):
            raise CannotEncode
        # A list or text of several variables has as many values as they have, so their own table is the better.
        is_built = not all(part.span or part.boolean or len(part.variables) < 2 for part in term.parts)
        if is_built and (table := self.tabulated(term)):
            return self.choices(table)
        if prod(map(_fewest_values, term.parts)) > small_terms.MOST_ROWS:
            raise CannotEncode
        columns = list(map(self.choices, term.parts))
        if (rows := prod(map(len, columns))) > small_terms.MOST_ROWS:
            raise CannotEncode
        reserve(64 * rows, "the table of a constraint")
        run = partial(_extreme, term.choose) if isinstance(term, terms.Extreme) else term.applied
        values = [run(*row) for row in ticking(product(*[[value for value, _ in column] for column in columns]))]
        return diagrams.look_up(self.formula, literals_of(columns), values)


def _extreme(choose: terms.Function, *numbers: int) -> Value:
    return choose(numbers)


def _fewest_values(term: Term) -> int:
    """How many choices it has at least, which is known without making them."""
    return term.table.variety if isinstance(term, View) else 1
