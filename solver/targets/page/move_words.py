"""The words beside the board of a state puzzle."""

from solver.engines.graphs.states import StateSpace
from solver.queries.instructions import instructions
from solver.queries.question import Question
from solver.targets.page.levels import Data
from solver.views.svg.captions import in_words, named

_LONGEST_DATUM = 120


def words_of(asked: Question, space: StateSpace) -> Data:
    """The level's `goal` and `rules`, where the file has sentences for them. If not, the data that play depends on."""
    goal, rules = instructions(asked, space)
    found: Data = {"goal": goal, "written": [] if goal else _short_data(asked)}
    return found | {"rules": rules} if goal or rules else found


def _short_data(asked: Question) -> list[tuple[str, str]]:
    """The numbers and words that the moves and the goal read, and that no picture shows."""
    scope, book = asked.scope, asked.scope.rulebook
    goal = asked.query.options.get("goal", book.goal)
    expressions = [*filter(None, [goal]), *(each for move in book.moves.values() for each in move.expressions())]
    used = book.reach(frozenset[str]().union(*(each.names for each in expressions)))
    found = []
    for name in (name for name in book.needs | book.given if name in used and name in scope.data):
        need, words = book.needs.get(name), in_words(scope[name], 2 * _LONGEST_DATUM)
        is_drawn = "\n" in words or (need is not None and need.type == "rows")
        if len(words) <= _LONGEST_DATUM and not is_drawn:
            found.append((named(name), words))
    return found
