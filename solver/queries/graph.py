"""The queries on a state graph. Each function gives the fields of its kind of answer."""

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, ticking
from solver.graphs import routes
from solver.graphs.routes import Route
from solver.graphs.states import StateSpace
from solver.queries.choice import search
from solver.queries.question import Question
from solver.values.base import Value, ordered, text
from solver.values.records import Later

Fields = dict[str, Value]


def space_of(question: Question) -> StateSpace:
    return StateSpace(question.scope, question.query, question.local)


def _route_fields(space: StateSpace, route: Route | None) -> Fields:
    if route is None:
        return {"cost": None, "moves": (), "states": (), "final": None}
    return {
        "cost": route.cost,
        "moves": tuple(step.label for step in route.steps),
        "states": Later(lambda: tuple(map(space.record, route.states)), bulky=False),
        "final": space.record(route.final),
    }


def _within(question: Question, space: StateSpace) -> int | None:
    within = question.count("within", least=None)
    if within is not None and within < 0:
        space.starts = []  # not even a start is that cheap
    return within


def shortest(question: Question) -> Fields:
    space = space_of(question)
    within, first = _within(question, space), question.query.first
    by_label = first == "labels"
    states = search(
        question, space, lambda engine: engine.first_shortest(within, by_label) if first else engine.shortest(within)
    )
    route = routes.route_through(space, states, by_label) if states else None
    return {"found": route is not None, **_route_fields(space, route)}


def all_shortest(question: Question) -> Fields:
    space = space_of(question)
    within = _within(question, space)
    states, count = search(question, space, lambda engine: engine.all_shortest(within))
    cost = routes.route_through(space, states).cost if states else None
    return {"found": count > 0, "cost": cost, "count": count, "unique": count == 1 if count else None}


def reachable(question: Question) -> Fields:
    space = space_of(question)
    within, is_distinct = _within(question, space), space.projection is not None
    reached, values = search(
        question, space, lambda engine: (found := engine.reachable(within), found.values() if is_distinct else None)
    )

    def states() -> Value:
        reserve(reached.size * (350 + 80 * len(space.names)), "the list of states")
        return tuple(map(space.record, ticking(reached.states())))

    fields = {"count": reached.size, "depth": reached.depth, "states": Later(states)}
    if values is None:
        return fields
    return fields | {"count": len(values), "values": Later(lambda: ordered(values), bulky=False)}


def walks(question: Question) -> Fields:
    length = question.count("length")
    if length is None:
        raise PuzzleError("`length` must be an integer, not null", question.query.options["length"].place)
    return {"count": search(question, space_of(question), lambda engine: engine.walks(length))}


def replay(question: Question) -> Fields:
    space = space_of(question)
    labels = list(map(text, question.scope.items_of(question.query.options["moves"], question.local)))
    route = routes.replay(space, labels, question.query.skips_illegal)
    solved = route is not None and space.is_goal(route.final)
    return {"legal": route is not None and route.legal, "solved": solved, **_route_fields(space, route)}


def simulate(question: Question) -> Fields:
    space, steps = space_of(question), question.count("steps")
    if len(space.starts) != 1:
        why = f"`simulate` follows one start, and there are {len(space.starts)}"
        raise PuzzleError(why, mend="choose one with `start:`, or each in turn with `for:`")
    final, made = search(question, space, lambda engine: engine.simulate(steps))
    return {"solved": space.is_goal(final), "steps": made, "final": space.record(final)}
