"""What the queries for a route to the goal share: the planner, the test of an estimate, and the proof."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial

from solver.base.errors import PuzzleWarning, WrongEstimateWarning, describe
from solver.base.limits import Run, current
from solver.engines.graphs import routes
from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.routes import Route
from solver.engines.graphs.states import State, StateSpace
from solver.engines.interface import Engine
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.queries.graph_engines import exact_count, native_engines, python_engine, route_fields
from solver.queries.planning import PlannerEngine, attempt_at
from solver.queries.question import Fields, Question, space_of
from solver.queries.scheduler import first_answer, uninterrupted
from solver.values.records import Lazy

# Gives the states of a route, if there is one, and the number of such routes, if they are counted.
RouteFinder = Callable[[Question, StateSpace, PythonSearch], tuple[Sequence[State] | None, int]]

_EXHAUSTED = "search: no state that can be reached is a goal"
_TOO_COSTLY = "search: no goal can be reached at a cost that `within` allows"
_BY_ESTIMATE = "holds only if `estimate` is never too high, and the search is too large to do without it"


def route_to_goal(question: Question, find: RouteFinder) -> Fields:
    """Answers a route query with whichever engine is first. `find` is the search in Python."""
    run = current().begin(question.query.name, "python")
    found = _first_answer(question, find, run)
    by_search = _TOO_COSTLY if "within" in question.query.options else _EXHAUSTED
    return found | {"proof": found["proof"] or Lazy(lambda: None if found["found"] else by_search)}


def _first_answer(question: Question, find: RouteFinder, run: Run) -> Fields:
    def in_python(question: Question, space: StateSpace, search: PythonSearch) -> Fields:
        states, count = find(question, space, search)
        return _fields(question, space, states, count, search.rests_on_estimate)

    engines = [python_engine(question, run, in_python), *native_engines(question, run, partial(_completed, question))]
    start_with = question.engine
    if question.engine in ("auto", "planner") and not (question.scope.is_plain or question.query.has_proved_estimate):
        attempt = attempt_at(question)
        run.notes = attempt.run.notes
        engines.append(_planner(question, find, run))
        start_with = "planner" if attempt.outcome else start_with
    return first_answer(engines, run, start_with)


def _planner(question: Question, find: RouteFinder, run: Run) -> Engine[Fields]:
    attempt = attempt_at(question)

    def planned() -> Fields:
        assert attempt.outcome
        states, count, proof, estimate = attempt.outcome
        if estimate:
            from solver.engines.planner.projections import TABLES, guided_query

            query = guided_query(question.scope.rulebook, question.query, estimate.pieces, estimate.is_additive)
            guided = Question(question.scope, query, {**question.local, TABLES: estimate.tables}, "auto")
            return uninterrupted(partial(_first_answer, guided, find, run))
        run.visited, run.obstacle = attempt.run.visited, None
        return _fields(question, space_of(question), states, count, False) | {"proof": proof}

    return PlannerEngine(lambda: [attempt], planned, beside=("python", "native"), run=run)


def _fields(
    question: Question, space: StateSpace, states: Sequence[State] | None, count: int, needs_estimate: bool
) -> Fields:
    route = _checked_route(question, space, states, needs_estimate) if states else None
    found = {
        "found": route is not None,
        **route_fields(space, route),
        **_counted(count),
        "proof": _proof(question, needs_estimate),
    }
    return {name: found[name] for name in question.query.traits.fields}


def _counted(count: int) -> Fields:
    return {"count": count, "unique": count == 1 if count else None}


def _completed(question: Question, found: Fields) -> Fields:
    if found["%doubt"] and (records := found.get("states", found.get("%route")).value):  # type: ignore[union-attr]
        states = [tuple(each._fields.values()) for each in records]
        _checked_route(question, space_of(question), states, found["%rests"])  # for its warnings and errors
    counted = _counted(exact_count(found)) if "count" in found else {}
    return found | counted | {"proof": _proof(question, found["%rests"])}


def _checked_route(question: Question, space: StateSpace, states: Sequence[State], needs_estimate: bool) -> Route:
    """The route through the states. A wrong estimate on it is an error if the answer needs it, else a warning."""
    route = routes.route_through(space, states, question.query.first == "labels")
    if question.query.kind != "any_route" and (fault := routes.estimate_fault(space, route)):
        if needs_estimate:
            fault.message += ", so a cheaper route may have been missed"
            raise fault
        why = f"warning: {fault.message}; this answer was found without it"
        warning = WrongEstimateWarning(describe(why, fault.place, *fault.context, fault.mend))
        warning.fault = fault
        warnings.warn(warning, stacklevel=1)
    return route


def _proof(question: Question, needs_estimate: bool) -> str | None:
    book, query = question.scope.rulebook, question.query
    if not (needs_estimate and book.must_test_estimate(query)):
        return None
    if any(query.name in each.names for each in book.expressions()):  # its reader may never print `proof`
        warn_of_estimate(book, query)
    return f"estimate: this {_BY_ESTIMATE}"


def warn_of_estimate(book: Rulebook, query: Query) -> None:
    estimate = book.estimate_for(query)
    why = f"warning: the answer to `{query.name}` {_BY_ESTIMATE}"
    warnings.warn(PuzzleWarning(describe(why, estimate.place if estimate else None)), stacklevel=1)
