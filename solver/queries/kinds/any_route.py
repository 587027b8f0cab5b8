"""The `any_route` query: a route to the goal, whatever it costs."""

from collections.abc import Sequence

from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.states import State, StateSpace
from solver.queries.question import Fields, Question
from solver.queries.route_search import route_to_goal


def fields(question: Question) -> Fields:
    return route_to_goal(question, _find)


def _find(question: Question, space: StateSpace, search: PythonSearch) -> tuple[Sequence[State] | None, int]:
    return search.any_route(), 0
