"""A Lagrangian bound on a sum: each linear constraint is added to it at a price.

The least that a sum of parts can be ignores what the constraints make them cost, so a knapsack would count every
item as taken. At the right prices the bound is that of the linear programme. Any prices give a true bound, so
floats may choose them; the bound itself is in integers.
"""

from collections.abc import Sequence
from typing import NamedTuple

from solver.base.limits import tick
from solver.constraints.model.tables import Table
from solver.constraints.model.terms import Sum, Term, View, Within, span_of

_SCALE = 1 << 16
_STEPS = 200
_MOST_ENTRIES = 20_000
_LARGEST = 1 << 200


class _Linear(NamedTuple):
    constant: int
    columns: dict[int, list[int]]  # what each variable adds, for each position in its domain


def _linear(number: Term, sign: int, offset: int = 0) -> _Linear | None:
    if not isinstance(number, Sum) or max(map(abs, span_of(number))) > _LARGEST:
        return None
    columns = {}
    for weight, part in number.weighted:
        if not isinstance(part, View) or len(part.table.values) > _MOST_ENTRIES or part.variable in columns:
            return None
        columns[part.variable] = [sign * weight * value for value in part.table.values]
    return _Linear(sign * (number.constant - offset), columns)


def _rows(conditions: Sequence[Term]) -> list[_Linear]:
    """Sums that are at most 0 in every solution."""
    rows = []
    for condition in conditions:
        if isinstance(condition, Within):
            low, high = span_of(number := condition.parts[0])
            rows.append(_linear(number, 1, condition.high) if condition.high < high else None)
            rows.append(_linear(number, -1, condition.low) if condition.low > low else None)
    return [row for row in rows if row]


def _priced(cost: _Linear, scale: int, rows: Sequence[_Linear], prices: Sequence[int]) -> _Linear:
    constant, columns = 0, dict[int, list[int]]()
    for price, row in zip([scale, *prices], [cost, *rows], strict=True):
        constant += price * row.constant
        for variable, column in row.columns.items() if price else ():
            before = columns.get(variable) or [0] * len(column)
            columns[variable] = [old + price * new for old, new in zip(before, column, strict=True)]
    return _Linear(constant, columns)


def relaxed_bound(objective: Term, sign: int, conditions: Sequence[Term]) -> tuple[Sum, int] | None:
    """A sum and a scale, such that in every solution the sum is at most `scale * sign * objective`."""
    cost = _linear(objective, sign)
    rows = [row for row in _rows(conditions) if not row.columns.keys().isdisjoint(cost.columns)] if cost else []
    if not cost or not rows or sum(len(column) for row in rows for column in row.columns.values()) > _MOST_ENTRIES:
        return None
    low, high = span_of(objective)
    scale = _SCALE * max(abs(value) for row in rows for column in row.columns.values() for value in column)
    prices, best_prices, best = [0] * len(rows), None, None
    gain, stalls = (high - low) * scale / 4, 0  # how much each step aims to raise the bound
    for _ in range(_STEPS):  # subgradient ascent
        tick()
        priced = _priced(cost, scale, rows, prices)
        cheapest = {variable: column.index(min(column)) for variable, column in priced.columns.items()}
        bound = priced.constant + sum(priced.columns[variable][at] for variable, at in cheapest.items())
        if best is None or bound > best:
            best, best_prices, stalls = bound, prices, 0
        elif (stalls := stalls + 1) % 4 == 0:
            gain /= 2
        excess = [row.constant + sum(each[cheapest.get(v, 0)] for v, each in row.columns.items()) for row in rows]
        slopes = [over if over > 0 or price else 0 for over, price in zip(excess, prices, strict=True)]
        if not any(slopes):
            break
        step = gain / sum(slope * slope for slope in slopes)
        prices = [max(0, price + round(step * slope)) for price, slope in zip(prices, slopes, strict=True)]
    if not best_prices or not any(best_prices):
        return None
    priced = _priced(cost, scale, rows, best_prices)
    return Sum(priced.constant, [(1, View(v, Table(column))) for v, column in priced.columns.items()]), scale
