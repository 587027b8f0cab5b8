"""Propagation by spans. Each number or condition tells how low and high it can be, and can be held within limits.

A condition is a number, 0 or 1. Once its variables all have values, every one of these is exact.
"""

from collections.abc import Sequence

from solver.base.limits import tick
from solver.engines.constraints.model.effort import spend
from solver.engines.constraints.model.tables import Span, bitset, members
from solver.engines.constraints.model.terms import Arithmetic, Term, View, span_of
from solver.engines.constraints.propagation.domains import Changed, Domains, Levels, keep

_MOST_TRIED = 20_000  # values of a last open variable


class Bounded:
    """The bounds of a term. This base class can only compute it, so it acts when at most one variable is open."""

    def __init__(self, term: Term) -> None:
        self.term = term
        self.variables = term.variables
        self.low, self.high = span_of(term)

    def span(self, domains: Domains) -> Span:
        at = {}
        for variable in self.variables:
            if (domain := domains[variable]) & domain - 1:
                return self.low, self.high
            at[variable] = domain.bit_length() - 1
        value = self.term.value(at)
        return value, value

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        """Removes values that would put it outside the limits, and tells whether it can still be inside them."""
        return self.try_last(domains, changed, low, high)

    def try_last(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        """If one variable is open, tries each of its values. Tells whether the term can be inside the limits."""
        at, last = {}, None
        for variable in self.variables:
            if not (domain := domains[variable]) & domain - 1:
                at[variable] = domain.bit_length() - 1
            elif last is None and domain.bit_count() <= _MOST_TRIED:
                last = variable
            else:
                return True
        if last is None:
            return bool(low <= self.term.value(at) <= high)
        spend(self.term.cost * domains[last].bit_count())
        kept = []
        for position in members(domains[last]):
            tick()
            at[last] = position
            if low <= self.term.value(at) <= high:
                kept.append(position)
        return keep(domains, changed, last, bitset(kept))


class ConstantBounds(Bounded):
    def span(self, domains: Domains) -> Span:
        return self.low, self.high

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        return low <= self.low <= high


class OneVariable(Bounded):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.variable, self.levels = view.variable, Levels.of(view.table)
        self.ends = self.levels.ends

    def span(self, domains: Domains) -> Span:
        return self.ends[domains[self.variable]]

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        return keep(domains, changed, self.variable, self.levels.between(low, high))


class SumBounds(Bounded):
    def __init__(self, term: Term, constant: int, weighted: Sequence[tuple[int, Bounded]]) -> None:
        super().__init__(term)
        self.constant = constant
        self.others = [(weight, part) for weight, part in weighted if weight != 1 or not isinstance(part, OneVariable)]
        self.simple = [
            (part.variable, part.ends, part.levels)
            for weight, part in weighted
            if weight == 1 and isinstance(part, OneVariable)
        ]

    def _spans(self, domains: Domains) -> list[Span]:
        spans = [ends[domains[variable]] for variable, ends, _ in self.simple]
        for weight, part in self.others:
            low, high = part.span(domains)
            spans.append((weight * low, weight * high) if weight > 0 else (weight * high, weight * low))
        return spans

    def span(self, domains: Domains) -> Span:
        least = greatest = self.constant
        for low, high in self._spans(domains):
            least += low
            greatest += high
        return least, greatest

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        spans = self._spans(domains)
        rise, fall = high - self.constant, self.constant - low  # how far any one part may be from its own ends
        for least, greatest in spans:
            rise -= least
            fall += greatest
        if rise < 0 or fall < 0:
            return False
        room, simple = min(rise, fall), self.simple
        for index, (least, greatest) in enumerate(spans):
            if greatest - least > room:
                low, high = greatest - fall, least + rise
                if index < len(simple):
                    variable, _, levels = simple[index]
                    if not keep(domains, changed, variable, levels.between(low, high)):
                        return False
                    continue
                weight, part = self.others[index - len(simple)]
                if weight < 0:
                    weight, low, high = -weight, -high, -low
                if not part.narrow(domains, changed, -(-low // weight), high // weight):
                    return False
        return True


class Greatest(Bounded):
    """The bounds of a `max`, and so of an `or`."""

    def __init__(self, term: Term, parts: Sequence[Bounded]) -> None:
        super().__init__(term)
        self.parts = parts

    def span(self, domains: Domains) -> Span:
        least = greatest = self.low
        for part in self.parts:
            low, high = part.span(domains)
            if low >= self.high:
                return low, low
            least, greatest = low if low > least else least, high if high > greatest else greatest
        return least, greatest

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        if low > high or high < self.low:
            return False
        if high < self.high:
            for part in self.parts:
                if part.high > high and not part.narrow(domains, changed, part.low, high):
                    return False
        only = None
        if low > self.low:
            for part in self.parts:
                if part.span(domains)[1] >= low:
                    if only:
                        return True
                    only = part
        return low <= self.low or (only is not None and only.narrow(domains, changed, low, high))


class Least(Bounded):
    """The bounds of a `min`, and so of an `and`."""

    def __init__(self, term: Term, parts: Sequence[Bounded]) -> None:
        super().__init__(term)
        self.parts = parts

    def span(self, domains: Domains) -> Span:
        least = greatest = self.high
        for part in self.parts:
            low, high = part.span(domains)
            if high <= self.low:
                return high, high
            least, greatest = low if low < least else least, high if high < greatest else greatest
        return least, greatest

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        if low > high or low > self.high:
            return False
        if low > self.low:
            for part in self.parts:
                if part.low < low and not part.narrow(domains, changed, low, part.high):
                    return False
        only = None
        if high < self.high:
            for part in self.parts:
                if part.span(domains)[0] <= high:
                    if only:
                        return True
                    only = part
        return high >= self.high or (only is not None and only.narrow(domains, changed, low, high))


class ConditionBounds(Bounded):
    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        if low > min(high, 1) or high < 0:
            return False
        return self.hold(domains, changed) if low == 1 else high > 0 or self.deny(domains, changed)

    def hold(self, domains: Domains, changed: Changed) -> bool:
        return self.try_last(domains, changed, 1, 1)

    def deny(self, domains: Domains, changed: Changed) -> bool:
        return self.try_last(domains, changed, 0, 0)


class WithinBounds(ConditionBounds):
    def __init__(self, term: Term, number: Bounded, low: int, high: int) -> None:
        super().__init__(term)
        self.number, self.start, self.end = number, low, high

    def span(self, domains: Domains) -> Span:
        low, high = self.number.span(domains)
        if high < self.start or low > self.end:
            return 0, 0
        return int(self.start <= low and high <= self.end), 1

    def hold(self, domains: Domains, changed: Changed) -> bool:
        return self.number.narrow(domains, changed, self.start, self.end)

    def deny(self, domains: Domains, changed: Changed) -> bool:
        low, high = self.number.span(domains)
        if high < self.start or low > self.end:
            return True
        if low >= self.start:
            return high > self.end and self.number.narrow(domains, changed, self.end + 1, high)
        if high <= self.end:
            return self.number.narrow(domains, changed, low, self.start - 1)
        return self.try_last(domains, changed, 0, 0)


class NotBounds(Bounded):
    def __init__(self, term: Term, condition: Bounded) -> None:
        super().__init__(term)
        self.condition = condition

    def span(self, domains: Domains) -> Span:
        low, high = self.condition.span(domains)
        return 1 - high, 1 - low

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        return self.condition.narrow(domains, changed, 1 - high, 1 - low)


class ChoiceBounds(Bounded):
    def __init__(self, term: Term, cases: Sequence[tuple[Bounded, Bounded]]) -> None:
        super().__init__(term)
        self.cases = cases

    def span(self, domains: Domains) -> Span:
        spans = [branch.span(domains) for condition, branch in self.cases if condition.span(domains)[1]]
        return (min(spans)[0], max([high for _, high in spans])) if spans else (self.low, self.high)

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        open_cases = []
        for condition, branch in self.cases:
            if condition.span(domains)[1]:
                least, greatest = branch.span(domains)
                if least <= high and greatest >= low:
                    open_cases.append(branch)
                elif not condition.narrow(domains, changed, 0, 0):
                    return False
        return len(open_cases) > 1 or (bool(open_cases) and open_cases[0].narrow(domains, changed, low, high))


class ArithmeticBounds(Bounded):
    term: Arithmetic

    def __init__(self, term: Arithmetic, left: Bounded, right: Bounded) -> None:
        super().__init__(term)
        self.left, self.right = left, right

    def span(self, domains: Domains) -> Span:
        rights = self.right.span(domains)
        corners = [self.term.function(a, b) for a in self.left.span(domains) for b in rights]
        return min(corners), max(corners)

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        least, greatest = self.span(domains)
        if least > high or greatest < low:
            return False
        return (low <= least and greatest <= high) or self.try_last(domains, changed, low, high)
