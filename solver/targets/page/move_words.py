"""The words beside the board of a state puzzle."""

from collections.abc import Iterable

from solver.engines.graphs.states import StateSpace
from solver.queries.instructions import instructions
from solver.queries.question import Question
from solver.targets.page.levels import Data, short_data


def words_of(asked: Question, space: StateSpace, boards: Iterable[str]) -> Data:
    """The level's `goal` and `rules`, where the file has sentences for them. If not, the data that play depends on."""
    goal, rules = instructions(asked, space)
    is_told = goal or (rules and space.goal is None)
    found: Data = {"goal": goal, "written": [] if is_told else _play_data(asked, boards)}
    return found | {"rules": rules} if goal or rules else found


def _play_data(asked: Question, boards: Iterable[str]) -> list[tuple[str, str]]:
    book = asked.scope.rulebook
    goal = asked.query.options.get("goal", book.goal)
    expressions = [*filter(None, [goal]), *(each for move in book.moves.values() for each in move.expressions())]
    return short_data(asked.scope, expressions, boards)
