"""States and moves, for a program that steps through a puzzle."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import cycle, islice
from random import Random
from typing import Any

from solver.api.state_values import ValueReader
from solver.base.errors import PuzzleError, suggest
from solver.base.limits import ResourceLimits
from solver.core.tree import Apply, Constant, walk
from solver.engines.graphs import states
from solver.engines.graphs.states import StateSpace
from solver.queries.default_question import graph_question
from solver.queries.given_start import started_at
from solver.queries.instance import Instance
from solver.queries.question import space_of
from solver.values.base import Dict, Exposed, Frozen, Value, brief, frozen
from solver.values.grids import Cell
from solver.values.records import Record
from solver.views import notebook

_MOVE_FIELDS = ("name", "label", "cost", "score", "choice", "probability", "state")
_CASES = {".upper()": str.upper, ".lower()": str.lower}
_SAMPLED_GAMES, _SAMPLED_MOVES, _SAMPLED_CHOICES = 10, 100, 100


class State(Record):
    """A state of a puzzle. Its variables are attributes. It never changes, and can be a key of a dict."""

    __slots__ = ("_hash", "_names", "_space", "_values")
    # This is quicker than the one in `Frozen`, and the slots leave no room for a public name.
    __setattr__ = object.__setattr__  # type: ignore[assignment]

    def __init__(self, names: tuple[str, ...], values: states.State, space: StateSpace | None = None) -> None:
        self._names, self._values, self._space = names, values, space
        self._hash: int | None = None

    @property
    def _fields(self) -> Mapping[str, Value]:  # type: ignore[override]
        return dict(zip(self._names, self._values, strict=True))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._names:
            raise AttributeError(f"this state has no variable {name!r}")
        return self._values[self._names.index(name)]

    def __eq__(self, other: object) -> bool:
        if type(other) is State and self._names == other._names:
            return self._values == other._values  # which keeps apart the equal states that the rules can tell apart
        return super().__eq__(other)

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(zip(self._names, self._values, strict=True)))  # as for any record
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._names, self._values)

    def _repr_html_(self) -> str | None:
        return notebook.state_html(self._space, self._values) if self._space else super()._repr_html_()


def state_in(space: StateSpace, values: states.State) -> State:
    return State(space.names, space.identified(values), space)


class Move(Exposed):
    """A move that applies in some state. A move with `chance` has one of these for each of its outcomes."""

    __slots__ = ("_before", "_outcome", "_siblings", "_space")
    _kind = "a move"

    def __init__(
        self, space: StateSpace, before: states.State, outcome: states.Outcome, siblings: list[states.Outcome]
    ) -> None:
        self._space, self._before, self._outcome, self._siblings = space, before, outcome, siblings

    @property
    def state(self) -> State:
        """The state that it leads to."""
        return State(self._space.names, self._outcome[0], self._space)

    @property
    def name(self) -> str:
        """Its key under `moves`."""
        return str(self._outcome[2][0].name)

    @property
    def label(self) -> str:
        return self._space.label(self._before, self._outcome[2])

    @property
    def cost(self) -> int:
        return self._outcome[1]

    @property
    def score(self) -> int:
        return self._outcome[3]

    @property
    def choice(self) -> str:
        """The label of what the player chooses, before chance decides the rest."""
        return self._space.choice_label(self._before, self._outcome[5])

    @property
    def probability(self) -> Fraction:
        """How likely this outcome is, once the choice is made. It is 1 for a move with no `chance`."""
        *_, weight, choice = self._outcome
        return Fraction(weight, sum(each[4] for each in self._siblings if each[5] is choice))

    def _items(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in _MOVE_FIELDS}

    def _plain(self) -> Value:
        return Dict(self._items() | {"probability": float(self.probability)})

    def __reduce__(self) -> tuple[Any, ...]:
        return _SentMove, (self._before, self._items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._before == other._before and self._items() == other._items()

    def __hash__(self) -> int:
        return hash((self.label, self.state))

    def _repr_html_(self) -> None:
        return None

    def __repr__(self) -> str:
        return f"<Move {self.label!r}>"


class _SentMove(Frozen, Move):
    """An unpickled move. Its rules stayed behind, so it holds the fields that a move works out."""

    __slots__ = _MOVE_FIELDS

    def __init__(self, before: states.State, fields: Mapping[str, Value]) -> None:
        self._before = before
        for name, value in fields.items():
            object.__setattr__(self, name, value)


class Stepper:
    """A puzzle's state graph, with the starts and the goal that `puzzle play` would use."""

    def __init__(self, puzzle: Instance) -> None:
        with ResourceLimits():
            puzzle.check()
            self._question = graph_question(puzzle.scope)
            self.space = space_of(self._question)

    @cached_property
    def starts(self) -> tuple[State, ...]:
        with ResourceLimits():
            return tuple(state_in(self.space, start) for start in self.space.starts)

    def values_of(self, state: State) -> states.State:
        """The state's values, if it can be one of this puzzle's."""
        if type(state) is State and state._space is self.space:
            return state._values
        if not isinstance(state, Record) or tuple(state._fields) != self.space.names:
            mend = "take one from `starts`, a move or an answer, or make one with `state(...)`"
            raise PuzzleError(f"{brief(state, 60)} is not a state of this puzzle", mend=mend)
        values = tuple(state._fields.values())
        for value, usual in zip(values, self.starts[0]._values if self.starts else (), strict=False):
            if isinstance(value, Cell) and isinstance(usual, Cell) and value.grid != usual.grid:
                raise PuzzleError(f"{brief(state, 60)} is a state on another board", mend="make one with `state(...)`")
        return values

    def moves(self, state: State) -> list[Move]:
        space, before = self.space, self.values_of(state)
        outcomes = list(space.outcomes(before))
        return [Move(space, before, outcome, outcomes) for outcome in outcomes]

    def state(self, changes: Mapping[str, Any]) -> State:
        """The first start, with some variables changed. It is checked as a start would be."""
        if not self.starts:
            raise PuzzleError("this puzzle has no start, so there is no state to change")
        values = dict(self.starts[0]._fields)
        with ResourceLimits():
            for name, value in changes.items():
                if name not in values:
                    raise PuzzleError(f"the state has no variable `{name}`", mend=suggest(name, values, "variables"))
                try:
                    values[name] = self._read(name, frozen(value))
                except PuzzleError as error:
                    raise PuzzleError(f"`{name}` cannot take this value: {error.message}", mend=error.mend) from None
            return state_in(self.space, space_of(started_at(self._question, tuple(values.values()))).starts[0])

    def _read(self, name: str, value: Value) -> Value:
        """Plain data as a variable's value. A variable may change its kind, so play is sampled before a refusal."""
        book, index = self.space.scope.rulebook, self.space.names.index(name)
        start = book.state[name].start.core
        in_case = _CASES.get(start.operation) if isinstance(start, Apply) and isinstance(value, str) else None
        # Rules that put their data in one case, and keep it so, mean the same of this text.
        if in_case and all(in_case(str(each[index])) == each[index] for each in self._sample):
            value = in_case(value)
        with suppress(PuzzleError):
            return ValueReader().read([self.starts[0]._values[index]], value)
        nodes = (node for move in book.moves.values() for each in move.expressions() for node in walk(each.core))
        written = [each.value for each in nodes if isinstance(each, Constant) and isinstance(each.value, str | None)]
        return ValueReader(written, may_guess=True).read([state[index] for state in self._sample], value)

    @cached_property
    def _sample(self) -> list[states.State]:
        """Some starts, and the states of a few random games from them."""
        found, random = list(self.space.starts[:_SAMPLED_GAMES]), Random(0)
        for state in islice(cycle(tuple(found)), _SAMPLED_GAMES):
            with suppress(PuzzleError):  # the rules' own mistakes are reported when a program meets them
                for _ in range(_SAMPLED_MOVES):
                    if not (onward := list(islice(self.space.successors(state), _SAMPLED_CHOICES))):
                        break
                    found.append(state := random.choice(onward)[0])
        return list(dict.fromkeys(found))
