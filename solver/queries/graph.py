"""The queries on a state graph: `fields` gives those of each kind of answer, from Python or from compiled code."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from solver.base.errors import PuzzleError, PuzzleWarning
from solver.base.limits import Run, current, reserve, ticking
from solver.engines.graphs import routes
from solver.engines.graphs.heap_search import HeapSearch
from solver.engines.graphs.refusals import first_refusal
from solver.engines.graphs.routes import Route
from solver.engines.graphs.space import GraphSearch
from solver.engines.graphs.states import State, StateSpace
from solver.language import keys
from solver.queries.notation import move_names, read_moves
from solver.queries.planning import Companion, attempt_at
from solver.queries.question import Question
from solver.queries.race import Race, alone
from solver.values.base import Value, ordered, text
from solver.values.records import Lazy, Record

if TYPE_CHECKING:
    from solver.engines.native.program import NativeJob, Program

Fields = dict[str, Value]
_EXHAUSTED = "search: no state that can be reached is a goal"
_TOO_DEAR = "search: no goal can be reached at a cost that `within` allows"


_BY_ESTIMATE = "estimate: this holds only if `estimate` is never too high, and the search is too large to do without it"


def space_of(question: Question) -> StateSpace:
    return StateSpace(question.scope, question.query, question.local)


def fields(question: Question, lists_states: bool = False) -> Fields:
    run = current().begin(question.query.name, "networkx")
    if question.query.kind == "replay":
        found = _searched(question, run, lists_states)
        return found | {"refusal": Lazy(partial(_refusal, question, Record(found)), bulky=False)}
    if question.query.kind not in keys.GUIDED:
        return _searched(question, run, lists_states)
    found = _planned_or_searched(question, run)
    by_search = _TOO_DEAR if "within" in question.query.options else _EXHAUSTED
    if found.pop("%rests", False) and question.scope.rulebook.must_test_estimate(question.query):
        return found | {"proof": _BY_ESTIMATE}
    return found | {"proof": found.get("proof") or Lazy(lambda: None if found["found"] else by_search)}


def _planned_or_searched(question: Question, run: Run) -> Fields:
    plainly = partial(_searched, question, run, False)
    if question.engine not in ("auto", "planner") or question.scope.is_plain:
        return plainly()
    attempt = attempt_at(question)
    run.notes = attempt.run.notes
    if question.engine == "planner":
        runs = current().runs
        runs[at := len(runs) - 1] = attempt.run  # which is what progress shows, and a limit reports
        alone(attempt.finish)
        runs[at] = run
    for found in () if attempt.outcome else Companion(lambda: [attempt]).beside(plainly):
        return found
    assert attempt.outcome
    run.engine, run.visited, run.obstacle = attempt.run.engine, attempt.run.visited, None
    states, count, proof = attempt.outcome
    if question.query.kind == "all_shortest":
        return _count_fields(question, space_of(question), states, count) | {"proof": proof}
    return _found_fields(question, space_of(question), states) | {"proof": proof}


def _searched(question: Question, run: Run, lists_states: bool) -> Fields:
    query, book = question.query, question.scope.rulebook

    def in_python(engine: Callable[[StateSpace, Run], GraphSearch] = HeapSearch) -> Fields:
        return _KINDS[query.kind](question, space := space_of(question), engine(space, run))

    if question.engine == "networkx" or not book.state:
        from solver.engines.graphs.networkx_search import NetworkxSearch

        return in_python(NetworkxSearch)
    if query.kind == "replay" and _in_notation(question) is not None:
        return in_python()
    together = [query]

    def job(is_sized: bool = False) -> "NativeJob":
        from solver.engines.native import searching

        if question.engine == "native":  # then the others will be compiled too, and one build is quicker
            together[:] = searching.companions(book, query)
        sizes = searching.sizes_of(question.scope, query, question.local) if is_sized else None
        return searching.search_job(question.scope, tuple(together), question.local, lists_states, sizes)

    def natively(job: "NativeJob", program: "Program") -> Fields:
        from solver.engines.native import searching

        return _completed(question, searching.fields(job, program, together.index(query), query, run), lists_states)

    def at_its_best(general: "NativeJob", program: "Program") -> Fields:
        """A search that lasts is overtaken in its turn, by a build with its sizes as constants."""
        found = Race(
            book, (query, "sized"), run, partial(natively, general, program), partial(job, True), natively
        ).winner()
        run.obstacle = None
        return found

    compiled = at_its_best if book.has_joint_moves else natively
    return Race(book, query, run, in_python, job, compiled).winner(question.engine == "native")


def _completed(question: Question, found: Fields, lists_states: bool) -> Fields:
    """What compiled code found, with the parts that it leaves to Python."""
    query = question.query
    if found["%doubt"] and (listed := found.get("states", found.get("%route"))) and listed.value:
        states = [tuple(each._fields.values()) for each in listed.value]
        _route_through(question, space_of(question), states, found.get("%rests", False))  # for its warnings and errors
    if found["%doubt"] and (digits := found.get("%digits")):
        words = digits.value if isinstance(digits, Lazy) else digits
        found["count"] = int.from_bytes(b"".join(each.to_bytes(8, "little", signed=True) for each in words), "little")
        found["unique"] = found["count"] == 1
    if query.kind == "reachable" and not lists_states:  # searching again is cheaper than keeping every search
        found["states"] = Lazy(lambda: fields(question, True)["states"].value)
    return {name: found[name] for name in (*keys.KINDS[query.kind].fields, "%rests") if name in found}


def _route_fields(space: StateSpace, route: Route | None) -> Fields:
    if route is None:
        return {"cost": None, "moves": (), "states": (), "final": None}
    return {
        "cost": route.cost,
        "moves": tuple(step.label for step in route.steps),
        "states": Lazy(lambda: tuple(map(space.record, route.states)), bulky=False),
        "final": space.record(route.final),
    }


def _within(question: Question, space: StateSpace) -> int | None:
    within = question.count("within", least=None)
    if within is not None and within < 0:
        space.starts = []  # not even a start is that cheap
    return within


def _shortest(question: Question, space: StateSpace, engine: GraphSearch) -> Fields:
    within, first = _within(question, space), question.query.first
    states = engine.first_shortest(within, first == "labels") if first else engine.shortest(within)
    return _found_fields(question, space, states, engine.rests_on_estimate)


def _any_route(question: Question, space: StateSpace, engine: GraphSearch) -> Fields:
    return _found_fields(question, space, engine.any_route())


def _found_fields(question: Question, space: StateSpace, states: Sequence[State] | None, rests: bool = False) -> Fields:
    route = _route_through(question, space, states, rests) if states else None
    return {"found": route is not None, **_route_fields(space, route), "%rests": rests}


def _route_through(question: Question, space: StateSpace, states: Sequence[State], rests: bool) -> Route:
    """A wrong estimate is an error if the answer `rests` on it. To `any_route` it is only a guide."""
    route = routes.route_through(space, states, question.query.first == "labels")
    if question.query.kind != "any_route" and (fault := routes.estimate_fault(space, route)):
        if rests:
            fault.message += ", so a cheaper route may have been missed"
            raise fault
        fault.message = f"warning: {fault.message}; this answer was found without it"
        warnings.warn(PuzzleWarning(str(fault)), stacklevel=1)
    return route


def _all_shortest(question: Question, space: StateSpace, engine: GraphSearch) -> Fields:
    states, count = engine.all_shortest(_within(question, space))
    return _count_fields(question, space, states, count, engine.rests_on_estimate)


def _count_fields(
    question: Question, space: StateSpace, states: Sequence[State] | None, count: int, rests: bool = False
) -> Fields:
    cost = _route_through(question, space, states, rests).cost if states else None
    return {"found": count > 0, "cost": cost, "count": count, "unique": count == 1 if count else None, "%rests": rests}


def _reachable(question: Question, space: StateSpace, engine: GraphSearch) -> Fields:
    reached = engine.reachable(_within(question, space))

    def states() -> Value:
        reserve(reached.size * (350 + 80 * len(space.names)), "the list of states")
        return tuple(map(space.record, ticking(reached.states())))

    found = {"count": reached.size, "depth": reached.depth, "states": Lazy(states)}
    if space.projection is None:
        return found
    values = reached.values()
    return found | {"count": len(values), "values": Lazy(lambda: ordered(values), bulky=False)}


def _walks(question: Question, space: StateSpace, engine: GraphSearch) -> Fields:
    length = question.count("length")
    if length is None:
        raise PuzzleError("`length` must be an integer, not null", question.query.options["length"].place)
    return {"count": engine.walks(length)}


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


def _refusal(question: Question, replayed: Record) -> str | None:
    if replayed.legal or not replayed.states:
        return None
    labels = _labels(question)
    start = tuple(replayed.states[0]._fields.values())
    return first_refusal(space_of(question), start, labels, move_names(question.scope.rulebook, labels))


def _replay(question: Question, space: StateSpace, engine: GraphSearch) -> Fields:
    route = routes.replay(space, _labels(question), question.query.skips_illegal)
    solved = route is not None and space.is_goal(route.final)
    return {"legal": route is not None and route.legal, "solved": solved, **_route_fields(space, route)}


def _simulate(question: Question, space: StateSpace, engine: GraphSearch) -> Fields:
    steps = question.count("steps")
    if len(space.starts) != 1:
        why = f"`simulate` follows one start, and there are {len(space.starts)}"
        raise PuzzleError(why, mend="choose one with `start:`, or each in turn with `for:`")
    final, made = engine.simulate(steps)
    return {"solved": space.is_goal(final), "steps": made, "final": space.record(final)}


_KINDS = {
    "shortest": _shortest,
    "all_shortest": _all_shortest,
    "any_route": _any_route,
    "reachable": _reachable,
    "walks": _walks,
    "replay": _replay,
    "simulate": _simulate,
}
