"""Answers as text for a terminal."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from textwrap import fill, indent

from solver.base.errors import PuzzleError, PuzzleWarning, counted, describe
from solver.language.layers import Show
from solver.language.scope import Scope
from solver.values.base import Value, brief, is_pair, quoted, text
from solver.values.boards import Board
from solver.values.grids import Cell
from solver.values.lattices import Pair
from solver.values.records import Answer, Lazy, Record
from solver.views.scene import differences
from solver.views.scene.pieces import spelling, values_by_cell
from solver.views.scene.scenes import Panel, Scene, SceneBuilder, Values, own_board
from solver.views.text.outcomes import verdict
from solver.views.text.text_boards import ARROWS, draw, draw_over, draw_panel, is_too_large
from solver.views.text.text_marks import DIFFERS, printable

_MOST_SORTED = 10_000
_MOST_LISTED = 10
_WIDTH = 100


class _ForgivingSceneBuilder(SceneBuilder):
    """A mistake under `show` gets a warning, since it must not cost an answer that has been found."""

    def scene(self, state: Values) -> Scene:
        try:
            return super().scene(state)
        except PuzzleError as error:
            message = describe(f"warning: this cannot be drawn: {error.message}", error.place, error.mend)
            warnings.warn(PuzzleWarning(message), stacklevel=1)
            self.show, self.layered = Show(self.show.legend), frozenset()
            return super().scene(state)


def _route_picture(scope: Scope, states: Sequence[Record]) -> Iterator[str]:
    """One moving cell leaves a trail of arrows. Anything else is shown at the start and at the end."""
    values = [state._items() for state in states]
    builder = _ForgivingSceneBuilder(scope, values, compute=False)
    first, last = builder.scene(values[0]).panels, builder.scene(values[-1]).panels
    for before, after in zip(first, last, strict=False):
        moving = before.pieces + after.pieces
        is_state = before.name in scope.rulebook.varying
        if not is_state and len(moving) == 2 and all(p.form == "token" and not p.label for p in moving):
            yield _trail(builder, before, [builder.values(state).get(moving[0].name) for state in values])
        elif is_state or moving or before.filled or after.filled or before.marks != after.marks:
            name = f"{before.name}, " if is_state else ""
            start = next(draw_panel(builder, before))  # the key to the pieces is given once, at the end
            end = "\n".join(draw_panel(builder, after))
            yield from (f"{name}at the start:", indent(start, "  "), f"{name}at the end:", indent(end, "  "))


def _trail(builder: SceneBuilder, panel: Panel, cells: Sequence[Value]) -> str:
    if is_too_large(panel.board):
        return draw(panel.board)
    marks: dict[Pair, str] = {}
    for here, there in pairwise(cells):
        if here != there and hasattr(here, "grid"):
            lattice = here.grid.lattice
            lengths = {1, lattice.distance(here, there)} if is_pair(there) else set()
            marks[here] = next((ARROWS[d] for d in lattice.steps if any(here + n * d == there for n in lengths)), "*")
    ends = {cell: mark for cell, mark in ((cells[-1], "@"), (cells[0], "o")) if hasattr(cell, "grid")}
    for cell, mark in ends.items():
        marks.pop(cell, None)
        if panel.board.get(cell) in (".", " ", None):  # an end that the map marks keeps its mark
            marks[cell] = mark
    return draw_over(builder, panel, marks)


def _value(name: str, value: Value, builder: SceneBuilder | None = None) -> Iterator[str]:
    if isinstance(value, Board):
        yield from (f"{name}:", indent(draw(value), "  "))
    elif (filled := values_by_cell(value)) and (builder or _is_dense(filled)):
        panels = builder.scene({name: value}).panels if builder else []
        on_board = panels and builder and panels[0].filled and panels[0].name
        picture = "\n".join(draw_panel(builder, panels[0])) if builder and on_board else draw(own_board(filled))
        yield from (f"{name}:", indent(picture, "  "))
    elif isinstance(value, Record) and _needs_lines(value):
        yield f"{name}:"
        for field, item in value._items().items():
            yield from (indent(line, "  ") for line in _value(field, item, builder))
    elif type(value) is tuple and value and all(isinstance(item, Board) for item in value):
        yield from (line for index, item in enumerate(value) for line in _value(f"{name}[{index}]", item))
    elif type(value) is tuple and len(value) > 1 and all(isinstance(item, Record) for item in value):
        yield f"{name}:"
        yield from ("  - " + ", ".join(f"{k} {value_text(v)}" for k, v in item._items().items()) for item in value)
    elif isinstance(value, dict) and len(value_text(value)) > _WIDTH:
        yield f"{name}:"
        yield from (indent(line, "  ") for key, item in value.items() for line in _value(value_text(key), item))
    elif isinstance(value, str) and "\n" in value:
        yield from (f"{name}:", indent(value.rstrip("\n"), "  "))
    else:
        yield f"{name}: {value_text(value) or repr('')}"


def _is_dense(filled: Mapping[Cell, Value]) -> bool:
    """Whether the cells are most of their board. A few, drawn by themselves, would not show where they are."""
    grid = next(iter(filled)).grid
    return not grid.endless and 2 * len(filled) > grid.size


def _needs_lines(record: Record) -> bool:
    return any(isinstance(item, Board | dict) for item in record._items().values()) or len(repr(record)) > _WIDTH - 20


def value_text(value: Value) -> str:
    """A value much as `expect` would spell it."""
    if value is None or isinstance(value, bool):
        return spelling(value)
    if type(value) is tuple:
        return "[" + ", ".join(quoted(item) if _is_unclear(item) else value_text(item) for item in value) + "]"
    return text(value) if isinstance(value, str) else quoted(value)


def _is_unclear(item: Value) -> bool:
    """Whether a reader could not tell where this item of a list starts and ends."""
    return isinstance(item, str) and (not item or item != item.strip() or "," in item or not item.isprintable())


def headline(answer: Answer) -> str:
    """The first line of an answer: its verdict, or its numbers."""
    fields, query, book = answer._fields, answer._question.query, answer._question.scope.rulebook
    if query.kind == "outcome":
        return verdict(answer)
    if query.kind == "explanation":
        from solver.views.text.reasoning import explanation_verdict

        return explanation_verdict(answer)
    if query.kind == "clues":
        solutions = {None: "no solution", True: "exactly one solution", False: "several solutions"}[answer.unique]
        if not answer.count:
            return f"{solutions}; the rules let no clue be taken out of this data"
        return f"{counted(answer.count, 'clue')}, {solutions}"
    if fields.get("found") is False:
        within = answer._question.option("within") if "within" in query.options else None
        return "no solution" + ("" if within is None else f" within a cost of {within}")
    if query.kind == "any_route":
        return f"cost {value_text(answer.cost)}, which may not be the least"
    if query.kind == "expected" and answer.cost is None:
        can_lose = book.losses and not query.ends_at_loss
        return "no way to play is sure to end" + (" at the goal; `at_loss: end` counts a loss too" if can_lose else "")
    needless = {"found", "final"}
    if not book.has_scores:
        needless.add("score")
    if not book.goal and "goal" not in query.options:
        needless.add("solved")
    if "steps" in fields and answer.steps == answer.cost:
        needless.add("cost")
    simple = {
        name: value
        for name, value in fields.items()
        if name not in needless and isinstance(value, int | float | None) and (name, value) != ("objective", None)
    }
    numbers = ", ".join(f"{name} {value_text(value)}" for name, value in simple.items()) or "found"
    if query.kind == "simulate" and not answer.solved and answer.steps != answer._question.count("steps"):
        return f"{numbers}, and then no move applies"
    return f"{numbers} on average" if isinstance(simple.get("cost"), float) else numbers


def _separator(labels: Sequence[str]) -> str:
    return ", " if any(" " in label for label in labels) else " "


def joined_moves(labels: Sequence[str]) -> str:
    return _separator(labels).join(labels)


def listed_moves(labels: Sequence[str], heading: str = "moves", width: int = _WIDTH) -> str:
    """The moves under a heading, in lines that break only between moves."""
    moves = _separator(labels).join(label.replace(" ", "\0") for label in labels)
    lines = fill(f"{heading}: {moves}", width, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)
    return lines.replace("\0", " ")


def shortened(items: Sequence[str], most: int) -> list[str]:
    """The first items, and then how many more there are."""
    return list(items) if len(items) <= most else [*items[:most], f"and {len(items) - most:,} more"]


def described(values: Mapping[str, Value], width: int = 100) -> str:
    return ", ".join(f"{name} = {brief(value, width)}" for name, value in values.items())


def _layered(builder: SceneBuilder, solution: Values) -> Scene | None:
    """The solution's scene, if `show` says how to draw it."""
    if not builder.layered:
        return None
    builder.choose_lets(solution)
    scene = builder.scene(solution)
    return scene if builder.layered and scene.panels and not is_too_large(scene.panels[0].board) else None


def _solution(builder: SceneBuilder, solution: Values) -> Iterator[str]:
    if scene := _layered(builder, solution):
        yield from (part for panel in scene.panels for part in draw_panel(builder, panel))
        solution = {name: value for name, value in (scene.dice | scene.notes).items() if builder.is_wanted(name)}
    yield from (line for name, value in solution.items() for line in _value(name, value, builder))


def _solutions(builder: SceneBuilder, first: Record, second: Record | None = None) -> Iterator[str]:
    heading = "solution" if second is None else "first"
    if builder.layered:
        yield from (f"{heading}:", *(indent(part, "  ") for part in _solution(builder, first._items())))
    else:
        yield from _value(heading, first, builder)
    if second is not None:
        yield from _differences(builder, first._items(), second._items())


def _differences(builder: SceneBuilder, first: Values, second: Values) -> Iterator[str]:
    """The second solution and what the two share, if they lie on a board. Otherwise the values that differ."""
    one, other = (_layered(builder, each) or builder.scene(each) for each in (first, second))
    if len(one.panels) == len(other.panels) == 1 and not is_too_large(other.panels[0].board):
        before, after = one.panels[0], other.panels[0]
        if found := differences.on_board(before, after):
            yield from ("second:", *(indent(part, "  ") for part in _solution(builder, second)))
            shared, lines = set(before.marks), {mark.cells for mark in found}
            after.marks = [mark for mark in after.marks if mark in shared and mark.cells not in lines]
            after.differences = found
            yield from (f"they differ at each {DIFFERS}:", indent(next(draw_panel(builder, after)), "  "))
            return
    changes = [f"{member(name, key)} = {brief(new)}" for name, key, _, new in differences.by_name(first, second)]
    yield "the second differs in: " + ", ".join(shortened(changes, _MOST_LISTED))


def member(name: str, key: Value) -> str:
    """The name of one variable of a family."""
    return name if key is None else f"{name}[{value_text(key)}]"


def _are_values_drawn(answer: Answer) -> bool:
    """Whether the values of `distinct` are pieces or a whole family, which the solution's picture shows better."""
    if "complete" not in answer._fields or not answer.count:
        return False
    families = (each for each in answer._fields["all"].first(1)[0]._items().values() if isinstance(each, dict))
    has_pieces = any(isinstance(value, frozenset) for family in families for value in family.values())
    return has_pieces or isinstance(answer.values[0], dict)


def listed_lines(heading: str, items: Sequence[str], most: int = 40) -> Iterator[str]:
    if items:
        yield f"{heading}:"
        yield from (f"  {printable(item)}" for item in shortened(items, most))


def clue_lines(
    conflict: Sequence[str], culprits: Sequence[str], spare: Sequence[str], is_smallest: bool = True
) -> Iterator[str]:
    yield from listed_lines("these clues conflict, and would not if any one were taken away", conflict)
    if conflict and not is_smallest:
        yield "there may be a smaller set that conflicts"
    yield from listed_lines("without any one of these, the whole puzzle has a solution", culprits)
    yield from listed_lines("any one of these clues could go", spare)


def _for_setters(answer: Answer) -> Iterator[str]:
    """The details of what only a constraint puzzle has. Other puzzles do not pay for the imports."""
    from solver.queries.blame import conflicting_rules
    from solver.queries.follow_ups import candidates_behind
    from solver.views.text import reasoning

    kind, builder = answer._question.query.kind, _ForgivingSceneBuilder(answer._question.scope, (), compute=False)
    if kind == "explanation":
        yield from reasoning.step_lines(answer.steps)
    elif kind == "clues":
        yield from clue_lines(answer.conflict, answer.culprits, answer.spare, answer.smallest)
        if answer.unique is None and not answer.conflict:
            yield from listed_lines("these rules conflict", conflicting_rules(builder.scope, "auto"))
    elif kind == "candidates" and answer.found:
        yield from reasoning.forced_lines(builder, answer._fields["values"].source)
    elif kind == "solutions" and builder.boards and (found := candidates_behind(answer)):
        board = reasoning.forced_board(builder, found)
        yield from ("what is forced:", indent(board, "  ")) if board else ()


def _details(answer: Answer) -> Iterator[str]:
    fields, scope = answer._fields, answer._question.scope
    if answer._question.query.kind in ("candidates", "clues", "explanation"):
        yield from _for_setters(answer)
        return
    if answer._question.query.kind == "outcome":
        fields = answer._items() if answer.moves else {}
    moves = scope.rulebook.moves.values()
    has_choices = len(moves) > 1 or any(move.clauses for move in moves) or answer._question.query.kind == "outcome"
    if has_choices and "best_moves" in answer._fields and answer.best_moves:
        yield listed_moves(answer.best_moves, "best moves")
    if isinstance(fields.get("proof"), str):
        yield f"proof: {answer.proof}"
    if "refusal" in fields and answer.refusal:
        yield f"refusal: {answer.refusal}"
    if fields.get("moves"):
        yield listed_moves(answer.moves)
        if (notation := scope.rulebook.notation) in fields:
            yield f"{notation}: {fields[notation]}"
        yield from _route_picture(scope, answer.states)
    if fields.get("final") is not None:
        final = answer.final._items()
        if others := {name: value for name, value in final.items() if not isinstance(value, Board)}:
            yield "final: " + described(others)
        for name in final:
            if name not in others and not fields.get("moves"):
                yield from _value(f"{name}, at the end", final[name])
    if isinstance(fields.get("values"), Lazy):
        if 0 < answer.count <= _MOST_SORTED and not _are_values_drawn(answer):
            yield f"values: {brief(answer.values, 300)}"
    elif fields.get("values") is not None:
        yield from _solution(_ForgivingSceneBuilder(scope, (), compute=False), answer.values._items())
    if fields.get("best_plays"):
        yield "best plays: " + ", ".join(shortened(answer.best_plays, _MOST_LISTED))
    if "complete" in fields and answer.count:
        yield from _solutions(_ForgivingSceneBuilder(scope, (), compute=False), *fields["all"].first(2))
        if answer.count > 1:
            yield from _for_setters(answer)


def show_answer(name: str, answer: Value) -> str:
    if type(answer) is tuple and answer and all(isinstance(item, Answer) for item in answer):
        return "\n".join(show_answer(f"{name}[{index}]", item) for index, item in enumerate(answer))
    if not isinstance(answer, Answer):
        if callable(answer):
            raise PuzzleError("the answer is a function", mend="call it, with its arguments in parentheses")
        return "\n".join(_value(name, answer))
    return "\n".join([f"{name}: {headline(answer)}", *(indent(part, "  ") for part in _details(answer))])
