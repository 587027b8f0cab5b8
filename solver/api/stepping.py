"""States and moves, for a program that steps through a puzzle."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any

from solver.base.errors import PuzzleError, suggest
from solver.base.limits import ResourceLimits
from solver.engines.graphs import states
from solver.engines.graphs.states import StateSpace
from solver.queries.default_question import graph_question
from solver.queries.expectations import spelled
from solver.queries.given_start import started_at
from solver.queries.instance import Instance
from solver.queries.question import space_of
from solver.values.base import Dict, Exposed, Value, brief, frozen
from solver.values.boards import Board
from solver.values.dice import ArrowDie, Die
from solver.values.directions import Direction, direction
from solver.values.grids import Cell
from solver.values.records import Record
from solver.values.rows import read_rows
from solver.views import notebook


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
        fields = ("name", "label", "cost", "score", "choice", "probability", "state")
        return {name: getattr(self, name) for name in fields}

    def _plain(self) -> Value:
        return Dict(self._items() | {"probability": float(self.probability)})

    def __reduce__(self) -> tuple[Any, ...]:
        """Its rules stay behind, so it comes back as a record of its fields."""
        return Record, (self._items(),)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._before == other._before and self._items() == other._items()

    def __hash__(self) -> int:
        return hash((self.label, self.state))

    def _repr_html_(self) -> None:
        return None

    def __repr__(self) -> str:
        return f"<Move {self.label!r}>"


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
                values[name] = _like(values[name], frozen(value))
            return state_in(self.space, space_of(started_at(self._question, tuple(values.values()))).starts[0])


def _like(model: Value, value: Value) -> Value:
    """Reads plain data as the kind of value that `model` is: a pair as a cell, a list as a set, and so on."""
    if isinstance(model, Board) and isinstance(value, str | tuple):
        rows = read_rows(value)
        if list(map(len, rows)) != list(map(len, model.rows)):
            raise PuzzleError(f"{brief(value, 60)} does not have the shape of the board")
        if any(isinstance(row, str) for row in rows) and not all(isinstance(cell, str) for cell in model.values):
            raise PuzzleError("this board holds more than text, so each of its rows must be a list")
        return Board(model.grid, tuple(map(_like, model.values, chain.from_iterable(rows))))
    if isinstance(model, Direction) and isinstance(value, str):
        return direction(value)
    if isinstance(model, dict) and isinstance(value, dict) and model:
        first = next(iter(model.values()))
        entries = {_key_like(model, key): item for key, item in value.items()}
        return Dict({key: _like(model.get(key, first), item) for key, item in entries.items()})
    if not isinstance(value, tuple | frozenset):
        return value
    if isinstance(model, Cell):
        return model.grid.cell(*value) if len(value) == 2 else value
    if isinstance(model, Die | ArrowDie):
        return type(model)(tuple(value))
    if isinstance(model, frozenset):
        return frozenset(_like(next(iter(model), None), item) for item in value)
    if isinstance(model, tuple) and type(value) is tuple and model:
        return tuple(_like(model[min(place, len(model) - 1)], item) for place, item in enumerate(value))
    return value


def _key_like(model: Mapping[Value, Value], key: Value) -> Value:
    """A key for a dict like `model`. In plain data it has become text, which is read only if `model` has that key."""
    if not isinstance(key, str) or all(isinstance(each, str) for each in model):
        return _like(next(iter(model)), key)
    for each in model:
        if spelled(each) == key:
            return each
    raise PuzzleError(f"the keys of {brief(model, 60)} are not text, so {key!r} cannot be one")
