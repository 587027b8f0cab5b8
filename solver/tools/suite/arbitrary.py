"""Whether a value depends on which of several right answers an engine happened to give."""

from collections.abc import Iterator
from dataclasses import replace

from solver.core import tree
from solver.core.tree import Apply, Constant
from solver.language.data import Datum
from solver.language.expressions.reader import Expression
from solver.language.scope import Scope
from solver.queries import answer
from solver.tools.suite.cross_check import searches_behind
from solver.values.base import Value
from solver.values.records import Answer, Record

_MOST_REORDERED = 10_000


def _fields_read(scope: Scope, name: str) -> set[str]:
    """The attributes that the expressions behind a name read, other than to take their length."""
    book, reached = scope.rulebook, scope.rulebook.reach(frozenset([name]))
    expressions = [let for each, let in book.lets.items() if each in reached]
    expressions += [part for each in reached & book.queries.keys() for part in book.queries[each].options.values()]
    nodes = [node for each in expressions for node in tree.walk(each.core) if isinstance(node, Apply)]
    measured = {node.arguments[0] for node in nodes if node.operation == "len" and node.arguments}
    return {node.operation[1:] for node in nodes if node.operation[0] == "." and node not in measured}


def _answers(value: Value) -> Iterator[Answer]:
    yield from value if isinstance(value, tuple) else [value]


def _has_tie(found: Answer) -> bool:
    """Whether another route or solution is as good as this one."""
    question = found._question
    scope, query = question.scope, question.query
    if not found.found or query.first:
        return False
    if query.kind == "any_route":
        return True
    # The query's own `for` has been bound, and its changes made.
    local = {name: Constant(value) for name, value in question.local.items()}
    plain = replace(query, clauses=None, changes=None)
    if query.kind == "shortest":
        return bool(answer(scope, replace(plain, kind="all_shortest"), question.local).count > 1)
    book = scope.rulebook
    if objective := query.options.get("minimize") or query.options.get("maximize"):
        best: tree.Node = tree.apply("==", objective.core, Constant(found.objective))
        for name, value in local.items():
            best = tree.Let(name, value, best)
        constraints = {**book.constraints, "the objective": Expression(best, objective.place)}
        scope = scope.under(replace(book, constraints=constraints))
    two = {"limit": Expression(Constant(2), query.place)}
    return bool(answer(scope, replace(plain, kind="solutions", options=two)).count > 1)


def _depends_on_order(scope: Scope, name: str, search: str, field: str) -> bool:
    """For a search that has listed everything, in its engine's own order."""
    found = scope[search]
    if isinstance(found, tuple) or found.count > _MOST_REORDERED:
        return True
    items = getattr(found, field)
    others = (Record({**found._fields, field: each}) for each in (items[::-1], items[1:] + items[:1]))
    return any(scope.with_data({search: Datum(other)})[name] != scope[name] for other in others)


def is_arbitrary(scope: Scope, name: str) -> bool:
    """Whether an answered `value` query could differ on another engine. A search records only settled fields."""
    if scope.rulebook.queries[name].kind != "value":
        return False
    read = _fields_read(scope, name)
    for search in searches_behind(scope.rulebook, frozenset([name])):
        unsettled = scope.rulebook.queries[search].traits.unsettled
        if read.isdisjoint(unsettled):
            continue
        for found in _answers(scope[search]):
            if "count" not in found._fields:
                if _has_tie(found):
                    return True
            elif found._fields.get("complete") is False or (
                found.count > 1 and _depends_on_order(scope, name, search, unsettled[0])
            ):
                return True
    return False
