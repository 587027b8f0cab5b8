"""A word game's tiles, as lines of `tile,count,value` and perhaps `,vowel`. A heading may give another order."""

import csv
import re
from collections.abc import Sequence

from solver.base.limits import ticking
from solver.formats.reading import FormatError

_COLUMNS = {
    "tile": ("tile", "letter", "symbol", "char", "character"),
    "count": ("count", "quantity", "number", "frequency", "amount"),
    "value": ("value", "points", "score"),
}
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])|sep=|```")  # not a spreadsheet's error, such as #REF!
_LONGEST_TILE = 5  # with its brackets
_A_LINE = "write `tile,count,value`, such as `A,9,1`"


def _fields(number: int, line: str) -> list[str]:
    mark = max(",;\t", key=line.count)
    try:
        return [field.strip() for field in next(csv.reader([line], delimiter=mark, skipinitialspace=True))]
    except csv.Error as error:
        raise FormatError(f"this line is not CSV: {error}", number) from None


def read(lines: Sequence[str]) -> dict[str, dict[str, int]]:
    tiles: dict[str, dict[str, int]] = {}
    columns = {"tile": 0, "count": 1, "value": 2}
    for number, line in ticking(enumerate(lines)):
        if not line.strip(" \t,;") or _COMMENT.match(line):
            continue
        fields = _fields(number, line)
        named = {key: at for at, field in enumerate(fields) for key in _COLUMNS if field.lower() in _COLUMNS[key]}
        if not tiles and named.keys() >= {"count", "value"}:
            columns = {"tile": min({0, 1, 2} - {named["count"], named["value"]})} | named
            continue
        if not tiles and len(fields[0]) > _LONGEST_TILE and not any(fields[1:]):  # a title
            continue
        is_whole = len(fields) > max(columns.values())
        tile = fields[columns["tile"]].removeprefix("[").removesuffix("]") if is_whole else ""
        if not tile:
            raise FormatError("this line is not a tile with its count and value", number, 0, _A_LINE)
        if tile.lower() in ("total", "sum"):
            raise FormatError("this looks like a row of totals, not a tile", number, 0, "remove it")
        if tile in tiles:
            raise FormatError(f"the tile {tile} is listed twice", number, 0, "keep one")
        for key in "count", "value":
            at = columns[key]
            if not re.fullmatch(r"[0-9]{1,18}(\.0*)?", fields[at]):
                why = f"the {key} of {tile} must be a whole number, not {fields[at]!r}"
                raise FormatError(why, number, max(line.find(fields[at]), 0), _A_LINE)
        tiles[tile] = {key: int(fields[columns[key]].partition(".")[0]) for key in ("value", "count")}
    if not tiles:
        raise FormatError("the file has no tiles", mend=_A_LINE)
    return tiles
