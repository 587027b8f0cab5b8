"""How clues outside the grid are given to the rulebooks, whichever program wrote them."""

from collections.abc import Sequence

from solver.formats.reading import FormatError, Reading, of_cells

Cells = Sequence[str]


def with_counts(grid: Reading, rows: Cells, columns: Cells, line: int) -> Reading:
    """The grid with a number, or `.`, for each row and column."""
    for name, counts in ("rows", rows), ("columns", columns):
        for count in counts:
            if count != "." and not (count.isascii() and count.isdigit() and len(count) < 7):
                raise FormatError(f"each of the {name} has a number, and {count!r} is not one", line)
        grid.implies[name] = (tuple(count if count == "." else int(count) for count in counts),)
    return grid


def framed(inner: Sequence[Cells], sides: Sequence[Cells], lines: Sequence[int] | int) -> Reading:
    """The grid in a frame of clues. `sides` are the top, the bottom, the left and the right."""
    top, bottom, left, right = sides
    middle = [[first, *row, last] for first, row, last in zip(left, inner, right, strict=True)]
    return of_cells([[".", *top, "."], *middle, [".", *bottom, "."]], lines)
