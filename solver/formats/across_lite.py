"""The grid of an Across Lite crossword: a binary `.puz` file, or its text form. In both, `.` is a block."""

import re
from collections.abc import Iterator, Sequence

from solver.formats import xd
from solver.formats.reading import FormatError, Numbered, Reading, attempt, folded, refused

_SIGNS = str.maketrans(".:-? ", "##...")  # `:` is a block of a diagramless puzzle
_DAMAGED = "this `.puz` file is cut short or damaged"
_HEADING = re.compile(r"<([A-Za-z][A-Za-z0-9 ]*)>")


def _grid(rows: Sequence[str], lines: list[int]) -> Reading:
    """Where the solution is not known, every cell has an X."""
    usual = [row.translate(_SIGNS).upper() for row in rows]
    if set("".join(usual)) <= {"X", "#"}:
        usual = [row.replace("X", ".") for row in usual]
    return Reading(usual, lines)


def read_binary(content: bytes) -> Reading:
    """A `.puz` file. Its rows stand for lines."""
    import puz

    puzzle, doubts = puz.Puzzle(), []
    try:
        puzzle.load(content)
    except (puz.PuzzleFormatError, ValueError, IndexError) as error:
        # The checksums are tried last, and many programs write wrong ones.
        if "checksum" not in getattr(error, "message", ""):
            return refused(FormatError(_DAMAGED))
        doubts.append(FormatError("a checksum of this file is wrong, so it may be damaged"))
    if not 0 < len(puzzle.solution) == puzzle.width * puzzle.height:
        return refused(FormatError(_DAMAGED))
    cells = puzzle.solution
    if puzzle.solution_state != puz.SolutionState.Unlocked:
        cells = re.sub(r"[^.:]", "-", cells)
        if puzzle.solution_state == puz.SolutionState.Locked:
            doubts.append(FormatError("the solution is scrambled, so only the blocks are read"))
    reading = _grid(list(map("".join, folded(cells, puzzle.width))), list(range(puzzle.height)))
    reading.title, reading.doubts = puzzle.title.strip(), doubts
    rebus_cells = puzzle.extensions.get(puz.Extensions.Rebus, b"")[: len(cells)]
    if (at := next((at for at, key in enumerate(rebus_cells) if key), None)) is not None:
        reading.fault = FormatError(f"this is a rebus cell, and {xd.ONE_LETTER}", *divmod(at, puzzle.width))
    return reading


def _puzzle(lines: Numbered) -> Reading:
    sections: dict[str, Numbered] = {}
    below = Numbered()
    for number, line in lines:
        if heading := _HEADING.fullmatch(line.strip()):
            below = []
            sections.setdefault(heading[1].upper(), below)
        elif line.strip():
            below.append((number, line))
    if not (grid := sections.get("GRID")):
        raise FormatError("this puzzle has no rows under `<GRID>`", lines[0][0])
    rows = ["".join(line.split()) for _, line in grid]
    for number, line in sections.get("SIZE", [])[:1]:
        size = sorted(map(int, re.findall("[0-9]{1,9}", line)))
        if size != sorted([len(rows[0]), len(rows)]):
            raise FormatError(f"this is not the size of the grid, which is {len(rows[0])}x{len(rows)}", number)
    for _, line in sections.get("REBUS", []):
        if rebus := re.fullmatch(r"(\S):([^:]+):.*", line.strip()):
            xd.refuse_rebus(grid, rebus[1], rebus[2])
            rows = [row.replace(rebus[1], rebus[2]) for row in rows]
    reading = _grid(rows, [number for number, _ in grid])
    reading.title = " ".join(line.strip() for _, line in sections.get("TITLE", []))
    return reading


def read(lines: Sequence[str], format: str) -> Iterator[Reading]:
    starts = [number for number, line in enumerate(lines) if "<ACROSS PUZZLE" in line.upper()]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield attempt(_puzzle, list(enumerate(lines[start:end], start)))
