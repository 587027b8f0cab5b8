"""A puzzle's whole state graph, or the figures of it, from whichever engine is first."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from solver.base.limits import current
from solver.engines.graphs.survey import Survey, survey
from solver.engines.graphs.whole_graph import WholeGraph, explore
from solver.engines.interface import Engine, SimpleEngine
from solver.engines.native.engine import NativeEngine
from solver.language.caches import per_rulebook
from solver.language.expressions.reader import Expression
from solver.language.parts import Query, StateVariable
from solver.language.rulebook import Rulebook
from solver.queries.question import Question, reporting_bugs, space_of
from solver.queries.scheduler import first_answer
from solver.values.base import Value

if TYPE_CHECKING:
    from solver.engines.native.program import NativeJob, Program

T = TypeVar("T")


def list_graph(question: Question, most_states: int | None = None) -> WholeGraph:
    """Every state and move, from the question's starts and with its goal. It may raise `TooManyStates`."""
    return _from_graph(question, most_states, lambda graph: graph, is_listed=True)


def survey_graph(question: Question, most_states: int | None = None) -> Survey:
    """The figures of that graph. Compiled code finds them without handing the graph to Python."""
    return _from_graph(question, most_states, survey, is_listed=False)


@per_rulebook
def _graph_query(book: Rulebook, goal: Expression | None, start: tuple[tuple[str, StateVariable], ...]) -> Query:
    """One query for all that have this graph, so that they share a build. Its kind reads the goal, and no estimate."""
    return Query("graph", book.place, "walks", options={"goal": goal} if goal else {}, start=dict(start))


@reporting_bugs()
def _from_graph(question: Question, most_states: int | None, finish: Callable[[WholeGraph], T], is_listed: bool) -> T:
    scope, asked, most = question.scope, question.query, min(most_states or sys.maxsize, sys.maxsize)
    query = _graph_query(scope.rulebook, asked.options.get("goal"), tuple(asked.start.items()))
    space = space_of(Question(scope, query, question.local, question.engine))
    run = current().begin(query.name, "python")

    def job() -> "NativeJob":
        from solver.engines.native import whole_graph

        return whole_graph.graph_job(scope, query, question.local, most, is_listed)

    def natively(job: "NativeJob", program: "Program") -> Value:
        from solver.engines.native import whole_graph

        return (whole_graph.listed if is_listed else whole_graph.surveyed)(job, program, query, run)

    engines: list[Engine[T]] = [SimpleEngine("python", lambda: finish(explore(space, run, most, is_listed)))]
    if question.engine != "networkx":
        engines.append(NativeEngine(scope.rulebook, (query, is_listed), run, job, natively))
    return first_answer(engines, run, question.engine)
