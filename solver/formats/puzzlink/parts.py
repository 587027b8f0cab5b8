"""The parts of an address's body: which cells or clues each one lists, and what data of a rulebook they become.

Data is in the form that a puzzle file gives it, but for grids, which are rows of text cells.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from string import ascii_letters
from typing import Any, ClassVar

from solver.base.limits import ticking
from solver.formats.puzzlink.addresses import Address
from solver.formats.puzzlink.codes import BASE_36, EMPTY, Body, code_named, halved
from solver.formats.reading import FormatError

Cell = tuple[int, int]
Cells = dict[Cell, str]  # a frame of clues has the coordinates -1, and the width or the height


@dataclass
class Sheet:
    """A puzzle, as the parts fill it in or write it out."""

    width: int
    height: int
    grids: dict[str, Cells] = field(default_factory=dict)
    others: dict[str, Any] = field(default_factory=dict)
    rooms: list[list[Cell]] = field(default_factory=list)

    @property
    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.height) for x in range(self.width)]


@dataclass(frozen=True)
class Part:
    """`data` names what it gives. `signs` has the code's value for each of the rulebook's signs that differs."""

    data: tuple[str, ...]
    code: str = "numbers"
    signs: Mapping[str, str] = field(default_factory=dict)
    has_letters: bool = False  # in the rulebook, letters from A are numbers from 10
    is_optional: bool = False  # it is left out if it is empty
    presets: Mapping[str, str] = field(default_factory=dict)  # by its letter, the pieces of each standard bank
    data_count: ClassVar[int] = 1
    is_grid: ClassVar[bool] = True
    margins: ClassVar[tuple[int, int]] = (0, 0)  # the rows and columns that the grid has before and after its cells

    def read(self, body: Body, sheet: Sheet) -> None:
        raise NotImplementedError

    def write(self, sheet: Sheet) -> str:
        raise NotImplementedError

    def decoded(self, body: Body, count: int) -> list[str]:
        is_blank = body.text[:1] in ("", "/") or (self.is_optional and not body.rest.strip("/"))
        values = [EMPTY] * count if is_blank else code_named(self.code).read(body, count)
        meant = {value: sign for sign, value in reversed(list(self.signs.items())) if value != EMPTY}
        return [meant.get(value, value) for value in values]

    def encoded(self, signs: Iterable[str]) -> str:
        values = [self.signs.get(sign, sign) for sign in signs]
        if self.has_letters:
            values = [str(int(value, 36)) if re.fullmatch("[a-zA-Z]", value) else value for value in values]
        return "" if self.is_optional and set(values) == {EMPTY} else code_named(self.code).write(values)


class OnCells(Part):
    """A value for each cell, in reading order."""

    def places(self, sheet: Sheet) -> list[Cell]:
        return sheet.cells

    def read(self, body: Body, sheet: Sheet) -> None:
        places = self.places(sheet)
        sheet.grids.setdefault(self.data[0], {}).update(zip(places, self.decoded(body, len(places)), strict=True))

    def write(self, sheet: Sheet) -> str:
        return self.encoded(sheet.grids[self.data[0]][cell] for cell in self.places(sheet))


class OnFrame(OnCells):
    """The outer rows and columns of a grid that is typed with its clues around it: top, bottom, left, right."""

    margins = (1, 1)

    def places(self, sheet: Sheet) -> list[Cell]:
        across = [(x, y) for y in (-1, sheet.height) for x in range(sheet.width)]
        return across + [(x, y) for x in (-1, sheet.width) for y in range(sheet.height)]


class OnHeads(Part):
    """An extra top row and left column of halved cells. Only those before an empty cell have a clue."""

    margins = (1, 0)

    def _places(self, sheet: Sheet) -> list[Cell]:
        cells = sheet.grids[self.data[0]]
        above = [(x, -1) for x in range(sheet.width) if cells[x, 0] == EMPTY]
        return above + [(-1, y) for y in range(sheet.height) if cells[0, y] == EMPTY]

    def read(self, body: Body, sheet: Sheet) -> None:
        cells, places = sheet.grids[self.data[0]], self._places(sheet)
        cells |= {(x, -1): "#" for x in range(-1, sheet.width)} | {(-1, y): "#" for y in range(sheet.height)}
        for (x, y), clue in zip(places, self.decoded(body, len(places)), strict=True):
            cells[x, y] = halved(clue, EMPTY) if y < 0 else halved(EMPTY, clue)

    def write(self, sheet: Sheet) -> str:
        cells = sheet.grids[self.data[0]]
        if any(sign == EMPTY for cell, sign in cells.items() if min(cell) < 0):
            raise FormatError("an address has no empty cell in the top row or the left column")
        return self.encoded(cells[cell].strip("#\\") or EMPTY for cell in self._places(sheet))


class Borders(Part):
    """Which neighbours have a border between them. The data has the name of its room on each cell."""

    def _links(self, sheet: Sheet) -> list[list[tuple[Cell, Cell]]]:
        across = [((x, y), (x + 1, y)) for x, y in sheet.cells if x + 1 < sheet.width]
        return [across, [((x, y), (x, y + 1)) for x, y in sheet.cells if y + 1 < sheet.height]]

    def read(self, body: Body, sheet: Sheet) -> None:
        has_border: dict[tuple[Cell, Cell], bool] = {}
        for links in self._links(sheet):
            bits = code_named("bits").read(body, len(links)) if body.text else [EMPTY] * len(links)
            has_border |= {link: bit != EMPTY for link, bit in zip(links, bits, strict=True)}
        sheet.rooms = _rooms(sheet, [link for link, is_cut in has_border.items() if not is_cut])
        names = ascii_letters if len(sheet.rooms) <= len(ascii_letters) else map(str, range(1, len(sheet.rooms) + 1))
        cells = {cell: name for room, name in zip(sheet.rooms, names, strict=False) for cell in room}
        for x, y in (a for (a, b), is_cut in has_border.items() if is_cut and cells[a] == cells[b]):
            why = f"the border after row {y + 1} and column {x + 1} has the same room on both sides"
            raise body.error(why, "close the room, or take the border out")
        sheet.grids[self.data[0]] = cells

    def write(self, sheet: Sheet) -> str:
        cells, lists = sheet.grids[self.data[0]], self._links(sheet)
        sheet.rooms = _rooms(sheet, [(a, b) for links in lists for a, b in links if cells[a] == cells[b]])
        bits = ([EMPTY if cells[a] == cells[b] else "1" for a, b in links] for links in lists)
        return "".join(map(code_named("bits").write, bits))


def _rooms(sheet: Sheet, links: Iterable[tuple[Cell, Cell]]) -> list[list[Cell]]:
    """The cells that the links join. Each room starts with its first cell in reading order, and they come so too."""
    beside: dict[Cell, list[Cell]] = {cell: [] for cell in sheet.cells}
    for a, b in ticking(links):
        beside[a].append(b)
        beside[b].append(a)
    rooms, seen = [], set[Cell]()
    for first in (cell for cell in beside if cell not in seen):
        seen.add(first)
        rooms.append(room := [first])
        for cell in ticking(room):
            room += (fresh := [near for near in beside[cell] if near not in seen])
            seen.update(fresh)
    return rooms


class ByRoom(Part):
    """A value for each room of the borders before it. It is put on the room's first cell."""

    def read(self, body: Body, sheet: Sheet) -> None:
        clues = zip((room[0] for room in sheet.rooms), self.decoded(body, len(sheet.rooms)), strict=True)
        sheet.grids[self.data[0]] = dict.fromkeys(sheet.cells, EMPTY) | dict(clues)

    def write(self, sheet: Sheet) -> str:
        cells = sheet.grids[self.data[0]]
        clues = [[cells[cell] for cell in room if cells[cell] != EMPTY] or [EMPTY] for room in sheet.rooms]
        if any(len(each) > 1 for each in clues):
            raise FormatError("an address has one clue for a room, and a room here has more")
        return self.encoded(clue for [clue] in clues)


def _number(sign: str) -> int | str:
    return int(sign) if sign.isdigit() else sign


class Outside(Part):
    """Two lists: a clue for each column, and one for each row."""

    data_count, is_grid = 2, False

    def read(self, body: Body, sheet: Sheet) -> None:
        clues = list(map(_number, self.decoded(body, sheet.width + sheet.height)))
        sheet.others |= zip(self.data, (clues[: sheet.width], clues[sheet.width :]), strict=True)

    def write(self, sheet: Sheet) -> str:
        return self.encoded(EMPTY if clue is None else str(clue) for name in self.data for clue in sheet.others[name])


class Stacks(Part):
    """Likewise, with a list of clues for each line. A line has a place for every second cell, the nearest first."""

    data_count, is_grid = 2, False

    def _depths(self, sheet: Sheet) -> list[int]:
        return [(sheet.height + 1) // 2] * sheet.width + [(sheet.width + 1) // 2] * sheet.height

    def read(self, body: Body, sheet: Sheet) -> None:
        depths = self._depths(sheet)
        clues = iter(self.decoded(body, sum(depths)))
        stacks = [[_number(clue) for clue in islice(clues, depth) if clue != EMPTY][::-1] or [0] for depth in depths]
        sheet.others |= zip(self.data, (stacks[: sheet.width], stacks[sheet.width :]), strict=True)

    def write(self, sheet: Sheet) -> str:
        stacks = (re.findall("[1-9][0-9]*", str(line)) for name in self.data for line in _lines(sheet.others[name]))
        signs = []
        for stack, depth in zip(stacks, self._depths(sheet), strict=True):
            if len(stack) > depth:
                raise FormatError(f"an address has room for {depth} clues in this line, and not for {' '.join(stack)}")
            signs += stack[::-1] + [EMPTY] * (depth - len(stack))
        return self.encoded(signs)


def _lines(data: Any) -> Sequence[Any]:
    return data.strip().splitlines() if isinstance(data, str) else list(data)


class Count(Part):
    """A decimal number, and then `/`."""

    is_grid = False

    def read(self, body: Body, sheet: Sheet) -> None:
        if not (found := re.match("([0-9]{1,9})(?:/|$)", body.rest)):
            raise body.error(f"the number for `{self.data[0]}` belongs here")
        sheet.others[self.data[0]] = int(found[1])
        body.at += found.end()

    def write(self, sheet: Sheet) -> str:
        return f"{sheet.others[self.data[0]]}/"


class Shapes(Part):
    """A bank of pieces: `//` and the letter of a preset, or else `/COUNT/PIECE/PIECE...`.

    A piece is its width and its height, a sign each, and then its cells as bits, of which the last may be left out.
    It is read as a drawing, and written from a list of cells.
    """

    is_grid = False

    def read(self, body: Body, sheet: Sheet) -> None:
        if found := re.match(r"//(\w)", body.rest):
            if found[1] not in self.presets:
                raise body.error(f"these rules lack the set of pieces `{found[1]}`")
            pieces = self.presets[found[1]].split()
        elif found := re.match(r"/([0-9]{1,9})((?:/[1-9a-z]{2}[0-9a-v]++)*+)", body.rest):
            if len(pieces := found[2].split("/")[1:]) != int(found[1]):
                raise body.error(f"the address has {len(pieces)} of its {found[1]} pieces", "copy the whole address")
        else:
            raise body.error("the list of pieces belongs here", "copy the whole address")
        sheet.others[self.data[0]] = [self.item(body, _rows_of_piece(body, piece)) for piece in ticking(pieces)]
        body.at += found.end()

    def item(self, body: Body, rows: list[str]) -> Any:
        return "/".join(rows)

    def cells(self, item: Any) -> Sequence[Cell]:
        return list(item)

    def write(self, sheet: Sheet) -> str:
        pieces = [_piece(self.cells(item)) for item in ticking(sheet.others[self.data[0]])]
        letters = (letter for letter, preset in self.presets.items() if sorted(preset.split()) == sorted(pieces))
        return next((f"//{letter}" for letter in letters), "/".join(["", str(len(pieces)), *pieces]))


class Lengths(Shapes):
    """Likewise, where each piece is straight and is given by its length."""

    def item(self, body: Body, rows: list[str]) -> Any:
        if EMPTY in (signs := "".join(rows)) or len(signs) not in (len(rows), len(rows[0])):
            raise body.error(f"these rules have only straight pieces, and not {'/'.join(rows)}")
        return len(signs)

    def cells(self, item: Any) -> Sequence[Cell]:
        return [(x, 0) for x in range(item)]


def _rows_of_piece(body: Body, piece: str) -> list[str]:
    if not re.fullmatch("[1-9a-z]{2}0*+[1-9a-v][0-9a-v]*+", piece):
        raise body.error(f"{piece[:20]!r} is not a piece")
    width, height = int(piece[0], 36), int(piece[1], 36)
    bits = code_named("bits").read(Body(piece[2:].ljust(width * height, "0"), 0), width * height)
    return ["".join(bits[top : top + width]).replace("1", "X") for top in range(0, len(bits), width)]


def _piece(cells: Sequence[Cell]) -> str:
    across, down = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    if max(len(across), len(down)) >= len(BASE_36):
        raise FormatError(f"an address has no piece of more than {len(BASE_36) - 1} cells a side")
    bits = code_named("bits").write(["1" if (x, y) in cells else EMPTY for y in down for x in across])
    return BASE_36[len(across)] + BASE_36[len(down)] + bits.rstrip("0")


PARTS: dict[str, type[Part]] = {
    "cells": OnCells,
    "frame": OnFrame,
    "heads": OnHeads,
    "borders": Borders,
    "by_room": ByRoom,
    "outside": Outside,
    "stacks": Stacks,
    "count": Count,
    "shapes": Shapes,
    "lengths": Lengths,
}


def read_data(address: Address, parts: Sequence[Part]) -> dict[str, Any]:
    """The data that the address gives."""
    body, sheet = Body(address.body, address.column), Sheet(address.width, address.height)
    for part in parts:
        part.read(body, sheet)
    if body.rest.strip("/"):
        why = f"the address goes on after the last of the clues that these rules take, with {body.rest[:20]!r}"
        raise body.error(why, "if that is a kind of clue which they lack, add its constraint in a file of your own")
    return {name: _typed_out(cells) for name, cells in sheet.grids.items()} | sheet.others


def _typed_out(cells: Cells) -> str | list[list[str]]:
    """A grid as a person would type it."""
    across, down = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    rows = [[cells.get((x, y), EMPTY) for x in across] for y in down]
    widest = max(map(len, cells.values()))
    if widest == 1:
        return "".join("".join(row) + "\n" for row in rows)
    if len(across) == 1:  # with no spaces in it, text would be read sign by sign
        return rows
    return "".join(" ".join(cell.ljust(widest) for cell in row).rstrip() + "\n" for row in rows)


def write_address(genre: str, parts: Sequence[Part], data: Mapping[str, Any]) -> Address:
    """The address for data whose grids are rows of text cells."""
    before, after = max(part.margins for part in parts)
    grids = {part.data[0]: data[part.data[0]] for part in parts if part.is_grid}
    sizes: set[tuple[int, ...]] = {
        (len(row) - before - after, len(rows) - before - after) for rows in grids.values() for row in rows
    }
    sizes |= {tuple(len(_lines(data[name])) for name in part.data) for part in parts if part.data_count == 2}
    if len(sizes) != 1 or min(size := sizes.pop()) < 1:
        raise FormatError("an address holds one rectangle of cells, and this data does not make one")
    sheet = Sheet(size[0], size[1], others=dict(data))
    for name, rows in grids.items():
        sheet.grids[name] = {(x, y): sign for y, row in enumerate(rows, -before) for x, sign in enumerate(row, -before)}
    return Address(genre, "", sheet.width, sheet.height, "".join(part.write(sheet) for part in parts))
