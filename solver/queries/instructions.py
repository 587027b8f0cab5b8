"""What the player of a state puzzle is told: its goal and its moves, with the puzzle's data in them."""

from pathlib import Path

from solver.base.errors import PuzzleError
from solver.engines.graphs.states import StateSpace
from solver.language.documents import is_built_in
from solver.language.expressions.reader import Expression
from solver.queries.question import Question
from solver.values.base import text


def instructions(asked: Question, space: StateSpace) -> tuple[str, str]:
    """What the goal `says` at the start, and what the moves do. Either is empty if the file has no words for it."""
    book, query = asked.scope.rulebook, asked.query

    def filled_in(says: Expression | None) -> str:
        if says is None:
            return ""
        try:
            return " ".join(text(asked.scope.evaluate(says, asked.local, frame=space.frame(space.starts[0]))).split())
        except PuzzleError:
            if is_built_in(Path(says.place.file)):  # its words must not stop a puzzle that changes its rules
                return ""
            raise

    moves = dict.fromkeys(filled_in(move.controls.says) for move in book.moves.values())
    return filled_in(query.goal_says if "goal" in query.options else book.goal_says), " ".join(filter(None, moves))
