"""The rows of a board or a net, as people write them."""

from collections.abc import Sequence

from solver.base.errors import Place, PuzzleError
from solver.base.limits import reserve, ticking
from solver.values.base import Value, brief, text


class Doubtful:
    """Data from which YAML dropped or joined lines. It is an error only if it is used as the rows of a board."""

    fault: tuple[str, Place, str]


class DoubtfulText(Doubtful, str):
    lost_lines = False


class DoubtfulList(Doubtful, tuple[Value, ...]):
    pass


class RaggedRows(PuzzleError):
    """Rows differ in length. `row` is the odd one, from 0, among `height` rows, and it has `length` cells."""

    row = height = length = 0


def refuse_doubtful(rows: Value) -> None:
    """Raises if YAML dropped or joined lines of these rows."""
    if isinstance(rows, Doubtful):
        raise PuzzleError(*rows.fault)


def read_rows(rows: Value) -> list[Sequence[Value]]:
    """Any spelling of rows as a list of rows. A text block loses trailing blanks and outer blank lines."""
    refuse_doubtful(rows)
    if isinstance(rows, str) and "\n" in rows:
        reserve(64 * rows.count("\n"), "a list of rows")
        lines = [line.rstrip(" \t\r") for line in rows.split("\n")]
        filled = [y for y, line in enumerate(lines) if line]
        return [*lines[filled[0] : filled[-1] + 1]] if filled else []
    if isinstance(rows, str | int):
        return [_row(rows)]
    if isinstance(rows, tuple | list):
        if {*map(type, rows)} == {str}:
            return list(rows)
        return [_row(row) for row in ticking(rows)]
    raise PuzzleError(f"rows are a text block, a list of texts or a list of lists, not {brief(rows)}")


def _row(row: Value) -> Sequence[Value]:
    refuse_doubtful(row)
    if isinstance(row, str | int):  # a row of digits reads as a number, which spells it exactly
        return text(row).lower() if isinstance(row, bool) else text(row)
    if isinstance(row, tuple | list):
        return tuple(row)
    raise PuzzleError(f"a row is text or a list, not {brief(row)}", mend="quote each row, or write a `|` block")
