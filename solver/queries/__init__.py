"""Answering queries: each kind builds its model, picks an engine and shapes the answer."""

from functools import cache
from importlib import import_module
from types import ModuleType

from solver.base.errors import PuzzleError
from solver.language import keys
from solver.language.parts import Query
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.queries.changed_puzzle import after_changes
from solver.queries.notation import written_moves
from solver.queries.question import Question, owning_bugs
from solver.queries.race import apart
from solver.queries.values import value_of
from solver.values.base import Value
from solver.values.records import Answer

ENGINES = ("auto", "networkx", "constraint", "cpsat", "native", "planner", "plain")
# The engines for each kind of model, the simple one first. A model's module here has its name.
ENGINES_FOR = {
    "graph": ("networkx", "native", "planner"),
    "constraints": ("constraint", "cpsat", "native"),
    "words": ("constraint", "native"),
}


class QueryAnswer(Answer):
    """The answer to a whole query, which `views.notebook` teaches to draw itself."""

    __slots__ = ()


def answer(scope: Scope, query: Query, local: Locals = NO_LOCALS) -> Value:
    with owning_bugs():
        if query.clauses:
            return tuple(_answer_one(scope, query, local) for local in scope.bindings(query.clauses))
        return _answer_one(scope, query, local)


@cache
def _module_for(model: str) -> ModuleType:
    """Imported when first needed, so that a puzzle pays only for the libraries of its own kind."""
    return import_module(f"solver.queries.{model}")


def _answer_one(scope: Scope, query: Query, local: Locals) -> Value:
    scope, query, local = after_changes(scope, query, local)
    if query.kind == "value":
        return value_of(scope, query.name, query.options["value"], local)
    model = keys.KINDS[query.kind].model
    engine = scope.engine if scope.engine in ("auto", *ENGINES_FOR[model]) else ENGINES_FOR[model][0]
    question = Question(scope, query, local, engine)
    try:
        module = _module_for("games" if query.kind == "outcome" else model)
        if model == "graph":
            answer = QueryAnswer(fields := module.fields(question), question)
            if scope.rulebook.notation and fields.get("final") is not None and "moves" in fields:
                fields |= written_moves(scope.rulebook, answer.moves)
            return answer
        return QueryAnswer(apart(lambda: getattr(module, query.kind)(question)), question)
    except PuzzleError as error:
        raise error.at(query.place) from None
