"""The `simulate` query: making the first move that applies, again and again."""

from solver.base.errors import PuzzleError
from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.states import StateSpace
from solver.queries.graph_engines import search_graph
from solver.queries.question import Fields, Question


def fields(question: Question) -> Fields:
    return search_graph(question, _in_python)


def _in_python(question: Question, space: StateSpace, search: PythonSearch) -> Fields:
    steps = question.count("steps")
    if len(space.starts) != 1:
        why = f"`simulate` follows one start, and there are {len(space.starts)}"
        raise PuzzleError(why, mend="choose one with `start:`, or each in turn with `for:`")
    final, made = search.simulate(steps)
    return {"solved": space.is_goal(final), "steps": made, "final": space.record(final)}
