"""Dead ends that the planner proves when a page is published, so that the page knows them without a search.

A fact is the name of a state variable, a place in it, and a value. The place is `in` for a member of a set, an index
for an item of a list, a dict or a board, and None for the whole value. A cell is given as a pair.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from solver.base.errors import LimitReached, PuzzleError
from solver.base.limits import ResourceLimits, current
from solver.engines.graphs.states import State, StateSpace
from solver.engines.native.toolchain import Unavailable
from solver.engines.planner.grounding.rounds import Grounder
from solver.engines.planner.grounding.state_variables import Bits, Container, StateLayout
from solver.engines.planner.kernel import kernel
from solver.engines.planner.task import CannotPlan, TaskVariable, finished
from solver.engines.planner.task_analysis import Unsolvable, dead_pairs, verified
from solver.values.base import Value, is_pair

Fact = tuple[str, int | str | None, Value]
_SECONDS = 3
_FEW_STATES = 1500  # the page's own search goes through these at once
_MOST_MOVES_TRIED = 50
_MOST_PAIRS = 5000


def dead_ends(space: StateSpace, samples: Sequence[State]) -> dict[str, object] | None:
    """Pairs of facts with which no goal can be reached. `samples` are states that show whether it is worth looking."""
    limits = partial(ResourceLimits, _SECONDS, current().memory_limit, current().on_progress)
    try:
        with limits():
            if space.is_exact or all(_can_be_undone(space, each) for each in samples) or _has_few_states(space):
                return None
        kernel.library()
        with limits():
            grounder = Grounder(space)
            task = finished(verified(finished(grounder.task()), grounder.rearranged))
            pairs = finished(dead_pairs(task))
    except (CannotPlan, Unsolvable, Unavailable, LimitReached, PuzzleError):  # play tells of an error in the rules
        return None
    facts = [fact for each in task.variables for fact in _facts(grounder.layout, each)]
    numbers: dict[int, int] = {}
    told = islice((pair for pair in pairs if all(facts[each] for each in pair)), _MOST_PAIRS)
    renumbered = [[numbers.setdefault(each, len(numbers)) for each in pair] for pair in told]
    return {"facts": [facts[each] for each in numbers], "pairs": renumbered} if renumbered else None


def _after(space: StateSpace, state: State) -> list[State]:
    return [each for each, _, _ in islice(space.successors(state), _MOST_MOVES_TRIED)]


def _can_be_undone(space: StateSpace, state: State) -> bool:
    return all(state in _after(space, each) for each in _after(space, state))


def _has_few_states(space: StateSpace) -> bool:
    found, seen = list(space.starts), set(space.starts)
    for state in found:
        if len(found) > _FEW_STATES:
            return False
        found += (fresh := set(_after(space, state)) - seen)
        seen |= fresh
    return True


def _facts(layout: StateLayout, variable: TaskVariable) -> Iterator[Fact | None]:
    """The fact for each of the variable's values, or None if a page could not test it."""
    name, part = variable.family, variable.part
    shape = None if part is None else layout.shapes[name]
    for value in variable.values:
        fact: Fact | None = None
        if isinstance(shape, int):
            fact = name, None, value
        elif isinstance(shape, Bits) and value:
            fact = name, "in", next(member for member, its in shape.variables.items() if its == part)
        elif isinstance(shape, Container) and part in shape.parts:
            fact = name, shape.parts.index(part), value
        yield fact if fact and (isinstance(fact[2], int | str) or is_pair(fact[2])) else None
