"""Directions on a board and faces of a die, which are one type."""

from dataclasses import dataclass
from enum import StrEnum
from types import NotImplementedType

from solver.base.errors import PuzzleError, suggest
from solver.base.limits import ticking
from solver.values.base import Exposed, Value, brief, quoted


class _Named(Exposed):
    __slots__ = ()
    _kind = "a direction"
    _exposed = frozenset({"short", "opposite", "rotated"})


class Direction(_Named, StrEnum):
    """Equal to its name, so `"north"` serves wherever `Direction.NORTH` does."""

    NORTH = "north"
    NORTH_EAST = "north_east"
    EAST = "east"
    SOUTH_EAST = "south_east"
    SOUTH = "south"
    SOUTH_WEST = "south_west"
    WEST = "west"
    NORTH_WEST = "north_west"
    TOP = "top"
    BOTTOM = "bottom"

    @classmethod
    def _missing_(cls, value: object) -> "Direction":
        return direction(value)

    @property
    def short(self) -> str:
        return _SHORT[self]

    @property
    def opposite(self) -> "Direction":
        return _OPPOSITE[self]

    def rotated(self, command: str) -> "Direction":
        """Where this face, or an arrow pointing this way, ends up after a die's commands."""
        found = self
        for letter in ticking(commands(command)):
            if found not in FACES and letter not in "RL":
                raise PuzzleError(f"{found} is not a face of a die, so it can turn (R, L) but not roll")
            found = TURNS[letter].get(found, found)
        return found

    def __mul__(self, times: Value) -> "Stride | NotImplementedType":  # type: ignore[override]
        return Stride(self, int(times)) if isinstance(times, int) else NotImplemented

    __rmul__ = __mul__  # type: ignore[assignment]

    def __add__(self, other: Value) -> str:
        if isinstance(other, Direction) or not isinstance(other, str):
            raise PuzzleError(f"cannot add {brief(other)} to a direction", mend="start from a cell: `cell + east`")
        return str(self) + other

    def __neg__(self) -> "Direction":
        return self.opposite

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Stride(Exposed):
    """Several steps in one direction: `2 * east`."""

    _kind = "a multiple of a direction"
    direction: Direction
    times: int

    def __mul__(self, times: Value) -> "Stride":
        return Stride(self.direction, self.times * times) if isinstance(times, int) else NotImplemented

    __rmul__ = __mul__

    def __neg__(self) -> "Stride":
        return self * -1

    def __repr__(self) -> str:
        return f"{quoted(self.times)} * {self.direction}"


NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, TOP, BOTTOM = Direction
COMPASS = tuple(Direction)[:8]
FACES = (TOP, BOTTOM, NORTH, SOUTH, EAST, WEST)
_SHORT = {d: "".join(word[0] for word in d.name.split("_")) for d in Direction}
_OPPOSITE = {TOP: BOTTOM, BOTTOM: TOP} | {d: COMPASS[i - 4] for i, d in enumerate(COMPASS)}
_NAMED = {name: d for d in Direction for name in (d.short.lower(), d.replace("_", ""))}


def _cycle(*faces: Direction) -> dict[Direction, Direction]:
    return {faces[i - 1]: face for i, face in enumerate(faces)}


# For each command, where each face that moves goes.
TURNS = {
    **{d.short: _cycle(TOP, d, BOTTOM, d.opposite) for d in (NORTH, SOUTH, EAST, WEST)},
    "R": _cycle(*COMPASS[::2]) | _cycle(*COMPASS[1::2]),
    "L": _cycle(*COMPASS[::-2]) | _cycle(*COMPASS[-2::-2]),
}


def direction(name: Value) -> Direction:
    """The direction or face with this long or short name, in any case."""
    if isinstance(name, Direction):
        return name
    if (
        isinstance(name, str)
        and len(name) < 100
        and (found := _NAMED.get("".join(c for c in name.lower() if c not in "_- ")))
    ):
        return found
    raise PuzzleError(f"{brief(name)} is not a direction", mend=suggest(name, Direction, "directions"))


def commands(sequence: Value) -> str:
    """A die's commands as capital letters. A direction, or a list of commands, serves too."""
    if isinstance(sequence, tuple | list):
        return "".join(map(commands, ticking(sequence)))
    if not isinstance(sequence, str):
        raise PuzzleError(f"a die's commands are text such as 'NESWRL', not {brief(sequence)}")
    if sequence.lower() in FACES[2:]:
        return sequence[0].upper()
    letters = "".join(sequence.replace(",", " ").split()).upper()
    if strays := set(letters) - set(TURNS):
        raise PuzzleError(f"{min(strays)!r} in {brief(sequence)} is not a command", mend="use N, S, E, W, R and L")
    return letters
