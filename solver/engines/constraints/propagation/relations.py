"""Propagation by tables. A set of rows is an integer, so a whole column is filtered in a few operations."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from solver.engines.constraints.model.tables import Span
from solver.engines.constraints.model.terms import Member, Tabulated, View
from solver.engines.constraints.propagation.bounds import Bounded, ConditionBounds
from solver.engines.constraints.propagation.domains import Changed, Domains, Levels, Memo, image, keep


class Column(NamedTuple):
    variable: int
    pairs: Sequence[tuple[int, int]]  # positions in the domain, and the rows that go with them
    rows: Memo[int]


def _column(view: View, rows: Sequence[int]) -> Column:
    pairs = list(zip(view.table.masks.values(), rows, strict=True))
    return Column(view.variable, pairs, image(pairs, max(len(view.table.values), max(rows).bit_length() // 64)))


def _open_rows(columns: Sequence[Column], domains: Domains, rows: int) -> int:
    for variable, _, fitting in columns:
        rows &= fitting[domains[variable]]
    return rows


def _keep_rows(columns: Sequence[Column], domains: Domains, changed: Changed, rows: int) -> bool:
    if not rows:
        return False
    for variable, pairs, _ in columns:
        if (domain := domains[variable]) & domain - 1:
            lost = 0
            for positions, own in pairs:
                if positions & domain and not own & rows:
                    lost |= positions
            if lost and not keep(domains, changed, variable, ~lost):
                return False
    return True


class Lookup(Bounded):
    """The bounds of a number that has a table."""

    def __init__(self, term: Tabulated) -> None:
        super().__init__(term)
        self.levels, self.columns = Levels.of(term.table), []
        self.everything = (1 << (period := prod(term.sizes))) - 1
        for part, size in zip(term.parts, term.sizes, strict=True):
            if (key := ("column", part.table, period, size)) not in term.table.derived:
                stride, repeats = period // size, self.everything // ((1 << period) - 1)
                rows = [((1 << stride) - 1 << number * stride) * repeats for number in range(size)]
                term.table.derived[key] = _column(part, rows)
            self.columns.append(term.table.derived[key]._replace(variable=part.variable))
            period //= size

    def span(self, domains: Domains) -> Span:
        return self.levels.ends[_open_rows(self.columns, domains, self.everything)]

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        rows = _open_rows(self.columns, domains, self.everything)
        allowed = rows & self.levels.between(low, high)
        return allowed == rows or _keep_rows(self.columns, domains, changed, allowed)


class InRows(ConditionBounds):
    """`(a, b) in pairs`, or `''.join(letters) in words`."""

    def __init__(self, term: Member) -> None:
        super().__init__(term)
        self.rows, self.columns = -1, []
        for part, column in zip(term.parts, term.listing.columns, strict=True):
            if not isinstance(part, View):
                self.rows &= column.masks.get(part.value({}), 0)
                continue
            if (key := ("column", part.table)) not in column.derived:
                column.derived[key] = _column(part, [column.masks.get(value, 0) for value in part.table.masks])
            self.columns.append(column.derived[key]._replace(variable=part.variable))

    def span(self, domains: Domains) -> Span:
        return super().span(domains) if _open_rows(self.columns, domains, self.rows) else (0, 0)

    def hold(self, domains: Domains, changed: Changed) -> bool:
        return _keep_rows(self.columns, domains, changed, _open_rows(self.columns, domains, self.rows))

    def deny(self, domains: Domains, changed: Changed) -> bool:
        return not _open_rows(self.columns, domains, self.rows) or super().deny(domains, changed)


class Arc:
    """A condition on two variables that must hold: each keeps the values that have a partner in the other."""

    def __init__(self, term: Tabulated) -> None:
        self.first, self.second = term.variables
        left, right = (part.table for part in term.parts)
        if (key := ("arc", left, right)) not in term.table.derived:
            lefts, rights = list(left.masks.values()), list(right.masks.values())
            forth, back = [0] * len(lefts), [0] * len(rights)
            for row, holds in enumerate(term.table.values):
                if holds:
                    a, b = divmod(row, len(rights))
                    forth[a] |= rights[b]
                    back[b] |= lefts[a]
            term.table.derived[key] = (
                image(list(zip(lefts, forth, strict=True)), len(left.values)),
                image(list(zip(rights, back, strict=True)), len(right.values)),
            )
        self.forth, self.back = term.table.derived[key]

    def hold(self, domains: Domains, changed: Changed) -> bool:
        first, second = domains[self.first], domains[self.second]
        if (new := second & self.forth[first]) != second:
            if not new:
                return False
            domains[self.second] = new
            changed.append(self.second)
        if (new := first & self.back[new]) != first:
            domains[self.first] = new
            changed.append(self.first)
        return True
