"""Testing that the `backward` moves undo the others. Compiled code relies on that; Python's searches do without."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.engines.graphs.states import State, StateSpace
from solver.language.far_end import far_end, turned_round
from solver.language.parts import Query

_MOVES_TRIED = 200  # from each end


def check_backward(space: StateSpace, query: Query) -> None:
    """Raises an error if a move near a start or a goal has no counterpart the other way."""
    book = space.scope.rulebook
    if not (from_goals := far_end(book, query)):
        return
    back = StateSpace(space.scope.under(turned_round(book)), from_goals, space.local)
    back.promises = {}
    for own, other, ends in (space, back, space.starts), (back, space, filter(space.is_goal, back.starts)):
        for state, after, times in islice(_nearest_moves(own, ends), _MOVES_TRIED):
            tick()
            ways_back = sum(before == state for before, _, _ in other.successors(after))
            if ways_back != times if query.kind == "walks" else not ways_back:
                raise _mismatch(own, state, after, ways_back, own is space)


def _nearest_moves(space: StateSpace, ends: Iterable[State]) -> Iterator[tuple[State, State, int]]:
    """Each state, with one that it leads to and in how many ways, breadth first."""
    waiting = [*islice(ends, _MOVES_TRIED)]
    for state in waiting:
        for after, times in Counter(after for after, _, _ in space.successors(state)).items():
            yield state, after, times
            if after not in waiting:
                waiting.append(after)


def _mismatch(space: StateSpace, state: State, after: State, ways_back: int, is_forward: bool) -> PuzzleError:
    move = next(taken[0] for each, _, taken in space.successors(state) if each == after)
    own, other = ("move", "`backward` moves") if is_forward else ("`backward` move", "moves")
    why = f"the {own} `{move.name}` leads from {space.describe(state)} to {space.describe(after)}, and "
    why += f"the {other} lead back in another number of ways" if ways_back else f"none of the {other} leads back"
    return PuzzleError(why, move.place, "`backward` must have each move turned round, and no others")
