"""Answering queries: each kind builds its model, picks an engine and shapes the answer."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from types import ModuleType

from solver.base.errors import PuzzleError
from solver.language.parts import Query
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.queries.changed_puzzle import after_changes
from solver.queries.kinds.value import value_of
from solver.queries.notation import written_moves
from solver.queries.question import Question, reporting_bugs
from solver.queries.scheduler import is_being_compiled, uninterrupted
from solver.values.base import Value
from solver.values.records import Answer
from solver.values.words.positions import Position

ENGINES = ("auto", "networkx", "constraint", "cpsat", "native", "planner", "plain")
# The engines for each kind of model, the simple one first.
ENGINES_FOR = {
    "graph": ("networkx", "native", "planner"),
    "constraints": ("constraint", "cpsat", "native"),
    "words": ("constraint", "native"),
}


def answer(scope: Scope, query: Query, local: Locals = NO_LOCALS) -> Value:
    """Answers a query. One with `for` gives a list, with an answer for each binding."""
    with reporting_bugs():
        if query.clauses:
            return tuple(_answers(scope, query, bindings_of(scope, query, local)))
        return _answer_one(scope, query, local)


def bindings_of(scope: Scope, query: Query, local: Locals = NO_LOCALS) -> Iterable[Locals]:
    """The locals for each of a query's answers. With `until` they are made one at a time, since they may be endless."""
    if not query.clauses:
        return [local]
    return (scope.each_binding if "until" in query.options else scope.bindings)(query.clauses, local)


def _answers(scope: Scope, query: Query, bindings: Iterable[Locals]) -> Iterator[Value]:
    until = query.options.get("until")
    for local in bindings:
        yield (found := _answer_one(scope, query, local))
        if until and scope.holds(until, {**local, query.answer_local: found}):
            return


@cache
def _module_for(kind: str) -> ModuleType:
    """Imports a kind's module when first needed, so that a puzzle loads only the libraries of its own kind."""
    return import_module(f"solver.queries.kinds.{kind}")


Position.find_plays = lambda position: _module_for("plays").all_plays(position)


def _answer_one(scope: Scope, query: Query, local: Locals) -> Value:
    scope, query, local = after_changes(scope, query, local)
    if query.kind == "value":
        return value_of(scope, query.name, query.options["value"], local)
    engines = ENGINES_FOR[query.traits.model]
    return ask(Question(scope, query, local, scope.engine if scope.engine in ("auto", *engines) else engines[0]))


def ask(question: Question) -> Answer:
    """Answers a `find` query whose bindings are known. It need not be one of the file's."""
    query, book = question.query, question.scope.rulebook
    find_fields = partial(_module_for(query.kind).fields, question)
    try:
        # Only a search that compiled code can take over may be cancelled. A judge's compiled code has constraints too.
        model = query.traits.model
        may_be_cancelled = model == "graph" or (model == "constraints" and is_being_compiled())
        fields = find_fields() if may_be_cancelled else uninterrupted(find_fields)
        assert fields.keys() <= {*query.traits.fields}, f"a `{query.kind}` answer has a field that its row lacks"
        found = Answer(fields, question)
        if book.notation and query.traits.has_route and found.final is not None:
            fields |= written_moves(book, found.moves)
        return found
    except PuzzleError as error:
        raise error.at(query.place) from None
