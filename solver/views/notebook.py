"""Puzzles and answers in Jupyter. These are plain SVG, with no scripts or ids, so they survive saving and sharing."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from solver.base.errors import LimitReached, PuzzleError
from solver.base.limits import ResourceLimits
from solver.language.scope import Scope
from solver.queries import QueryAnswer
from solver.queries.instance import Instance
from solver.values.records import Answer

if TYPE_CHECKING:
    from solver.views.svg.figures import Picture


def puzzle_html(puzzle: Instance) -> str | None:
    """The start, boards, dice and nets. Nothing is solved."""
    return _html(puzzle.scope, lambda picture: picture.add_data(), puzzle.title, puzzle.rulebook.about)


def answer_html(answer: Answer) -> str | None:
    question = answer._question
    return _html(question.scope, lambda picture: picture.add_answer(question.query.name, answer))


def _html(scope: Scope, fill: "Callable[[Picture], None]", *headings: str) -> str | None:
    from solver.views.svg.figures import Picture  # only a notebook pays for the drawing code

    try:
        with ResourceLimits():
            fill(picture := Picture(scope, *headings))
            return None if picture.is_blank else f'<div style="overflow-x:auto">{picture.svg()}</div>'
    except (PuzzleError, LimitReached):  # a rulebook with no data, or too large a board: the text form serves
        return None


QueryAnswer._repr_html_ = answer_html  # type: ignore[attr-defined]
