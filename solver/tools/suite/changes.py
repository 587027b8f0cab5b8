"""How an answer differs from what was expected, in an author's words: `lost its solution`, `18 to 34 moves`."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import takewhile

from solver.base.errors import Place, PuzzleError, counted
from solver.queries.expectations import Difference, Trail, differences, spelled
from solver.tools.suite.jobs import Mismatch
from solver.tools.suite.recording import has_no_solution
from solver.values.base import Value, brief
from solver.values.boards import Board
from solver.values.records import Answer, Record, plain
from solver.values.rows import read_rows

_COUNTED = {
    "all_shortest": "best route",
    "solutions": "solution",
    "reachable": "state",
    "walks": "walk",
    "plays": "play",
}
_OF_THE_ROUTE = ("moves", "states", "final")  # these change with its cost


class Loss(StrEnum):
    """The changes that break a puzzle."""

    SOLUTION = "lost its solution"
    UNIQUENESS = "no longer unique"
    SOLVED = "no longer solved"
    LEGAL = "no longer legal"


def loss(value: Value, found: Sequence[Difference], searches: Sequence[Value]) -> Loss | None:
    """What the differences show that the puzzle has lost. A `value` query is judged by the `searches` that it uses."""
    was = {each.path[-1]: each.expected for each in found if each.path}
    if was.get("solved") is True:
        return Loss.SOLVED
    if was.get("legal") is True:
        return Loss.LEGAL
    if isinstance(value, Answer):
        if has_no_solution(value):
            return Loss.SOLUTION if was.keys() - {"proof"} else None
        only_one = was.get("count") == 1 or (isinstance(was.get("all"), tuple) and len(was["all"]) == 1)
        was_unique = was.get("unique") is True or (only_one and _has_several(value))
        return Loss.UNIQUENESS if was_unique else None
    if any(not each.actual and each.expected for each in found) and any(map(has_no_solution, searches)):
        return Loss.SOLUTION
    counts = [each.count for each in searches if _has_several(each)]
    was_unique = was.get("unique") is True or any(
        each.expected == 1 and (each.actual is False or each.actual in counts) for each in found if not each.path
    )
    return Loss.UNIQUENESS if counts and was_unique else None


def _has_several(answer: Value) -> bool:
    return isinstance(answer, Answer) and answer._question.query.traits.counts_solutions and answer.count > 1


def mismatches(
    name: str, value: Value, expected: Value, place_of: Callable[[Trail], Place], searches: Callable[[], list[Value]]
) -> list[Mismatch]:
    """Where the answer to the query `name` is not as expected. `searches` gives the answers that it builds on."""
    if not (found := list(differences(value, expected))):
        return []
    overall = loss(value, found, searches()) or _gain(value, found)
    of_fields = {each.path[0]: _field_change(value, each) for each in found if len(each.path) == 1}
    if cost_change := of_fields.get("cost"):
        of_fields |= dict.fromkeys(_OF_THE_ROUTE, cost_change)
    grids, listed = _Grids(name, value, expected), []
    for each in found:
        grid_change, picture = ("", "") if overall else grids.around(each.path)
        change = overall or (each.path and of_fields.get(each.path[0])) or grid_change
        sides = plain(each.expected), _as_json(each.actual)
        listed.append(Mismatch(place_of(each.path), each.where(name), *sides, each.describe(name), change, picture))
    return listed


def _as_json(value: Value) -> Value:
    try:
        return plain(value)
    except PuzzleError:  # JSON cannot hold it, which is no reason to hide that it is wrong
        return brief(value, 300)


def _gain(value: Value, found: Sequence[Difference]) -> str | None:
    if not (isinstance(value, Answer) and value._question.query.traits.seeks_solution) or has_no_solution(value):
        return None
    was = {each.path[0]: each.expected for each in found if len(each.path) == 1}
    if was.get("found") is False or was.get("cost", 0) is None or was.get("count") == 0:
        return "now has a solution"
    return "now unique" if was.get("unique") is False and value.unique else None


def _field_change(value: Value, difference: Difference) -> str:
    """The change to one field of a search's answer, or nothing if there are no better words than its two values."""
    (field,), old, new = difference
    if not isinstance(value, Answer) or type(old) is not type(new):
        return ""
    question = value._question
    if field in ("result", "winner"):
        return f"{field} {old} to {new}"
    if type(old) is not int or max(abs(old), abs(new)).bit_length() > 64:
        return ""
    costs_are_moves = all(move.cost is None for move in question.scope.rulebook.moves.values())
    if field in ("length", "steps") or (field == "cost" and costs_are_moves):
        return f"{old:,} to {counted(new, 'move')}"
    if field == "count" and (noun := _COUNTED.get(question.query.kind)) and "distinct" not in question.query.options:
        is_cut_short = "complete" in value._fields and not value.complete
        return f"{old:,} to {counted(new, noun)}" + (" or more" if is_cut_short else "")
    return f"{field} {old:,} to {new:,}"


class _Grids:
    """The grids in an answer that hold differences. Each is compared once, however many it holds."""

    def __init__(self, name: str, value: Value, expected: Value) -> None:
        self._name, self._value, self._expected = name, value, expected
        self._compared: dict[Trail, tuple[str, str] | None] = {}

    def around(self, path: Trail) -> tuple[str, str]:
        """The change and the picture of the grid that the path leads into. They are empty if there is none."""
        actual, expected = self._value, self._expected
        for depth in range(len(path) + 1):
            if (start := path[:depth]) not in self._compared:
                self._compared[start] = self._compare(start, actual, expected)
            if found := self._compared[start]:
                return found
            if depth < len(path):
                actual, expected = _part(actual, path[depth]), _part(expected, path[depth])
        return "", ""

    def _compare(self, path: Trail, actual: Value, expected: Value) -> tuple[str, str] | None:
        from solver.views.text.plain_grids import grid_signs, signs_of

        if (path and path[-1] in ("moves", "best_moves", "best_plays")) or (got := grid_signs(actual)) is None:
            return None
        if isinstance(actual, dict) and isinstance(expected, dict):
            by_cell = {spelled(key): item for key, item in expected.items()}
            wanted = grid_signs({key: by_cell.get(spelled(key), " ") for key in actual})
        elif isinstance(actual, Board) and isinstance(expected, tuple):
            are_rows = all(isinstance(row, str | int | tuple) for row in expected)
            wanted = signs_of(read_rows(expected)) if are_rows else None
        else:
            wanted = grid_signs(expected)
        return None if wanted is None else _compared(Difference(path, expected, actual).where(self._name), wanted, got)


def _part(value: Value, step: Value) -> Value:
    if isinstance(value, Record):
        return getattr(value, step)
    if isinstance(value, dict):
        return next(item for key, item in value.items() if spelled(key) == step)
    return value[step] if isinstance(value, tuple) and step < len(value) else None


def _compared(where: str, wanted: Sequence[Sequence[str]], got: Sequence[Sequence[str]]) -> tuple[str, str] | None:
    from solver.views.text.plain_grids import differing_cells, side_by_side

    if not (cells := differing_cells(wanted, got)):  # they differ in what signs do not show, as `1` and `'1'` do
        return None
    return f"{where} differs in {counted(len(cells), 'cell')}", side_by_side(wanted, got)


def output_grids(expected: str, output: str, line: int) -> str:
    """The grid of a judge's answer at a line that differs, beside that of the output. Empty if it is in no grid."""
    wanted, got = ([each.rstrip() for each in side.rstrip().split("\n")] for side in (expected, output))
    if line > len(wanted):
        return ""

    def is_row(other: str) -> bool:
        return len(other) == len(wanted[line - 1]) > 2

    first = line - len(list(takewhile(is_row, reversed(wanted[:line]))))
    end = line + len(list(takewhile(is_row, wanted[line:])))
    found = _compared("", wanted[first:end], got[first:end]) if end - first > 2 else None
    return found[1] if found else ""
