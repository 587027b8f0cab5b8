"""The `simulate` query: making the first move that applies, again and again."""

from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.simulation import simulate
from solver.engines.graphs.states import StateSpace
from solver.queries.graph_engines import search_graph
from solver.queries.question import Fields, Question, only_start


def fields(question: Question) -> Fields:
    return search_graph(question, _in_python)


def _in_python(question: Question, space: StateSpace, search: PythonSearch) -> Fields:
    most = question.count("steps")
    final, steps, cost, score = simulate(space, only_start(question, space), most, search.visit)
    return {"solved": space.is_goal(final), "steps": steps, "cost": cost, "score": score, "final": space.record(final)}
