"""What a graph search needs of a model, and what every graph engine offers."""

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


class GraphSearch(Protocol):
    """A route is its states, from a start to a goal."""

    rests_on_estimate: bool  # the last search for best routes did

    def shortest(self, within: int | None) -> list[State] | None: ...

    def first_shortest(self, within: int | None, by_label: bool) -> list[State] | None:
        """Of the best routes that repeat no state and end at the first goal that they meet, the one that is first:
        by its start, then step by step in the order of the moves, or of their labels and then of the moves.
        """

    def all_shortest(self, within: int | None) -> tuple[list[State] | None, int]:
        """One best route, and how many there are. A route ends at the first goal that it meets."""

    def any_route(self) -> list[State] | None: ...

    def reachable(self, within: int | None) -> Reached: ...

    def walks(self, length: int) -> int: ...

    def simulate(self, steps: int | None) -> tuple[State, int]:
        """The last state, and the number of moves made."""
