"""Checking a solution that a file of puzzles has saved, such as a Sokoban level's LURD moves."""

from solver.base.errors import PuzzleError
from solver.engines.graphs.refusals import first_refusal
from solver.engines.graphs.routes import replay
from solver.engines.graphs.states import StateSpace
from solver.queries.instance import Instance
from solver.queries.notation import move_names, read_moves


def solution_fault(puzzle: Instance, written: str) -> str | None:
    """Why the moves do not solve the puzzle, or None if they do."""
    try:
        moves = read_moves(puzzle.rulebook, written) or []
    except PuzzleError as error:
        return f"this saved solution cannot be read: {error.message}"
    route = replay(space := StateSpace(puzzle.scope), moves)
    if route and not route.legal:
        return f"in this saved solution, {first_refusal(space, route.start, moves, move_names(puzzle.rulebook, moves))}"
    return None if route and space.is_goal(route.final) else "this saved solution does not reach the goal"
