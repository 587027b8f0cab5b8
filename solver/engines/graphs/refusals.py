"""Saying why a move with a given label cannot be made."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from solver.base.errors import PuzzleError, closest
from solver.engines.graphs.routes import Labels
from solver.engines.graphs.states import State, StateSpace
from solver.language.parts import Move
from solver.values.base import Value, text

_MOST_LISTED = 12


def _label(space: StateSpace, move: Move, state: State, local: dict[str, Value]) -> str:
    if move.label is None:
        return " ".join([move.name, *(text(local[name]) for name in move.bound)])
    return text(space.scope.evaluate(move.label, local, space.frame(state)))


def _draws(space: StateSpace, move: Move, state: State, local: dict[str, Value]) -> list[dict[str, Value]]:
    if not move.chance:
        return [{}]
    clauses = move.chance.clauses
    rows = space.scope.evaluate(clauses.bindings, local, space.frame(state))
    return [dict(zip(clauses.bound, row, strict=True)) for row in rows]


def _attempts(space: StateSpace, state: State) -> Iterator[tuple[str, str]]:
    """For each binding of each move, whether it applies or not: its label, and what would keep it from applying."""
    scope, frame = space.scope, space.frame(state)
    for move in space.moves:
        rows: Sequence[Sequence[Value]] = [()]
        with suppress(PuzzleError):
            rows = scope.evaluate(move.clauses.bindings, frame=frame) if move.clauses else rows
        for row in rows:
            local, reasons = dict(zip(move.chosen, row, strict=False)), []
            for name, step in move.steps:
                with suppress(PuzzleError, KeyError):  # it reads off the board, or follows a test that failed
                    if name:
                        local[name] = scope.evaluate(step, local, frame)
                    elif not scope.holds(step, local, frame):
                        reasons.append(f"`{move.name}` needs `{step.text}`")
            otherwise = "the game is over" if scope.rulebook.game else f"`{move.name}` would leave the board"
            if move.chance:
                otherwise = f"this outcome of `{move.name}` has the weight 0"
            with suppress(PuzzleError, KeyError):
                for drawn in _draws(space, move, state, local):
                    yield _label(space, move, state, local | drawn), reasons[0] if reasons else otherwise


def why_refused(space: StateSpace, state: State, label: Labels) -> str:
    """Says why no move of this state has the label."""
    if (loss := space.loss(state)) is not None:
        return f"the puzzle is lost: {loss}"
    wanted = (label,) if isinstance(label, str) else label
    attempts = list(_attempts(space, state))
    if reasons := [reason for each, reason in attempts if each in wanted]:
        return ", and ".join(dict.fromkeys(reasons))
    allowed = list(dict.fromkeys(step.label for step in islice(space.steps(state), 1000)))
    listed = ", ".join(map(repr, allowed[:_MOST_LISTED])) + (", ..." if allowed[_MOST_LISTED:] else "")
    near = closest(wanted[0], [each for each, _ in attempts])
    guess = f" (did you mean {near!r}?)" if near else ""
    return f"no move has this label{guess}; " + (
        f"those that can be made are {listed}" if allowed else "none can be made"
    )


def first_refusal(space: StateSpace, start: State, labels: Sequence[Labels], names: Sequence[str] = ()) -> str | None:
    """The first of the moves that cannot be made, and why. `names` are the moves as the user wrote them."""
    state = start
    for number, label in enumerate(labels):
        wanted = (label,) if isinstance(label, str) else label
        if (step := next((each for each in space.steps(state) if each.label in wanted), None)) is None:
            name = names[number] if names else wanted[0]
            return f"move {number + 1:,}, {name!r}, cannot be made: {why_refused(space, state, label)}"
        state = step.state
    return None
