"""Asking a query from a state that is given. The state is passed in locals, so that all states share one build."""

from dataclasses import replace

from solver.core.tree import Local
from solver.engines.graphs.states import State
from solver.language.caches import per_rulebook
from solver.language.expressions.reader import Expression
from solver.language.parts import Query, StateVariable
from solver.language.rulebook import Rulebook
from solver.language.scope import Locals
from solver.queries.question import Question


@per_rulebook
def with_given_start(book: Rulebook, query: Query) -> Query:
    """The query, starting from the state that `start_locals` gives."""
    start = {
        name: StateVariable(Expression(Local(f"{name}#here"), query.place), False, each.promise)
        for name, each in (book.state | query.start).items()
    }
    return replace(query, start=start)


def start_locals(book: Rulebook, state: State) -> Locals:
    return {f"{name}#here": value for name, value in zip(book.state, state, strict=True)}


def started_at(question: Question, state: State) -> Question:
    book = question.scope.rulebook
    local = {**question.local, **start_locals(book, state)}
    return replace(question, query=with_given_start(book, question.query), local=local)
