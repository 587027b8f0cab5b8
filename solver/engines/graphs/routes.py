"""Routes through a state graph: naming the moves of one that was found, and following one that is given."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from solver.base.errors import PuzzleWarning, WrongEstimate, describe
from solver.base.limits import tick, ticking
from solver.engines.graphs.states import State, StateSpace, Step
from solver.language.estimates import HOPELESS

Labels = str | tuple[str, ...]  # a move's label, or all that it may have


@dataclass
class Route:
    start: State
    steps: list[Step] = field(default_factory=list)
    legal: bool = True

    @property
    def cost(self) -> int:
        return sum(step.cost for step in self.steps)

    @property
    def states(self) -> list[State]:
        return [self.start, *(step.state for step in self.steps)]

    @property
    def final(self) -> State:
        return self.steps[-1].state if self.steps else self.start


def route_through(space: StateSpace, states: Sequence[State], by_label: bool = False) -> Route:
    """The route through the states, taking the first of the cheapest moves between each and the next."""
    route = Route(states[0])
    for _, wanted in ticking(pairwise(states)):
        state = route.final
        options = []
        for option in space.successors(state):
            options.append(option)
            if space.unit_costs and not by_label and option[0] == wanted:
                break
        cost = min(cost for after, cost, _ in options if after == wanted)
        equals = [index for index, option in enumerate(options) if option[:2] == (wanted, cost)]
        index = min((space.label(state, options[each][2]), each) for each in equals)[1] if by_label else equals[0]
        after, _, taken = options[index]
        step = Step(taken[0].name, space.label(state, taken), cost, after)
        if any(space.label(state, other[2]) == step.label and other[:2] != (after, cost) for other in options[:index]):
            why = f"two different moves have the label {step.label!r} in one state, so this route will not replay"
            warnings.warn(PuzzleWarning(describe(f"warning: {why}", taken[0].place)), stacklevel=1)
        route.steps.append(step)
    return route


def estimate_fault(space: StateSpace, route: Route) -> WrongEstimate | None:
    """An error for the last state on a route to a goal whose estimate is above the cost that remains."""
    remaining = 0
    for state, cost in zip(route.states[::-1], [0, *(step.cost for step in route.steps[::-1])], strict=True):
        remaining += cost
        if space.guide and (estimate := space.estimate(state)) > remaining:
            where = f"only {remaining} remains on the route found" if remaining else "nothing remains to the goal"
            why = f"the estimate is wrong: it is {'null' if estimate == HOPELESS else estimate} where {where}"
            mend = "an estimate must never be above the cost that remains; lower it, or remove it"
            fault = WrongEstimate(why, space.guide.place, mend)
            fault.context.append(f"in the state {space.describe(state)}")
            return fault
    return None


def replay(space: StateSpace, labels: Sequence[Labels], skip_illegal: bool = False) -> Route | None:
    """The moves made from the start; of several starts, the one from which they do best. None with no start."""
    routes = (_follow(space, start, labels, skip_illegal) for start in space.starts)
    return max(routes, key=lambda r: (r.legal, space.is_goal(r.final), len(r.steps), -r.cost), default=None)


def _follow(space: StateSpace, start: State, labels: Iterable[Labels], skip_illegal: bool) -> Route:
    route = Route(start)
    for label in labels:
        tick()
        choices = (label,) if isinstance(label, str) else label
        if step := next((step for step in space.steps(route.final) if step.label in choices), None):
            route.steps.append(step)
            continue
        route.legal = False
        if not skip_illegal:
            break
    return route
