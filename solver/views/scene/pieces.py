"""Which values belong on a board: cells, collections of cells, and values kept by cell."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple

from solver.values.base import Value, ordered, text
from solver.values.boards import Board
from solver.values.dice import ArrowDie, Die
from solver.values.grids import Cell

BLANKS = (" ", ".", "_", None, "")


class Piece(NamedTuple):
    """One token, scattered tokens, a solid body, or cells in order. `name` is the variable that holds it."""

    name: str
    form: Literal["token", "scatter", "body", "path"]
    cells: tuple[Cell, ...]
    label: str = ""


def is_die(value: Value) -> bool:
    return isinstance(value, Die | ArrowDie)


def spelling(value: Value) -> str:
    """A value on a cell, as a legend's key would spell it."""
    if isinstance(value, bool):
        return str(value).lower()
    return "null" if value is None else text(value)


def members(name: str, value: Value) -> Iterator[tuple[str, Value]]:
    """The boards or dice in a list or dict of them, each with a name. Any other value stands for itself."""
    items = dict(enumerate(value)) if type(value) is tuple else value if isinstance(value, dict) else {}
    if items and all(isinstance(item, Board) or is_die(item) for item in items.values()):
        yield from ((f"{name}[{spelling(key)}]", item) for key, item in items.items())
    else:
        yield name, value


def cells_in(value: Value) -> tuple[Cell, ...]:
    """The members of a list or set, if all are cells."""
    if isinstance(value, tuple | frozenset) and all(isinstance(item, Cell) for item in value):
        return value if isinstance(value, tuple) else ordered(value)
    return ()


def dice_on_cells(values: Mapping[str, Value]) -> dict[str, str]:
    """The name of a list of cells, with that of a list of as many dice, if there is just one of each."""
    lists = {name: value for name, value in values.items() if type(value) is tuple and len(value) > 1}
    dice = [name for name, value in lists.items() if all(map(is_die, value))]
    places = [name for name, value in lists.items() if dice and len(cells_in(value)) == len(lists[dice[0]])]
    return {places[0]: dice[0]} if len(places) == len(dice) == 1 else {}


def touch(a: Cell, b: Cell) -> bool:
    return bool(a.grid.lattice.distance(a, b) == 1)


def pieces_of(name: str, value: Value) -> list[Piece]:
    """The pieces that a variable's value puts on a board, or none if it does not hold cells."""
    if isinstance(value, Cell):
        return [Piece(name, "token", (value,))]
    if cells := cells_in(value):
        return [Piece(name, "scatter" if isinstance(value, frozenset) else "path", cells)]
    if isinstance(value, dict):
        held = [(spelling(key), item) for key, item in value.items() if not _places(key)]
    elif type(value) is tuple:
        held = [(str(index), item) for index, item in enumerate(value)]
    else:
        held = [("", item) for item in ordered(value)] if isinstance(value, frozenset) else []
    found = []
    for label, item in held:
        if isinstance(item, Cell):
            found.append(Piece(name, "token", (item,), label))
        elif cells := cells_in(item):
            found.append(Piece(name, "body", cells, label))
        elif type(item) is tuple and item and isinstance(item[0], Cell):  # a cell, then what stands on it
            found.append(Piece(name, "token", item[:1], " ".join(map(spelling, item[1:]))))
        elif item is not None and item != () and item != frozenset():
            return []
    return found


def is_chain(cells: tuple[Cell, ...]) -> bool:
    """Whether each cell is the one before it, or a neighbour of that."""
    return all(a == b or touch(a, b) for a, b in pairwise(cells))


def _places(key: Value) -> tuple[Cell, ...]:
    return (key,) if isinstance(key, Cell) else cells_in(key)


def values_by_cell(value: Value) -> dict[Cell, Value]:
    """A dict whose keys are cells, or runs of cells with a word or list as long, as a value for each cell."""
    if not isinstance(value, dict):
        return {}
    found: dict[Cell, Value] = {}
    for key, item in value.items():
        if isinstance(key, Cell):
            found[key] = item
        elif cells := cells_in(key):
            spread = isinstance(key, tuple) and type(item) in (str, tuple) and len(item) == len(cells)
            for cell, part in zip(cells, item if spread else [item] * len(cells), strict=True):
                if found.setdefault(cell, part) != part:  # overlapping groups that do not describe their cells
                    return {}
        else:
            return {}
    return found
