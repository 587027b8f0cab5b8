"""Computing a small term for every assignment, which tells its type, its bounds and whether it can fail."""

from collections.abc import Hashable, Sequence
from copy import copy
from itertools import product
from math import prod

from solver.base.limits import reserve, ticking
from solver.constraints.model.effort import spend
from solver.constraints.model.tables import Table, numbered
from solver.constraints.model.terms import Call, Fixed, Not, Possible, Tabulated, Term, View

MOST_ROWS = 4096
_MOST_NODES = 500  # in a term whose table is kept for others of its shape


def tabulated(term: Term, most_rows: int | None = None) -> View | Tabulated | None:
    """The same term as a table, unless that would be too long.

    Values of a variable that the term cannot tell apart share a row, so `a[0] < b[2]` over any number of words
    has 26 * 26 rows.
    """
    if isinstance(term, View | Tabulated):
        return term
    most_rows = most_rows or MOST_ROWS
    if not 0 < len(term.variables) <= most_rows.bit_length():
        return None
    if len(term.variables) > 1 and prod({v.variable: v.table.variety for v in term.views}.values()) > most_rows:
        return None
    parts = _classes(term)
    rows = prod(_count(part.table) for part in parts)
    if rows > most_rows and len(parts) > 1:
        return None
    known, shape = parts[0].table.derived, _shape(term)
    if shape is not None and shape in known:
        table = known[shape][0]
    else:
        table = _table(term, parts, rows)
        known[shape] = table, term  # the term keeps alive the constants that its shape names by address
    return View(parts[0].variable, table) if len(parts) == 1 else Tabulated(parts, table)


def _count(classes: Table) -> int:
    return classes.span[1] + 1 if classes.span else 0


def _classes(term: Term) -> list[View]:
    tables: dict[int, dict[Table, None]] = {}
    for view in term.views:
        tables.setdefault(view.variable, {})[view.table] = None
    return [View(variable, _joint_classes(*read)) for variable, read in tables.items()]


def _joint_classes(first: Table, *others: Table) -> Table:
    if not others:
        return first.classes
    if (key := ("classes", *others)) not in first.derived:
        first.derived[key] = numbered(list(zip(*[table.classes.values for table in (first, *others)], strict=True)))
    found: Table = first.derived[key]
    return found


def _table(term: Term, parts: Sequence[View], rows: int) -> Table:
    reserve(64 * rows, "the table of a constraint")
    unknown = [part for part in term.parts if not isinstance(part, Fixed)]
    if rows > MOST_ROWS and len(parts) > 1 and len(unknown) == 1 and isinstance(term, Call | Possible | Not):
        # Terms such as `runs(line) == clue` then share the costly table of `runs(line)`.
        inner = tabulated(unknown[0], rows)
        assert inner
        outer = copy(term)
        outer.parts = tuple(part if isinstance(part, Fixed) else View(0, inner.table) for part in term.parts)
        return Table([outer.value(row) for row in zip(ticking(range(rows)))])
    spend(rows * term.cost)
    examples = [[positions[0] for positions in part.table.positions.values()] for part in parts]
    values = [term.value(dict(zip(term.variables, row, strict=True))) for row in ticking(product(*examples))]
    return Table(values if len(parts) > 1 else list(map(values.__getitem__, parts[0].table.values)))


def _shape(term: Term) -> Hashable | None:
    """Equal for terms that differ only in which variables they read."""
    shape: list[object] = []
    waiting = [term]
    for node in waiting:
        if isinstance(node, View):
            shape.append((node.table, term.variables.index(node.variable)))
        else:
            shape.append((type(node), node.key, len(node.parts)))
            waiting += node.parts
        if len(waiting) > _MOST_NODES:
            return None
    return tuple(shape)
