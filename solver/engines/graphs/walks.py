"""Counting the walks of one length: move by move, or by a power of a matrix where they are long and the states few."""

from collections import Counter
from collections.abc import Callable, Mapping

from solver.base.errors import CountTooLarge
from solver.base.limits import tick
from solver.engines.graphs.space import Space, State

Ways = Mapping[State, int]  # the number of walks to each state
_LARGEST_IN_A_MATRIX = 1 << 1024  # of exact counts. It stands for any larger one.
_LONGEST_EXACT = 4_000_000  # moves: a count that grows steadily has a million bits by then


def count_walks(space: Space, length: int, modulus: int | None, visit: Callable[[], None]) -> int:
    """The number of walks that end in a goal, or with a `modulus` its residue."""
    ways: Ways = Counter(space.starts)
    moves: dict[State, Ways] = {}
    may_jump = True
    for left in range(length, 0, -1):
        if may_jump and all(state in moves for state in ways):  # so no later move can lead to a new state
            may_jump = False
            if (count := _by_matrix(space, moves, ways, left, modulus)) is not None:
                return count
        for state in ways:
            visit()
            if state not in moves:
                moves[state] = Counter(after for after, _, _ in space.successors(state))
        if not (ways := _moved_on(ways, moves, lambda number: number % modulus if modulus else number)):
            break
    return sum(number for state, number in ways.items() if space.is_goal(state))


def _moved_on(ways: Ways, moves: Mapping[State, Ways], reduced: Callable[[int], int]) -> Ways:
    found: dict[State, int] = {}
    for state, number in ways.items():
        tick()
        for after, times in moves[state].items():
            found[after] = found.get(after, 0) + number * times
    return {state: reduced(number) for state, number in found.items()}


def _by_matrix(space: Space, moves: Mapping[State, Ways], ways: Ways, length: int, modulus: int | None) -> int | None:
    """The count after `length` more moves; None if they are better counted one by one."""
    if len(moves) ** 3 * length.bit_length() >= (length - 64) * sum(map(len, moves.values())):
        return None

    def reduced(number: int) -> int:
        return number % modulus if modulus else min(number, _LARGEST_IN_A_MATRIX)

    for bit in range(length.bit_length()):
        if bit:
            moves = {state: _moved_on(row, moves, reduced) for state, row in moves.items()}
        if length >> bit & 1:
            ways = _moved_on(ways, moves, reduced)
    count = sum(number for state, number in ways.items() if space.is_goal(state))
    if modulus or count < _LARGEST_IN_A_MATRIX:
        return count
    if length > _LONGEST_EXACT:
        raise CountTooLarge("the count is too large to be worked out", mend="use it modulo a number: `.count % m`")
    return None
