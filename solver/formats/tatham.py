"""Game IDs of Simon Tatham's Portable Puzzle Collection: one a line, in a link, or in a saved game.

An ID is `PARAMETERS:DESCRIPTION`, and does not say which game it is of. A link and a saved game do.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from solver.base.limits import ticking
from solver.formats import non, tiles
from solver.formats.clue_layouts import framed, with_counts
from solver.formats.grids import TITLE
from solver.formats.reading import FormatError, Reading, folded, of_cells, refused

_ID = re.compile(r"(?:[a-z]+:)??(?:([a-z]+):)?([0-9]{1,4})(?:x([0-9]{1,4}))?(?!x?[0-9])(\w*)([:#])(\S*)")
_LINK = re.compile(r"\S*/([a-z]+)\.html#(\S*)")
_SAVED_FIELD = re.compile(r"([A-Z]+) *:[0-9]+:(.*)")
_MOST_CELLS = 1_000_000
_DECIMAL = "[0-9]{1,6}"


class _Id(NamedTuple):
    width: int
    height: int
    options: str  # the parameters after the size
    description: str


def _cells(description: str, width: int, height: int, clue: str) -> list[Sequence[str]]:
    """The rows of a grid in which `a` to `z` are 1 to 26 empty cells, `_` only separates, and `clue` matches a clue."""
    cells = list[str]()
    for run, found, stray in ticking(re.findall(rf"([a-z])|({clue})|_|(.)", description)):
        if stray:
            raise FormatError(f"{stray!r} has no meaning in an ID of this game")
        if run:
            cells += "." * (ord(run) - ord("a") + 1)
        elif found:
            cells.append(found)
        if len(cells) > width * height:
            raise FormatError(f"this ID has more than the {width * height:,} cells of its grid")
    if len(cells) < width * height:
        raise FormatError(f"this ID has {len(cells):,} cells, and its grid has {width * height:,}")
    return folded(cells, width)


def _grid(clue: str, game: _Id) -> Reading:
    return of_cells(_cells(game.description, game.width, game.height, clue), 0)


def _loopy(game: _Id) -> Reading:
    if (tiling := re.search("t([0-9]+)", game.options)) and tiling[1] != "0":
        raise FormatError(f"`{tiling[0]}` is a grid of other shapes than squares, which these rules do not have")
    return _grid("[0-9]", game)


def _bridges(game: _Id) -> Reading:
    if (most := re.search("m([0-9]+)", game.options)) and most[1] != "2":
        raise FormatError(f"`{most[0]}` allows {most[1]} bridges between two islands, and these rules allow 2")
    if "L" in game.options:
        raise FormatError("`L` forbids loops of bridges, and these rules allow them")
    return _grid("[1-9]", game)


def _solo(game: _Id) -> Reading:
    """Its size is the number of boxes across and down."""
    for letter, variant in ("j", "jigsaw"), ("k", "killer"), ("x", "diagonal"):
        if letter in game.options:
            raise FormatError(f"`{letter}` makes this a {variant} sudoku, and these rules are for plain ones")
    size = game.width * game.height
    reading = of_cells(_cells(game.description, size, size, _DECIMAL), 0)
    reading.implies["box_width"] = (game.height,)
    return reading


def _numbers(written: str, between: str, count: int, each: str) -> list[str]:
    found = written.split(between)
    if len(found) != count or not all(re.fullmatch(each, number) for number in found):
        raise FormatError(f"an ID of this game and size has {count:,} clues with `{between}` between them")
    return found


def _towers(game: _Id) -> Reading:
    outside, _, inside = game.description.partition(",")
    size = game.width
    clues = [clue or "." for clue in _numbers(outside, "/", 4 * size, "[0-9]{0,6}")]
    inner = _cells(inside, size, size, _DECIMAL) if inside else [["."] * size] * size
    return framed(inner, folded(clues, size), 0)


def _tents(game: _Id) -> Reading:
    """Each letter is so many empty cells and then a tree, and the last tree lies just past the grid."""
    trees, _, numbers = game.description.partition(",")
    counts = _numbers(numbers, ",", game.width + game.height, _DECIMAL)
    runs = {"_": "T", "z": "." * 25} | {chr(ord("a") + gap): "." * (gap + 1) + "T" for gap in range(25)}
    cells = "".join(runs.get(letter, "") for letter in trees[: game.width * game.height + 2])
    if not runs.keys() >= set(trees) or len(cells) != game.width * game.height + 1 or cells[-1] != "T":
        raise FormatError(f"the trees of this ID do not make a grid of {game.width} by {game.height}")
    return with_counts(of_cells(folded(cells[:-1], game.width), 0), counts[game.width :], counts[: game.width], 0)


def _pattern(game: _Id) -> Reading:
    if "," in game.description:
        raise FormatError("this ID has cells that are filled in from the start, and these rules take only clues")
    written = _numbers(game.description, "/", game.width + game.height, rf"(?:{_DECIMAL}(?:\.{_DECIMAL})*)?")
    clues = [tuple(int(run) for run in clue.split(".") if run.strip("0")) for clue in written]
    return non.of_clues(clues[game.width :], clues[: game.width], [0] * game.height)


def _fifteen(game: _Id) -> Reading:
    numbers = _numbers(game.description, ",", game.width * game.height, _DECIMAL)
    if "0" not in numbers:
        raise FormatError("this ID has no gap, 0, so it may be of Sixteen or Twiddle, which have other moves")
    return tiles.of_numbers(folded(numbers, game.width), 0)


_GAMES: dict[str, tuple[str, Callable[[_Id], Reading]]] = {  # for each format, the game's name and its reader
    "slitherlink": ("loopy", _loopy),
    "hashi": ("bridges", _bridges),
    "masyu": ("pearl", partial(_grid, "[BW]")),
    "skyscrapers": ("towers", _towers),
    "tents": ("tents", _tents),
    "sudoku": ("solo", _solo),
    "non": ("pattern", _pattern),
    "tiles": ("fifteen", _fifteen),
}


def _puzzle(text: str, format: str) -> Reading:
    """Reads an ID, perhaps after its game's name, as if it stood on the first line."""
    if link := _LINK.fullmatch(text):
        text = f"{link[1]}:{unquote(link[2])}"
    if not (found := _ID.fullmatch(text)):
        raise FormatError("this is not a game ID", mend="write one a line, such as `4x3t0:a2a12121b1a`")
    if format not in _GAMES:
        raise FormatError("this is a game ID from Simon Tatham's collection, which has no game for these rules")
    name, read_id = _GAMES[format]
    if found[1] and found[1] != name:
        raise FormatError(f"this is a game of {found[1].title()}, and these rules are those of {name.title()}")
    if found[5] == "#":
        mend = "copy the game ID, which has `:`, from Specific in the game's menu"
        raise FormatError("this is a random seed, which only the game itself can turn into a puzzle", mend=mend)
    width, height = int(found[2]), int(found[3] or found[2])
    if not 0 < width * height <= _MOST_CELLS:
        raise FormatError(f"a grid has from 1 to {_MOST_CELLS:,} cells")
    return read_id(_Id(width, height, found[4], found[6]))


def _on_line(number: int, text: str, format: str) -> Reading:
    try:
        reading = _puzzle(text, format)
    except FormatError as fault:
        return refused(FormatError(fault.message, number, mend=fault.mend))
    reading.lines = [number] * len(reading.rows)
    return reading


def _saved_game(lines: Sequence[str], format: str) -> Reading:
    """The puzzle as it started; the moves that were made are left out."""
    fields = {found[1]: (at, found[2]) for at, line in enumerate(lines) if (found := _SAVED_FIELD.match(line.strip()))}
    if missing := [key for key in ("GAME", "CPARAMS", "DESC") if key not in fields]:
        return refused(FormatError(f"this saved game has no line `{missing[0]}`"))
    name = re.sub("[^a-z]", "", fields["GAME"][1].lower())
    return _on_line(fields["DESC"][0], f"{name}:{fields['CPARAMS'][1]}:{fields['DESC'][1]}", format)


def read(lines: Sequence[str], format: str) -> Iterator[Reading]:
    if any(line.lstrip().startswith("SAVEFILE:") for line in lines):
        yield _saved_game(lines, format)
        return
    title = ""
    for number, line in ticking(enumerate(line.strip() for line in lines)):
        if heading := TITLE.fullmatch(line):
            title = heading[1]
        elif line and not line.startswith("#"):
            reading = _on_line(number, line.strip('"'), format)
            reading.title, title = title, ""
            yield reading
