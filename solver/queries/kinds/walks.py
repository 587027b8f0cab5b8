"""The `walks` query: how many sequences of moves, of one length, end in a goal."""

from solver.base.errors import PuzzleError
from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.states import StateSpace
from solver.engines.graphs.walks import count_walks
from solver.queries.graph_engines import exact_count, search_graph
from solver.queries.question import Fields, Question


def fields(question: Question) -> Fields:
    return search_graph(question, _in_python, lambda found: {"count": exact_count(found)})


def _in_python(question: Question, space: StateSpace, search: PythonSearch) -> Fields:
    length = question.count("length")
    if length is None:
        raise PuzzleError("`length` must be an integer, not null", question.query.options["length"].place)
    divisor = question.option("modulo")
    # With one that is no integer the count does not matter, since its `%` then reports the mistake.
    modulus = None if "modulo" not in question.query.options else abs(divisor) or 1 if isinstance(divisor, int) else 1
    return {"count": count_walks(space, length, modulus, search.visit)}
