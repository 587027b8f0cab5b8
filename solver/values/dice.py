"""Dice with labels, and dice with an arrow on each face."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from functools import cache, lru_cache, partial
from itertools import islice
from operator import itemgetter, ne
from types import MappingProxyType
from typing import TYPE_CHECKING, ClassVar, Self

from solver.base.errors import PuzzleError
from solver.base.limits import ticking
from solver.values.base import Exposed, Value, brief, order, quoted
from solver.values.directions import FACES, TURNS, Direction, commands, direction
from solver.values.nets import Square, fold_net

if TYPE_CHECKING:
    import networkx

# Each command as a rearrangement of the six faces.
_REARRANGE = {
    letter: itemgetter(*(next(i for i, old in enumerate(FACES) if turn.get(old, old) == new) for new in FACES))
    for letter, turn in TURNS.items()
}
_ROLLS: dict[str, str] = {face: face.short for face in FACES[2:]}
_ROLL_LETTERS = _ROLLS | {letter: letter for letter in _ROLLS.values()}  # the usual spellings, found at once
_new = object.__new__
_ABSENT: Value = object()  # None may be a label
_ORDER = "give them in the order top, bottom, north, south, east, west"
_SHARED = frozenset(
    {"roll", "run", "rotate_clockwise", "rotate_counterclockwise", "orientations", "canonical", "equivalent"}
    | {f"roll_{face}" for face in _ROLLS}
)


def _face_index(face: Value) -> int:
    if (found := direction(face)) not in FACES:
        raise PuzzleError(f"{found} is not a face of a die")
    return FACES.index(found)


class _Cube(Exposed):
    """The rolling and turning that both kinds of dice share. With only a private slot, a die cannot be changed."""

    __slots__ = ("_faces",)
    _faces: tuple[Value, ...]
    _turns: ClassVar[Mapping[str, Callable[[Value], Value]]] = _REARRANGE  # for each command, the faces after it

    def _turned(self, letter: str) -> Self:
        made = _new(type(self))
        made._faces = self._turns[letter](self._faces)
        return made

    def roll(self, direction: str) -> Self:
        """The die after it tips over one edge, moving in `direction`."""
        try:
            letter = _ROLL_LETTERS[direction]
        except (KeyError, TypeError):
            letter = _roll_letter(direction)
        made = _new(type(self))  # as `_turned` does, without the cost of a call
        made._faces = self._turns[letter](self._faces)
        return made

    def roll_north(self) -> Self:
        return self._turned("N")

    def roll_south(self) -> Self:
        return self._turned("S")

    def roll_east(self) -> Self:
        return self._turned("E")

    def roll_west(self) -> Self:
        return self._turned("W")

    def rotate_clockwise(self) -> Self:
        return self._turned("R")

    def rotate_counterclockwise(self) -> Self:
        return self._turned("L")

    def run(self, sequence: str) -> Self:
        """The die after rolls (N, S, E, W) and turns (R, L)."""
        die = self
        for letter in ticking(commands(sequence)):
            die = die._turned(letter)
        return die

    def orientations(self) -> tuple[Self, ...]:
        """All 24: the top, north, south, east, west and bottom faces lifted in turn, each in four clockwise turns."""
        poses, north = [], self._turned("N")
        for lifted in (self, self._turned("S"), north, self._turned("W"), self._turned("E"), north._turned("N")):
            poses.append(lifted)
            for _ in range(3):
                poses.append(poses[-1]._turned("R"))
        return tuple(poses)

    def canonical(self) -> Self:
        """The same die for every orientation of this one."""
        return min(self.orientations(), key=lambda pose: tuple(map(_label_order, pose._faces)))

    def equivalent(self, other: Self) -> bool:
        return self._same_kind(other) in self.orientations()

    def _same_kind(self, other: Self) -> Self:
        if type(other) is not type(self):
            raise PuzzleError(f"{self._kind} can be compared only with another, not with {brief(other)}")
        return other

    def _plain(self) -> Value:
        return self._faces

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._faces == other._faces

    def __hash__(self) -> int:
        return hash(self._faces)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(quoted, self._faces))})"


def _roll_letter(name: Value) -> str:
    if (found := direction(name)) not in _ROLLS:
        raise PuzzleError(f"a die rolls north, south, east or west, not {found}")
    return _ROLLS[found]


def _label_order(label: Value) -> tuple[Value, ...]:
    try:
        return order(label)
    except PuzzleError:  # from Python, a label may be any hashable object
        return 9, repr(label)


def _six(arguments: tuple[Value, ...]) -> tuple[Value, ...]:
    """The faces that a constructor was given, one by one or all in its first argument."""
    faces = tuple(each for each in arguments if each is not _ABSENT)
    if len(faces) == 1:
        whole = faces[0]._faces if isinstance(faces[0], _Cube) else faces[0]
        if not isinstance(whole, Iterable) or isinstance(whole, Set | Mapping):
            raise PuzzleError(f"a die takes six faces, or a sequence of six, not {brief(whole)}", mend=_ORDER)
        faces = tuple(islice(whole, 7))
    if len(faces) != 6:
        raise PuzzleError(f"a die takes six faces, not {len(faces) if len(faces) < 6 else 'more'}", mend=_ORDER)
    return faces


def _face(index: int) -> property:
    return property(lambda die: die._faces[index], doc=f"The label on the {FACES[index]} face.")


class Die(_Cube):
    """A cube with a label on each face."""

    __slots__ = ()
    _kind = "a die"
    _exposed = _SHARED | {*map(str, FACES), "faces", "replace", "orientation", "as_arrows"}

    def __init__(
        self,
        top: Hashable | Sequence[Hashable],
        bottom: Hashable = _ABSENT,
        north: Hashable = _ABSENT,
        south: Hashable = _ABSENT,
        east: Hashable = _ABSENT,
        west: Hashable = _ABSENT,
    ) -> None:
        """Six labels, or one sequence of six."""
        self._faces = (top, bottom, north, south, east, west)
        if west is _ABSENT or east is _ABSENT or south is _ABSENT or north is _ABSENT or bottom is _ABSENT:
            self._faces = _six(self._faces)
        try:
            hash(self._faces)
        except TypeError:
            raise PuzzleError(f"a die's labels must be hashable, unlike those in {self._faces!r}") from None

    top, bottom, north, south, east, west = (_face(index) for index in range(6))

    @property
    def faces(self) -> tuple[Value, ...]:
        return self._faces

    def __getitem__(self, face: str) -> Value:
        return self._faces[_face_index(face)]

    __iter__ = None  # or Python would iterate by indexing from 0

    def replace(self, /, **labels: Hashable) -> "Die":
        faces = list(self._faces)
        for face, label in labels.items():
            faces[_face_index(face)] = label
        return Die(*faces)

    def orientation(self, top: Hashable, south: Hashable) -> "Die | None":
        """The first orientation with these labels on top and to the south."""
        return next((pose for pose in self.orientations() if pose.top == top and pose.south == south), None)

    def as_arrows(self) -> "ArrowDie":
        """The arrow die whose arrows point in the directions that these labels name."""
        return ArrowDie(self)

    @classmethod
    def from_net(cls, rows: str | Sequence[Sequence[Value]], empty: Value = ".") -> "Die":
        return cls(*fold_net(rows, empty, lambda square: square.label))

    def graph(self: "Die | None" = None) -> "networkx.MultiDiGraph[Die]":
        """A die's orientations, joined by rolls. `Die.graph()` gives the 24 of the ordinary die."""
        import networkx

        graph: networkx.MultiDiGraph[Die] = networkx.MultiDiGraph()
        for pose in (self or ORDINARY).orientations():
            for face, letter in _ROLLS.items():
                graph.add_edge(pose, pose.roll(face), key=letter, label=letter, direction=face, cost=1)
        return graph


ORDINARY = Die(1, 6, 5, 2, 3, 4)


def _turned_arrows(letter: str, arrows: tuple[Direction, ...]) -> tuple[Direction, ...]:
    return tuple(TURNS[letter].get(arrow, arrow) for arrow in _REARRANGE[letter](arrows))


class ArrowDie(_Cube):
    """A cube with an arrow on each face, held as the direction in the world that it points in."""

    __slots__ = ()
    _kind = "an arrow die"
    _exposed = _SHARED | {"arrow", "arrows", "difference", "distance"}
    _turns = MappingProxyType({letter: cache(partial(_turned_arrows, letter)) for letter in TURNS})

    def __init__(
        self,
        top: "str | Sequence[str] | Die",
        bottom: str = _ABSENT,
        north: str = _ABSENT,
        south: str = _ABSENT,
        east: str = _ABSENT,
        west: str = _ABSENT,
    ) -> None:
        """Six directions, one sequence of six, or a `Die` whose labels are directions."""
        self._faces = tuple(FACES[_face_index(arrow)] for arrow in _six((top, bottom, north, south, east, west)))
        for face, arrow in zip(FACES, self._faces, strict=True):
            if arrow in (face, face.opposite):
                raise PuzzleError(f"the arrow on the {face} face points {arrow}, so it does not lie flat in that face")

    @property
    def arrows(self) -> tuple[Direction, ...]:
        return self._faces

    def arrow(self, face: str) -> Direction:
        return self.arrows[_face_index(face)]

    def difference(self, other: Self) -> int:
        """How many faces differ as the two dice stand."""
        return sum(map(ne, self._faces, self._same_kind(other)._faces))

    def distance(self, other: Self) -> int:
        """The least difference over all rotations."""
        arrows = self._same_kind(other)._faces
        return min(sum(map(ne, pose, arrows)) for pose in _arrow_poses(self))

    @classmethod
    def from_net(cls, rows: str | Sequence[Sequence[Value]], empty: Value = ".") -> "ArrowDie":
        return cls(*fold_net(rows, empty, Square.arrow))


@lru_cache(maxsize=4096)
def _arrow_poses(die: ArrowDie) -> list[tuple[Direction, ...]]:
    return [pose.arrows for pose in die.orientations()]
