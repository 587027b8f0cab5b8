"""What a graph search needs of a model."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

State: TypeAlias = Any
Successor: TypeAlias = tuple[State, int, Any]


class Space(Protocol):
    @property
    def starts(self) -> Sequence[State]: ...

    @property
    def unit_costs(self) -> bool:
        """Whether every move is known to cost 1."""

    @property
    def has_estimate(self) -> bool: ...

    @property
    def must_test_estimate(self) -> bool:
        """Whether the estimate is only its author's claim."""

    def unguided(self) -> "Space":
        """The same space with no estimate."""

    def successors(self, state: State) -> Iterable[Successor]:
        """The new state, the cost and the move, for each move that applies."""

    def label(self, state: State, move: Any, /) -> str: ...

    def is_goal(self, state: State) -> bool: ...

    def estimate(self, state: State) -> int: ...

    def distinct(self, state: State) -> Hashable: ...


class Reached(NamedTuple):
    size: int
    depth: int | None
    states: Callable[[], Iterable[State]]  # cheapest first
    values: Callable[[], Collection[Hashable]]  # of `distinct`
