"""CGP: a position on one line, `ROWS RACKS SCORES ZERO_TURNS [opcode operands;]...`."""

import re
from typing import NamedTuple

from solver.base.errors import Place, PuzzleError
from solver.base.limits import reserve
from solver.values.base import brief

_FORM = "a CGP line is the rows, the racks, the scores and the scoreless turns: `15/15/.../15 AEINRST/ 0/0 0`"
_NUMBERS = re.compile(r"[-+]?[0-9]+(/[-+]?[0-9]+)*;?")
_BETWEEN_OPTIONS = re.compile(r";|\s(?=--?[a-z])")  # MAGPIE's flags need no semicolons


class Cgp(NamedTuple):
    """`rows` have `.` for an empty square. `rack` is that of the player to move."""

    rows: tuple[str, ...]
    rack: str
    options: dict[str, str]
    place: Place

    def place_of_row(self, row: int) -> Place:
        """Rows count from 1, and the one after the last is the racks."""
        fields = list(re.finditer(r"\S+", self.place.text))
        before = fields[0][0].split("/")[: row - 1]
        start = fields[1].start() if row > len(self.rows) else fields[0].start() + sum(len(r) + 1 for r in before)
        return self.place._replace(column=start + 1)


def _empty_squares(number: re.Match[str]) -> str:
    if len(number[0]) > 3:
        raise PuzzleError(f"no board has {brief(number[0], 20)} empty squares in a row", mend=_FORM)
    return "." * int(number[0])


def read_cgp(place: Place) -> Cgp:
    """The position on the line that `place` holds."""
    fields = place.text.split(maxsplit=4)
    if len(fields) < 2:
        raise PuzzleError("the CGP line has no racks after its rows", place, _FORM)
    for number in fields[2:4]:
        if not _NUMBERS.fullmatch(number):
            raise PuzzleError(f"the CGP line has {brief(number)} where a number belongs", place, _FORM)
    reserve(500 * len(fields[0]), "the board")
    try:
        rows = re.sub("[0-9]+", _empty_squares, fields[0]).split("/")
    except PuzzleError as error:
        raise error.at(place) from None
    operations = (operation.split() for operation in _BETWEEN_OPTIONS.split("".join(fields[4:])))
    options = {words[0].lstrip("-"): " ".join(words[1:]) for words in operations if words}
    return Cgp(tuple(rows), fields[1].partition("/")[0], options, place)
