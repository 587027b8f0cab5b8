"""Arithmetic and logic on values that may be unknown, giving the plainest term with the same meaning.

A value here is a value of the language, FAILED, a term, or a list or dict that holds terms.
"""

import operator
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, repeat

from solver.base.limits import reserve, tick
from solver.core import operations
from solver.engines.constraints.model.small_terms import tabulated
from solver.engines.constraints.model.tables import FAILED, Table, identity
from solver.engines.constraints.model.terms import (
    Arithmetic,
    Call,
    Cases,
    Extreme,
    Fixed,
    Function,
    Junction,
    Not,
    Possible,
    Predicate,
    Sum,
    Tabulated,
    Term,
    View,
    Within,
    attempt,
    span_of,
    surely,
)
from solver.values.base import Dict, Value

_LARGEST_FACTOR = 1 << 4096  # beyond it a product might pass the language's limit on integers, and so fail


class Items(tuple[Value, ...]):
    """A list with some unknown items, none of which can fail."""

    __slots__ = ()


class Entries(Dict):
    """A dict with known keys and some unknown values, none of which can fail."""

    __slots__ = ()


UNKNOWN = (Term, Items, Entries)


def pack(*items: Value) -> Value:
    """The function that makes a list of its arguments."""
    return items


def _pack_entries(keys: Value, *values: Value) -> Value:
    return Dict(zip(keys, values, strict=True))


def term(value: Value) -> Term:
    """Any value as a term."""
    if isinstance(value, Items):
        return Call(pack, list(map(term, value)), safe=True)
    if isinstance(value, Entries):
        return Call(_pack_entries, [Fixed(tuple(value)), *map(term, value.values())], safe=True)
    return value if isinstance(value, Term) else Fixed(value)


def known(value: Value) -> Value:
    """The term's value if it has only one, and otherwise the term."""
    if isinstance(value, Fixed):
        return value.constant
    if isinstance(value, (View, Tabulated)) and value.table.is_constant:
        return value.table.values[0]
    return value


def is_safe(value: Value) -> bool:
    """Whether the value is known never to be an error."""
    return value.safe if isinstance(value, Term) else value is not FAILED


def computed(value: Value) -> Value:
    """The value as a table, if it is small enough; otherwise as it is."""
    return known(tabulated(term(value)) or value) if isinstance(value, UNKNOWN) else value


def single(value: Value) -> Value:
    """The value as a view, if it depends on one variable only; otherwise as it is."""
    is_single = isinstance(value, UNKNOWN) and type(value) is not View and len(term(value).variables) == 1
    return computed(value) if is_single else value


def settled(value: Value) -> Value:
    """The value, as a table if it may fail, since a table can show that it never does."""
    return value if is_safe(value) else computed(value)


def items(values: Iterable[Value]) -> Value:
    """A list of these values, any of which may be unknown."""
    found = tuple(values)
    if not all(map(is_safe, found)) and not all(map(is_safe, found := tuple(map(settled, found)))):
        return apply(pack, *found, safe=True)
    return Items(found) if any(isinstance(each, UNKNOWN) for each in found) else found


def apply(function: Function, *arguments: Value, safe: bool = False) -> Value:
    """Applies a function that needs all its arguments. `safe` says that it fails only where one of them does."""
    run = surely if safe else attempt
    unknown = [each for each in arguments if isinstance(each, UNKNOWN)]
    if not unknown or FAILED in arguments:
        return run(function, *arguments)
    first, *others = unknown
    if type(first) is View and all(type(each) is View and each.variable == first.variable for each in others):
        return _mapped(run, function, arguments, first)
    if not others and isinstance(first, Cases) and all(isinstance(b, View | Fixed) for _, b in first.cases):
        return in_each_case(
            first, lambda branch: apply(function, *[branch if a is first else a for a in arguments], safe=safe)
        )
    return Call(function, list(map(term, arguments)), safe=safe)


def _mapped(run: Function, function: Function, arguments: Sequence[Value], view: Value) -> Value:
    key = (function, *[each.table if isinstance(each, View) else identity(each) for each in arguments])
    if key not in view.table.derived:
        size = len(view.table.values)
        reserve(48 * size, "an expression's values over a domain")
        columns = [operations.each(a.table.values) if isinstance(a, View) else repeat(a) for a in arguments]
        # The arguments are kept because the key names some of them by address.
        cannot_fail = run is surely and all(map(is_safe, arguments))
        values = tuple(map(function if cannot_fail else partial(run, function), *columns))
        view.table.derived[key] = Table(values), arguments
    table = view.table.derived[key][0]
    return table.values[0] if table.is_constant else View(view.variable, table)


def test(function: Function, *arguments: Value, safe: bool = False) -> Value:
    """As `apply`, for a function whose value is true or false."""
    found = apply(function, *arguments, safe=safe)
    return Predicate(function, found.parts, safe=safe) if type(found) is Call else found


def in_each_case(value: Cases, function: Function) -> Value:
    """The same cases, with the function applied to each branch."""
    return cases([(condition, function(known(branch))) for condition, branch in value.cases])


def cases(choices: Iterable[tuple[Value, Value]]) -> Value:
    """The branch whose condition holds, from pairs of a condition and a branch."""
    possible = [(condition, branch) for condition, branch in choices if condition is not False]
    if possible[0][0] is True:
        return possible[0][1]
    found = Cases([term(condition) for condition, _ in possible], [term(branch) for _, branch in possible])
    return computed(found) if len(found.variables) == 1 else found


def when(condition: Value, then: Value, otherwise: Value) -> Value:
    """`then if condition else otherwise`."""
    condition = settled(condition)
    return FAILED if condition is FAILED else cases([(condition, then), (negation(condition), otherwise)])


def _is_true(value: Value) -> bool:
    return bool(operations.truth(value))


def truth(value: Value) -> Value:
    """The value as a condition."""
    if isinstance(value, Term) and value.as_condition is not None:
        return value.as_condition
    if is_boolean(value):
        return value
    if isinstance(value, Cases):
        return in_each_case(value, truth)
    if isinstance(value, Term) and value.span and not isinstance(value, View):
        return negation(within(value, 0, 0))
    return test(_is_true, value)


def is_boolean(value: Value) -> bool:
    return value.boolean if isinstance(value, Term) else type(value) is bool


def negation(condition: Value) -> Value:
    if isinstance(condition, Not):
        return condition.parts[0]
    if isinstance(condition, Junction):
        return junction(not condition.decisive, map(negation, map(known, condition.parts)))
    if isinstance(condition, Within):
        low, high = span_of(number := condition.parts[0])
        if condition.low == low:
            return within(number, condition.high + 1, high)
        if condition.high == high:
            return within(number, low, condition.low - 1)
    if isinstance(condition, Term) and not isinstance(condition, View):
        return Not(condition)
    return apply(operator.not_, condition, safe=True)


def junction(decisive: bool, conditions: Iterable[Value]) -> Value:
    """`or` if true is decisive, and otherwise `and`. It reads only as many conditions as it needs."""
    parts: list[Term] = []
    for condition in conditions:
        tick()
        if isinstance(condition, Junction) and condition.decisive is decisive:
            parts += condition.parts
        elif isinstance(condition, Term):
            parts.append(condition)
        elif condition is decisive and all(part.safe for part in parts):
            return decisive
        elif condition is decisive or condition is FAILED:
            parts.append(Fixed(condition))
        if parts and isinstance(parts[-1], Fixed):
            break
    if len(parts) > 1:
        return Junction(decisive, parts)
    return known(parts[0]) if parts else not decisive


def both(*conditions: Value) -> Value:
    return junction(False, conditions)


def either(*conditions: Value) -> Value:
    return junction(True, conditions)


def possible(condition: Value) -> Value:
    """A safe condition that is false exactly where this one is."""
    condition = known(condition)
    if is_safe(condition):
        return condition
    if condition is FAILED:
        return True
    if isinstance(condition, Junction) and condition.decisive:
        return junction(True, map(possible, condition.parts))
    if isinstance(condition, Junction) and all(part.safe for part in condition.parts[:-1]):
        return junction(False, map(possible, condition.parts))
    if isinstance(condition, Cases) and all(each.safe for each, _ in condition.cases):
        return in_each_case(condition, possible)
    return computed(Possible(condition))


def numbers(values: Iterable[Value]) -> list[Term] | None:
    """The values as terms with spans, if all are integers that cannot fail."""
    found = []
    for value in values:
        if isinstance(value, Items | Entries):
            return None
        number = term(value)
        if number.span is None and (number := term(computed(value))).span is None:
            return None
        found.append(number)
    return found


def _scaled(weight: int, number: int, offset: int) -> int:
    return weight * number + offset


def total(weighted: Iterable[tuple[int, Term]]) -> Value:
    """A sum of numbers. It has one part for all that is a function of the same single variable."""
    constant = 0
    by_variable: dict[int, Value] = {}
    others: dict[Term, int] = {}
    for factor, number in weighted:
        tick()
        if isinstance(number, Sum):
            constant += factor * number.constant
        for own, part in number.weighted if isinstance(number, Sum) else [(1, number)]:
            weight = factor * own
            if isinstance(part, Fixed):
                constant += weight * part.constant
            elif not isinstance(part, View):
                others[part] = others.get(part, 0) + weight
            elif weight == 1 and part.variable not in by_variable:
                by_variable[part.variable] = part
            else:
                by_variable[part.variable] = apply(_scaled, weight, part, by_variable.get(part.variable, 0), safe=True)
    constant += sum(each for each in by_variable.values() if isinstance(each, int))
    views = [(1, each) for each in by_variable.values() if isinstance(each, View)]
    rest = [(weight, part) for part, weight in others.items() if weight]
    if len(views) > 1 or rest:
        return Sum(constant, [*views, *rest])
    return apply(_scaled, 1, views[0][1], constant, safe=True) if views else constant


def product(left: Term, right: Term) -> Value | None:
    if max(map(abs, chain(span_of(left), span_of(right)))) > _LARGEST_FACTOR:
        return None
    for factor, other in ((left, right), (right, left)):
        if isinstance(factor, Fixed):
            return total([(int(factor.constant), other)])
    return Arithmetic(operator.mul, left, right)


def quotient(left: Term, right: Term) -> Value | None:
    low, high = span_of(right)
    return None if low <= 0 <= high else Arithmetic(operator.floordiv, left, right)


def remainder(left: Term, right: Term) -> Value | None:
    low, high = span_of(right)
    return Call(operator.mod, (left, right), span=(0, high - 1)) if low > 0 else None


def magnitude(number: Term) -> Term:
    found = Extreme(max, [term(total([(sign, number)])) for sign in (1, -1)])
    found.span = max(0, span_of(found)[0]), span_of(found)[1]
    return found


def _is_within(number: int, low: int, high: int) -> bool:
    return low <= number <= high


def within(value: Value, low: int | None, high: int | None) -> Value:
    """Whether a number is within limits, of which one may be open."""
    least, greatest = span_of(term(value))
    low, high = least if low is None else max(low, least), greatest if high is None else min(high, greatest)
    if low > high or (low, high) == (least, greatest):
        return low <= high
    return apply(_is_within, value, low, high, safe=True) if isinstance(value, View) else Within(value, low, high)
