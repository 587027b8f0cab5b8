"""The graph that is valued: nodes, the choices at each, and the outcomes of each choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

from solver.engines.graphs.states import State, Taken

Number: TypeAlias = Any  # a float, a Fraction, a Residue or an int: one kind throughout a valuation


class Worth(NamedTuple):
    """What is to come. The choices make `gain - loss` greatest, and then `cost` least.

    Gains and losses are kept apart, so that nothing is subtracted, and rounding errors stay small beside each.
    """

    gain: Number
    loss: Number
    cost: Number

    def plus(self, other: "Worth", times: Number = 1) -> "Worth":
        return Worth(self.gain + times * other.gain, self.loss + times * other.loss, self.cost + times * other.cost)

    def over(self, total: Number) -> "Worth":
        return Worth(self.gain / total, self.loss / total, self.cost / total)

    def lead(self, other: "Worth", tolerance: float) -> Number:
        """How much more it nets than the other; 0 if that may be rounding error."""
        lead = (self.gain + other.loss) - (other.gain + self.loss)
        return 0 if tolerance and abs(lead) <= tolerance * (self.gain + self.loss) else lead

    def beats(self, other: "Worth", tolerance: float) -> bool:
        if lead := self.lead(other, tolerance):
            return bool(lead > 0)
        return bool(self.cost * (1 + tolerance) < other.cost)


NOTHING = Worth(0, 0, 0)


class Status(Enum):
    UNSEEN = auto()
    OPEN = auto()  # its component is not valued yet
    VALUED = auto()
    ENDLESS = auto()  # no way of choosing is sure to end
    UNBOUNDED = auto()  # some way gains as much as one likes, and then ends


@dataclass(slots=True, eq=False)
class Node:
    """A state, with the cost that is `left` to spend if that is bounded."""

    state: State
    left: int | None
    status: Status = Status.UNSEEN
    worth: Worth = NOTHING
    choices: Sequence["Choice"] = ()  # while it is open
    best: "Choice | None" = None
    place: int = 0  # among the open nodes
    cycle: "Node | None" = None  # if it is unbounded, a node that leads round a cycle that gains


class Edge(NamedTuple):
    to: Node
    weight: int
    reward: Worth


class Choice(NamedTuple):
    """`taken` is the move, or None where play ends."""

    outcomes: list[Edge]
    taken: Taken | None
