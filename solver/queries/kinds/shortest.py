"""The `shortest` query: a route of least cost."""

from collections.abc import Sequence

from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.states import State, StateSpace
from solver.queries.graph_engines import cost_bound
from solver.queries.question import Fields, Question
from solver.queries.route_search import route_to_goal


def fields(question: Question) -> Fields:
    return route_to_goal(question, _find)


def _find(question: Question, space: StateSpace, search: PythonSearch) -> tuple[Sequence[State] | None, int]:
    within, first = cost_bound(question, space), question.query.first
    return search.first_shortest(within, first == "labels") if first else search.shortest(within), 0
