"""The `replay` query: making the moves that are given."""

from collections.abc import Sequence
from functools import partial

from solver.base.errors import PuzzleError
from solver.base.limits import current
from solver.engines.graphs import routes
from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.refusals import first_refusal
from solver.engines.graphs.states import StateSpace
from solver.queries.graph_engines import python_engine, route_fields, search_graph
from solver.queries.notation import move_names, read_moves
from solver.queries.question import Fields, Question, space_of
from solver.queries.scheduler import first_answer
from solver.values.base import text
from solver.values.records import Lazy, Record


def fields(question: Question) -> Fields:
    if _in_notation(question) is None:
        found = search_graph(question, _in_python)
    else:  # which only Python reads
        run = current().begin(question.query.name, "python")
        found = first_answer([python_engine(question, run, _in_python)], run)
    return found | {"refusal": Lazy(partial(_refusal, question, Record(found)), bulky=False)}


def _in_notation(question: Question) -> Sequence[routes.Labels] | None:
    book = question.scope.rulebook
    try:
        return read_moves(book, question.option("moves")) if book.notation else None
    except PuzzleError as error:
        raise error.at(question.query.options["moves"].place) from None


def _labels(question: Question) -> Sequence[routes.Labels]:
    if (labels := _in_notation(question)) is None:
        return list(map(text, question.scope.items_of(question.query.options["moves"], question.local)))
    return labels


def _in_python(question: Question, space: StateSpace, search: PythonSearch) -> Fields:
    route = routes.replay(space, _labels(question), question.query.skips_illegal)
    solved = route is not None and space.is_goal(route.final)
    return {"legal": route is not None and route.legal, "solved": solved, **route_fields(space, route)}


def _refusal(question: Question, replayed: Record) -> str | None:
    if replayed.legal or not replayed.states:
        return None
    labels = _labels(question)
    start = tuple(replayed.states[0]._fields.values())
    return first_refusal(space_of(question), start, labels, move_names(question.scope.rulebook, labels))
