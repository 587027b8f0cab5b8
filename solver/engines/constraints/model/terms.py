"""What is left of an expression once all is computed that does not depend on the constraint variables.

Variables are numbered, and an assignment gives each a position in its domain. A term's value is exactly that of
the expression it came from, or FAILED where that would raise an error.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from solver.base.limits import tick
from solver.core.evaluator.evaluator import FAILURES
from solver.engines.constraints.model.tables import FAILED, Span, Table, identity, lazy
from solver.values.base import Value

Assignment: TypeAlias = Sequence[int] | Mapping[int, int]
Function: TypeAlias = Callable[..., Value]


def attempt(function: Function, *arguments: Value) -> Value:
    """An operation of the language: its value, or FAILED where the evaluator would report a mistake in the rules.

    The model has the evaluator confirm, and place, each failure that matters. Our own steps never run under this.
    """
    if FAILED in arguments:
        return FAILED
    try:
        return function(*arguments)
    except FAILURES:
        return FAILED


def surely(function: Function, *arguments: Value) -> Value:
    """A function that fails only where an argument does. Whatever it raises is our own bug, and so is not caught."""
    return FAILED if FAILED in arguments else function(*arguments)


class Term:
    """An expression on the variables. What is known of its values lets engines choose how to treat it."""

    parts: tuple["Term", ...] = ()
    key: Hashable = None  # with the class and the parts, all that the value depends on
    safe = True  # known never to be FAILED
    span: Span | None = None  # known only for a safe term whose values are integers or booleans
    boolean = False  # its values, unless FAILED, are true and false
    as_condition: Value = None  # a plainer term with the same truth, as `a and b` has

    def value(self, at: Assignment) -> Value:
        raise NotImplementedError

    @lazy
    def views(self) -> tuple["View", ...]:
        """Its leaves: all that it reads of the variables."""
        # Many terms about one graph share its list, which is long.
        lists = list({id(views): views for part in self.parts if (views := part.views)}.values())
        return lists[0] if len(lists) == 1 else tuple(dict.fromkeys(chain.from_iterable(lists)))

    @lazy
    def variables(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys([view.variable for view in self.views]))

    @lazy
    def cost(self) -> int:
        """About how many steps of effort its value takes."""
        return 1 + sum([part.cost for part in self.parts])

    @lazy
    def is_integer(self) -> bool:
        """Whether a number is never `true` or `false`."""
        match self:
            case View() | Tabulated():
                return self.table.types == {int}
            case Extreme() | Memoised():
                return all(part.is_integer for part in self.parts)
            case Cases():
                return all(branch.is_integer for _, branch in self.cases)
        return not self.boolean

    def _set_condition(self, parts: Sequence["Term"], safe: bool = True) -> None:
        self.parts, self.boolean = tuple(parts), True
        self.safe = safe and all(part.safe for part in parts)
        self.span = (0, 1) if self.safe else None


class Fixed(Term):
    def __init__(self, constant: Value) -> None:
        self.constant = constant
        self.key = identity(constant)
        self.safe = constant is not FAILED
        self.boolean = type(constant) is bool or constant is FAILED
        self.span = (constant, constant) if type(constant) in (int, bool) else None

    def value(self, at: Assignment) -> Value:
        return self.constant


class View(Term):
    """A function of one variable, such as `x`, `x + 1` or `word[2]`, computed for its whole domain."""

    def __init__(self, variable: int, table: Table) -> None:
        self.variable, self.table = variable, table
        self.safe, self.span, self.boolean = table.safe, table.span, table.boolean

    @lazy
    def variables(self) -> tuple[int, ...]:
        return (self.variable,)

    @lazy
    def views(self) -> tuple["View", ...]:
        return (self,)

    def value(self, at: Assignment) -> Value:
        return self.table.values[at[self.variable]]


class Tabulated(Term):
    """A function of a few variables, computed for each combination of the classes that its parts number."""

    parts: tuple[View, ...]

    def __init__(self, parts: Sequence[View], table: Table) -> None:
        self.parts, self.table, self.key = tuple(parts), table, table
        self.safe, self.span, self.boolean = table.safe, table.span, table.boolean
        self.sizes = [len(part.table.positions) for part in parts]

    def value(self, at: Assignment) -> Value:
        row = 0
        for part, size in zip(self.parts, self.sizes, strict=True):
            row = row * size + part.table.values[at[part.variable]]
        return self.table.values[row]


class Call(Term):
    """Any function of its parts. It may fail, unless it is made `safe` or with a `span`."""

    def __init__(
        self, function: Function, parts: Sequence[Term], *, safe: bool = False, span: Span | None = None
    ) -> None:
        self.function = self.key = function
        self.parts, self.span = tuple(parts), span
        self._run = surely if safe or span else attempt
        self.safe = self._run is surely and all(part.safe for part in parts)

    def value(self, at: Assignment) -> Value:
        tick()
        return self._run(self.function, *[part.value(at) for part in self.parts])

    def applied(self, *arguments: Value) -> Value:
        return self._run(self.function, *arguments)


class Predicate(Call):
    """A call whose value is true or false."""

    def __init__(self, function: Function, parts: Sequence[Term], *, safe: bool = False) -> None:
        self.function = self.key = function
        self._run = surely if safe else attempt
        self._set_condition(parts, safe)


class Arithmetic(Call):
    """A function of two numbers that is least and greatest at the ends of their spans: `*`, or a safe `//`."""

    def __init__(self, function: Function, left: Term, right: Term) -> None:
        corners = [function(a, b) for a in span_of(left) for b in span_of(right)]
        super().__init__(function, (left, right), span=(min(corners), max(corners)))


class Sum(Term):
    """A constant, plus numbers with their weights."""

    def __init__(self, constant: int, weighted: Sequence[tuple[int, Term]]) -> None:
        self.constant, self.weighted = constant, weighted
        self.parts = tuple([part for _, part in weighted])
        self.key = (constant, *[weight for weight, _ in weighted])
        least = greatest = constant
        for weight, part in weighted:
            low, high = span_of(part)
            least += weight * (low if weight > 0 else high)
            greatest += weight * (high if weight > 0 else low)
        self.span = least, greatest

    def value(self, at: Assignment) -> Value:
        return sum([weight * part.value(at) for weight, part in self.weighted], self.constant)


class Extreme(Term):
    """The `min` or `max` of some numbers."""

    def __init__(self, choose: Function, parts: Sequence[Term]) -> None:
        self.choose = self.key = choose
        self.parts = tuple(parts)
        self.span = choose(span_of(part)[0] for part in parts), choose(span_of(part)[1] for part in parts)

    def value(self, at: Assignment) -> Value:
        tick()
        return self.choose([part.value(at) for part in self.parts])


class Memoised(Term):
    """A running result of `accumulate` or `reduce`. It keeps its last value, as the next may read it often."""

    def __init__(self, result: Term) -> None:
        self.parts, self.safe, self.span, self.boolean = (result,), result.safe, result.span, result.boolean
        self.cost = 4 * len(self.variables)
        self._last: tuple[list[int] | None, Value] = None, None

    def value(self, at: Assignment) -> Value:
        if (positions := [at[variable] for variable in self.variables]) != self._last[0]:
            self._last = positions, self.parts[0].value(at)
        return self._last[1]


class Within(Term):
    """Whether a number is from `low` to `high`."""

    def __init__(self, number: Term, low: int, high: int) -> None:
        self.low, self.high = self.key = low, high
        self._set_condition([number])

    def value(self, at: Assignment) -> Value:
        return self.low <= self.parts[0].value(at) <= self.high


class Not(Term):
    def __init__(self, condition: Term) -> None:
        self._set_condition([condition])

    def value(self, at: Assignment) -> Value:
        found = self.parts[0].value(at)
        return found if found is FAILED else not found


class Possible(Term):
    """Whether a condition is true or fails: either way, it does not rule the assignment out."""

    span, boolean = (0, 1), True

    def __init__(self, condition: Term) -> None:
        self.parts = (condition,)

    def value(self, at: Assignment) -> Value:
        return self.parts[0].value(at) is not False


class Junction(Term):
    """Conditions read in order until one is `decisive`: false for `and`, true for `or`."""

    def __init__(self, decisive: bool, conditions: Sequence[Term]) -> None:
        self.decisive = self.key = decisive
        self._set_condition(conditions)

    def value(self, at: Assignment) -> Value:
        tick()
        for part in self.parts:
            if (found := part.value(at)) is self.decisive or found is FAILED:
                return found
        return not self.decisive


class Cases(Term):
    """The branch whose condition holds, as exactly one does: `a if c else b`, or `x[i]` with a variable `i`."""

    def __init__(self, conditions: Sequence[Term], branches: Sequence[Term]) -> None:
        self.cases = list(zip(conditions, branches, strict=True))
        self.parts = (*conditions, *branches)
        self.safe = all(part.safe for part in self.parts)
        self.boolean = all(branch.boolean for branch in branches)
        if self.safe and all(branch.span for branch in branches):
            self.span = min(span_of(each)[0] for each in branches), max(span_of(each)[1] for each in branches)

    def value(self, at: Assignment) -> Value:
        tick()
        for condition, branch in self.cases:
            if found := condition.value(at):
                return found if found is FAILED else branch.value(at)
        return FAILED


class AllDifferent(Term):
    def __init__(self, parts: Sequence[Term]) -> None:
        self._set_condition(parts)

    def value(self, at: Assignment) -> Value:
        found = {part.value(at) for part in self.parts}
        return FAILED if FAILED in found else len(found) == len(self.parts)


class Listing:
    """Rows of one length, by row and by column."""

    def __init__(self, rows: Sequence[Sequence[Value]]) -> None:
        self.rows = frozenset(map(tuple, rows))
        self.columns = [Table(column) for column in zip(*rows, strict=True)]


class Member(Term):
    """Whether safe views and constants, in order, make one of some rows."""

    def __init__(self, parts: Sequence[Term], listing: Listing) -> None:
        self.listing = self.key = listing
        self._set_condition(parts)

    def value(self, at: Assignment) -> Value:
        return tuple([part.value(at) for part in self.parts]) in self.listing.rows


def span_of(number: Term) -> Span:
    assert number.span is not None
    return number.span
