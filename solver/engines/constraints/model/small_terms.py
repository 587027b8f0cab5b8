"""Computing a small term for every assignment, which tells its type, its bounds and whether it can fail."""

from collections.abc import Hashable, Mapping, Sequence
from math import prod

from solver.base.limits import reserve, tick, ticking
from solver.engines.constraints.model.effort import spend
from solver.engines.constraints.model.tables import FAILED, Table, numbered
from solver.engines.constraints.model.terms import Extreme, Fixed, Not, Sum, Tabulated, Term, View, Within
from solver.values.base import Value

MOST_ROWS = 4096
_ROWS_A_STEP = 16  # of effort, for each part of a term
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
    reserve((64 + 8 * len(parts)) * rows, "the table of a constraint")
    examples = [[positions[0] for positions in part.table.positions.values()] for part in parts]
    spend(rows * term.cost // _ROWS_A_STEP)
    columns, repeats = {}, rows
    for part, positions in zip(parts, examples, strict=True):
        repeats //= len(positions)
        columns[part.variable] = [at for at in positions for _ in range(repeats)] * (rows // repeats // len(positions))
    values = _column(term, columns, rows)
    return Table(values if len(parts) > 1 else list(map(values.__getitem__, parts[0].table.values)))


def _column(term: Term, positions: Mapping[int, Sequence[int]], rows: int) -> list[Value]:
    """Its value in each row, given each variable's position there. Arithmetic is far quicker a column at a time."""
    tick()
    match term:
        case Fixed():
            return [term.constant] * rows
        case View():
            return list(map(term.table.values.__getitem__, positions[term.variable]))
        case Sum():
            found = [term.constant] * rows
            for weight, part in term.weighted:
                found = [a + weight * b for a, b in zip(found, _column(part, positions, rows), strict=True)]
            return found
        case Extreme():
            return list(map(term.choose, zip(*[_column(part, positions, rows) for part in term.parts], strict=True)))
        case Within(low=low, high=high):
            return [low <= number <= high for number in _column(term.parts[0], positions, rows)]
        case Not():
            return [each if each is FAILED else not each for each in _column(term.parts[0], positions, rows)]
    spend(rows * term.cost)
    if not term.variables:
        return [term.value({})] * rows
    assignments = zip(*[positions[variable] for variable in term.variables], strict=True)
    return [term.value(dict(zip(term.variables, row, strict=True))) for row in ticking(assignments)]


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
