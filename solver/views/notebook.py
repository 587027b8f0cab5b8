"""Puzzles and answers in Jupyter. These are plain SVG, with no scripts or ids, so they survive saving and sharing."""

from collections.abc import Callable

from solver.api import Puzzle
from solver.errors import LimitReached, PuzzleError
from solver.limits import Watch
from solver.values.records import Answer
from solver.views.figures import Picture


def puzzle_html(puzzle: Puzzle) -> str | None:
    """The start, boards, dice and nets. Nothing is solved."""
    return _html(lambda: Picture(puzzle._scope, puzzle.title, puzzle._rulebook.about), Picture.add_data)


def answer_html(answer: Answer) -> str | None:
    question = answer._question
    return _html(lambda: Picture(question.scope), lambda picture: picture.add_answer(question.query.name, answer))


def _html(begin: Callable[[], Picture], fill: Callable[[Picture], None]) -> str | None:
    try:
        with Watch():
            fill(picture := begin())
            return None if picture.is_blank else f'<div style="overflow-x:auto">{picture.svg()}</div>'
    except (PuzzleError, LimitReached):  # a rulebook with no data, or too large a board: the text form serves
        return None
