"""A game in progress: the moves made, undo, hints, and whether the goal is still in reach."""

from collections import deque
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from random import Random
from time import monotonic
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import tick, ticking
from solver.engines.graphs.routes import Route, route_through
from solver.engines.graphs.states import State, Step, Taken
from solver.language.parts import Query
from solver.queries import ask
from solver.queries.given_start import started_at, with_given_start
from solver.queries.question import Question, space_of
from solver.values.directions import COMPASS, EAST, NORTH, SOUTH, WEST, Direction
from solver.values.grids import Cell

_SECONDS_TO_LOOK = 0.4  # for the goal after each move; a player will not wait longer
_NAMED = {name: way for way in COMPASS for name in (way.short.lower(), str(way))}
_NAMED |= {"up": NORTH, "down": SOUTH, "left": WEST, "right": EAST}


class LegalMove(NamedTuple):
    """A move with `draws` is a choice, and one of those is made in its place. Its own step leads nowhere."""

    step: Step
    way: Direction | None
    replays: bool  # false if an earlier move has the same label
    score: int = 0
    weight: int = 1
    draws: tuple["LegalMove", ...] = ()


class Playthrough:
    def __init__(self, question: Question, seed: int | None = None) -> None:
        self.question, self.dice = question, Random(seed)
        self.space = space_of(question)
        if not self.space.starts:
            raise PuzzleError("there is no start to play from", question.scope.rulebook.place, "`starts` is empty")
        self.start = self.space.starts[0]
        self.made: list[LegalMove] = []
        self._reaches_goal: dict[State, bool | None] = {}  # None where the search ran out of time
        self._best: dict[State, tuple[Step, int]] = {}

    @property
    def state(self) -> State:
        return self.made[-1].step.state if self.made else self.start

    @property
    def route(self) -> Route:
        return Route(self.start, [move.step for move in self.made])

    @property
    def is_solved(self) -> bool:
        return self.space.is_goal(self.state)

    def legal_moves(self) -> list[LegalMove]:
        state, found = self.state, dict[tuple[str, State, int, int], LegalMove]()
        labels = set()
        for _, group in groupby(self.space.outcomes(state), key=lambda outcome: id(outcome[5])):
            outcomes, moves = list(group), []
            for after, cost, taken, score, weight, _ in ticking(outcomes):
                step = Step(taken[0].name, label := self.space.label(state, taken), cost, after)
                moves.append(LegalMove(step, _way(state, step, taken), label not in labels, score, weight))
                labels.add(label)
            if (choice := outcomes[0][5])[0].chance:
                costs = {each.step.cost for each in moves}
                cost = costs.pop() if len(costs) == 1 else 1
                step = Step(choice[0].name, self.space.choice_label(state, choice), cost, state)
                moves = [LegalMove(step, _way(state, step, choice), True, draws=tuple(moves))]
            for move in moves:
                found.setdefault((move.step.label, move.step.state, move.step.cost, move.score), move)
        return list(found.values())

    def make(self, move: LegalMove) -> LegalMove:
        """Makes the move, with a throw of the dice if it needs one. Gives what came of it."""
        if move.draws:
            total = sum(each.weight for each in move.draws)
            [move] = self.dice.choices(move.draws, [each.weight / total for each in move.draws])
        self.made.append(move)
        return move

    @cached_property
    def from_here(self) -> Query:
        """The search for a best route from the state that the locals give."""
        query = with_given_start(self.question.scope.rulebook, self.question.query)
        options = {name: each for name, each in query.options.items() if name in ("goal", "estimate")}
        return Query(query.name, query.place, "shortest", options=options, start=query.start)

    def question_from_here(self, query: Query) -> Question:
        """A query like `from_here`, with the present state in its locals."""
        return replace(started_at(self.question, self.state), query=query)

    def hint(self) -> tuple[Step, int] | None:
        """The next move of a best route from here, and that route's cost. None is a proof that there is none."""
        if self.state not in self._best and self._reaches_goal.get(self.state) is not False:
            found = ask(self.question_from_here(self.from_here))
            self._reaches_goal[self.state] = found.found
            if found.found:
                route = route_through(self.space, [tuple(each._fields.values()) for each in found.states])
                remaining = route.cost
                for state, step in zip(route.states, route.steps, strict=False):
                    self._best[state], self._reaches_goal[state] = (step, remaining), True
                    remaining -= step.cost
        return self._best.get(self.state)

    def is_hopeless(self) -> bool:
        """Whether the goal is proved out of reach. Earlier results are kept, so most checks take a step or two."""
        if self.space.goal is not None and self.state not in self._reaches_goal:
            self._reaches_goal[self.state] = self._search_briefly()
        return self._reaches_goal.get(self.state) is False

    def _search_briefly(self) -> bool | None:
        """Whether the goal can be reached from here, or None if a short search cannot tell."""
        deadline, seen, waiting = monotonic() + _SECONDS_TO_LOOK, {self.state}, deque([self.state])
        while waiting:
            tick()
            state = waiting.popleft()
            reaches_goal = self._reaches_goal.get(state)
            if reaches_goal or self.space.is_goal(state):
                return True
            has_timed_out = reaches_goal is None and state in self._reaches_goal
            if has_timed_out or monotonic() > deadline:
                return None
            if reaches_goal is False:
                continue
            for after, _, _ in self.space.successors(state):
                if after not in seen:
                    seen.add(after)
                    waiting.append(after)
        self._reaches_goal |= dict.fromkeys(seen, False)
        return False


def _way(state: State, step: Step, taken: Taken) -> Direction | None:
    """The direction that the label names, or else the one that a cell moves in, or else the one that the move binds."""
    named = _NAMED.get(step.label.lower().rpartition(" ")[2])
    if named and (len(step.label) > 2 or step.label.isupper()):  # a lone small letter may stand for anything
        return named
    moved = [(a, b) for a, b in zip(state, step.state, strict=True) if isinstance(a, Cell) and a != b]
    ways = [way for before, after in moved for way in before.grid.lattice.steps if before + way == after]
    ways += (value for value in taken[1:] if isinstance(value, Direction))
    return ways[0] if ways else None
