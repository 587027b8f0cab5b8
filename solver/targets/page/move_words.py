"""The words beside the board of a state puzzle."""

from collections.abc import Iterable

from solver.engines.graphs.states import StateSpace
from solver.queries.instructions import instructions
from solver.queries.question import Question
from solver.targets.page.levels import Data
from solver.views.svg.captions import named, spelled_out

_LONGEST_DATUM = 120


def words_of(asked: Question, space: StateSpace, boards: Iterable[str]) -> Data:
    """The level's `goal` and `rules`, where the file has sentences for them. If not, the data that play depends on."""
    goal, rules = instructions(asked, space)
    is_told = goal or (rules and space.goal is None)
    found: Data = {"goal": goal, "written": [] if is_told else _short_data(asked, boards)}
    return found | {"rules": rules} if goal or rules else found


def _short_data(asked: Question, boards: Iterable[str]) -> list[tuple[str, str]]:
    """The numbers and words that the moves and the goal read, other than those that the `boards` are made from."""
    scope, book = asked.scope, asked.scope.rulebook
    goal = asked.query.options.get("goal", book.goal)
    expressions = [*filter(None, [goal]), *(each for move in book.moves.values() for each in move.expressions())]
    used = book.reach(frozenset[str]().union(*(each.names for each in expressions)))
    used -= book.reach(frozenset(name.partition("[")[0] for name in boards))
    names = [name for name in book.needs | book.given if name in used and name in scope.data]
    found = [(named(name), spelled_out(scope[name])) for name in names]
    return [(name, words) for name, words in found if len(words) <= _LONGEST_DATUM and "\n" not in words]
