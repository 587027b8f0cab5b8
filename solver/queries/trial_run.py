"""Checking a puzzle's data by computing all that needs no search."""

from collections.abc import Callable, Iterator
from functools import partial

from solver.base.errors import PuzzleError, raise_all
from solver.engines.graphs.states import StateSpace
from solver.language.data_checks import apply_checks
from solver.language.expressions.reader import Expression
from solver.language.lints import run_lints
from solver.language.rulebook import ENGINE
from solver.language.scope import NO_LOCALS, Scope


def check_data(scope: Scope, is_built_on: bool) -> None:
    """Computes all that needs no search, and raises every error at once. Only a puzzle must have all its data."""
    apply_checks(scope)
    errors = []
    for attempt in _attempts(scope, is_built_on):
        try:
            attempt()
        except PuzzleError as error:
            errors.append(error)
    raise_all(errors)
    run_lints(scope, scope.rulebook.mentions)


def _attempts(scope: Scope, is_built_on: bool) -> Iterator[Callable[[], object]]:
    book = scope.rulebook
    sections = book.documents[-1].sections
    fills_in_rules = {"rules", "given"} <= sections.keys() and not is_built_on
    is_puzzle = not (book.judge or book.generator) and ("expect" in sections or fills_in_rules)
    awaited = set() if is_puzzle else book.needs.keys() - scope.data.keys()
    if awaited:  # then data that is optional may be still to come as well
        awaited |= {name for name in book.needs if name in scope.data and scope.data[name].value is None}
    out_of_reach = {ENGINE, *awaited}

    def is_ready(*expressions: Expression) -> bool:
        return all(out_of_reach.isdisjoint(book.reach(each.names)) for each in expressions)

    for name, let in book.lets.items():
        if name not in book.varying and is_ready(let):
            yield partial(scope.__getitem__, name)
    for name, query in book.queries.items():
        if query.kind == "value" and is_ready(*book.query_expressions(query)):
            yield partial(scope.__getitem__, name)
    if book.state and is_ready(*book.graph_expressions()):
        yield partial(_try_first_moves, scope)
    for variable in book.variables.values():
        if is_ready(variable.domain, *([variable.clauses.bindings] if variable.clauses else [])):
            yield lambda v=variable: [  # type: ignore[misc]
                scope.items_of(v.domain, local) for local in (scope.bindings(v.clauses) if v.clauses else [NO_LOCALS])
            ]
    if is_puzzle:
        for name in book.needs:
            if any(name in each.names for each in book.expressions()):
                yield partial(scope.__getitem__, name)


def _try_first_moves(scope: Scope) -> None:
    space = StateSpace(scope)
    if space.starts:
        start = space.starts[0]
        space.estimate(start)
        if not space.is_goal(start):
            list(space.steps(start))
