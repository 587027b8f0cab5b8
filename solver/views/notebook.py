"""Puzzles, answers and values in Jupyter. These are plain SVG, with no scripts or ids, so they survive sharing."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from solver.base.errors import LimitReached, PuzzleError
from solver.base.limits import ResourceLimits
from solver.engines.graphs.states import State, StateSpace
from solver.language.scope import Scope
from solver.queries.instance import Instance, loads
from solver.values.base import Value
from solver.values.grids import Cell
from solver.values.records import Answer

if TYPE_CHECKING:
    from solver.views.svg.figures import Picture


def puzzle_html(puzzle: Instance) -> str | None:
    """The start, boards, dice and nets. Nothing is solved."""
    return _html(puzzle.scope, lambda picture: picture.add_data(), puzzle.title, puzzle.rulebook.about)


def answer_html(answer: Answer) -> str | None:
    question = answer._question
    return _html(question.scope, lambda picture: picture.add_answer(question.query.name, answer))


def state_html(space: StateSpace, state: State) -> str | None:
    return _html(space.scope, lambda picture: picture.add_state(space, state))


def value_html(value: Value) -> str | None:
    """A board, a die, a word position or a record, with no puzzle to say how it looks."""
    return None if isinstance(value, Cell) else _html(loads("title: ''").scope, lambda new: new.add_answer("", value))


def framed(svg: str) -> str:
    return f'<div style="overflow-x:auto">{svg}</div>'


def _html(scope: Scope, fill: "Callable[[Picture], None]", *headings: str) -> str | None:
    from solver.views.svg.figures import Picture  # only a notebook pays for the drawing code

    try:
        with ResourceLimits():
            fill(picture := Picture(scope, *headings))
            return None if picture.is_blank else framed(picture.svg())
    except (PuzzleError, LimitReached):  # a rulebook with no data, or too large a board: the text form serves
        return None
