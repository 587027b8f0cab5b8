"""Answers as text for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from textwrap import fill, indent

from solver.errors import PuzzleError
from solver.language.scope import Scope
from solver.values.base import Value, brief, is_pair, quoted, text
from solver.values.boards import Board
from solver.values.grids import Cell, Grid, sparse_grid
from solver.values.lattices import Pair
from solver.values.records import Answer, Later, Record

LARGEST_DRAWN = 100  # cells a side
_MOST_LISTED = 10
_ARROWS = dict(zip(("N", "NE", "E", "SE", "S", "SW", "W", "NW"), "↑↗→↘↓↙←↖", strict=True))


def draw(board: Board, marks: Mapping[Pair, str] | None = None) -> str:
    """The board with hexagons staggered, and with `marks` in place of its values."""
    grid, lattice = board.grid, board.grid.lattice
    if max(grid.width, grid.height) > LARGEST_DRAWN:
        return f"(a board of {grid.width} by {grid.height}, too large to draw)"
    shown = {c: (marks or {}).get(c) or ("." if board[c] is None else text(board[c])) for c in grid.cells}
    half = max(map(len, shown.values()), default=1) // 2 + 1
    spots = {}
    for cell, label in shown.items():
        q, r = lattice.to_axial(*cell)
        spot = (r, 2 * q) if lattice.is_square else (2 * r + q, 2 * q) if lattice.flat_top else (r, 2 * q + r)
        spots[spot] = label.rjust(2 * half - 1)
    left = min((x for _, x in spots), default=0)
    lines: dict[int, str] = {}
    for (y, x), label in sorted(spots.items()):
        lines[y] = lines.get(y, "").ljust((x - left) * half) + label
    return "\n".join(lines.get(y, "") for y in range(min(lines, default=0), max(lines, default=0) + 1))


def _board_under(scope: Scope, grid: Grid, first: Record) -> Board | None:
    values = list(first._items().values())
    for name in sorted(scope.rulebook.lets.keys() - scope.rulebook.varying.keys()):
        holder: Scope | None = scope
        while holder is not None and name not in holder:  # only what the search has computed already
            holder = holder._parent
        values.append(holder and holder[name])
    return next((value for value in values if isinstance(value, Board) and value.grid == grid), None)


def _route_picture(scope: Scope, states: Sequence[Record]) -> Iterator[str]:
    first, last = states[0]._items(), states[-1]._items()
    changing = [name for name in first if isinstance(first[name], Board) and isinstance(last[name], Board)]
    for name in changing:
        yield from (f"{name}, at the start:", indent(draw(first[name]), "  "))
        yield from (f"{name}, at the end:", indent(draw(last[name]), "  "))
    for name in () if changing else first:
        cells = [getattr(state, name) for state in states]
        if all(isinstance(cell, Cell) for cell in cells) and (board := _board_under(scope, cells[0].grid, states[0])):
            marks = {}
            for here, there in pairwise(cells):
                steps = (d.short for d in here.grid.lattice.steps if here + d == there)
                marks[here] = _ARROWS.get(next(steps, ""), "*")
            marks = {cell: mark for cell, mark in marks.items() if cell not in (cells[0], cells[-1])}
            yield draw(board, marks)


def _filled(family: Value) -> Board | None:
    """A dict from cells to values, as a board."""
    if not isinstance(family, dict) or not family or not all(map(is_pair, family)):
        return None
    first = next(iter(family))
    if not isinstance(first, Cell):
        return None
    grid = sparse_grid(first.grid.lattice, family)
    return Board(grid, tuple(family[cell] for cell in grid.cells))


def _value(name: str, value: Value) -> Iterator[str]:
    board = value if isinstance(value, Board) else _filled(value)
    if board is not None:
        yield from (f"{name}:", indent(draw(board), "  "))
    elif isinstance(value, Record) and any(isinstance(v, Board | dict) for v in value._items().values()):
        yield f"{name}:"
        yield from (indent(line, "  ") for field, item in value._items().items() for line in _value(field, item))
    elif isinstance(value, str) and "\n" in value:
        yield from (f"{name}:", indent(value.rstrip("\n"), "  "))
    else:
        yield f"{name}: {spelled(value)}"


def spelled(value: Value) -> str:
    """A value much as `expect` would spell it."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if type(value) is tuple:
        return "[" + ", ".join(map(spelled, value)) + "]"
    return text(value) if isinstance(value, str) else quoted(value)


def _headline(answer: Answer) -> str:
    fields = answer._fields
    if fields.get("found") is False:
        within = answer._question.option("within") if "within" in answer._question.query.options else None
        return "no solution" + ("" if within is None else f" within a cost of {within}")
    simple = {
        name: value
        for name, value in fields.items()
        if name != "found" and isinstance(value, int | None) and (name, value) != ("objective", None)
    }
    return ", ".join(f"{name} {spelled(value)}" for name, value in simple.items() if name != "final") or "found"


def _details(answer: Answer) -> Iterator[str]:
    fields = answer._fields
    if fields.get("moves"):
        separator = ", " if any(" " in label for label in answer.moves) else " "
        moves = separator.join(label.replace(" ", "\0") for label in answer.moves)
        yield fill(f"moves: {moves}", 100, subsequent_indent="  ", break_on_hyphens=False).replace("\0", " ")
        yield from _route_picture(answer._question.scope, answer.states)
    if fields.get("final") is not None:
        yield "final: " + ", ".join(f"{name} = {brief(value)}" for name, value in answer.final._items().items())
    if isinstance(fields.get("values"), Later):
        yield f"values: {brief(answer.values, 300)}"
    elif fields.get("values") is not None:
        yield from (line for name, value in answer.values._items().items() for line in _value(name, value))
    if fields.get("best_plays"):
        yield f"best plays: {', '.join(answer.best_plays[:_MOST_LISTED])}" + ", ..." * bool(
            answer.best_plays[_MOST_LISTED:]
        )
    if "complete" in fields and answer.count:
        yield from _value("first" if answer.count > 1 else "solution", answer.all[0])


def show_answer(name: str, answer: Value) -> str:
    if type(answer) is tuple and answer and all(isinstance(item, Answer) for item in answer):
        return "\n".join(show_answer(f"{name}[{index}]", item) for index, item in enumerate(answer))
    if not isinstance(answer, Answer):
        if callable(answer):
            raise PuzzleError("the answer is a function", mend="call it, with its arguments in parentheses")
        return "\n".join(_value(name, answer))
    return "\n".join([f"{name}: {_headline(answer)}", *(indent(part, "  ") for part in _details(answer))])
