"""Nonograms in the XML of webpbn.com: a `puzzleset` of puzzles, each with its clues, its picture or both."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from solver.formats import non, xml_tree
from solver.formats.reading import FormatError, Reading, refused
from solver.formats.xml_tree import line_of, text_in


def _refuse_colors(puzzle: Element) -> None:
    """Any one colour will do for the ink."""
    usual = puzzle.get("defaultcolor", "black")
    counts = list(puzzle.iter("count"))
    for count in counts:
        if count.get("color", usual) != counts[0].get("color", usual):
            raise FormatError("this clue has a second colour", line_of(count), mend=non.ONLY_BLACK)


def _clues(puzzle: Element, kind: str) -> list[tuple[int, non.Clue]]:
    """The clues of the rows or of the columns, each with its line."""
    found = []
    for line in puzzle.findall(f"clues[@type='{kind}']/line"):
        counts = [(count.text or "").strip() for count in line.findall("count")]
        if not all(re.fullmatch(r"[0-9]{1,6}", count) and int(count) for count in counts) and counts != ["0"]:
            mend = "a blotted clue, which hides its length, cannot be solved" if "0" in counts else None
            raise FormatError("a `count` is the length of a run, from 1", line_of(line), mend=mend)
        found.append((line_of(line), tuple(filter(None, map(int, counts)))))
    return found


def _goal(puzzle: Element) -> tuple[int, list[str]] | None:
    """The line of the intended picture, and its rows with 1 for ink and 0 for none."""
    goals = (each.find("image") for each in puzzle.findall("solution") if each.get("type", "goal") == "goal")
    if (image := next(goals, None)) is None:
        return None
    signs = {"white": "."} | {each.get("name", ""): each.get("char", ".") for each in puzzle.findall("color")}
    paper = signs.get(puzzle.get("backgroundcolor", "white"), ".")
    rows = ["".join(row.split()) for row in (image.text or "").split("|") if row.strip()]
    if len(set("".join(rows)) - {paper}) > 1:
        raise FormatError("this picture has several colours", line_of(image), mend=non.ONLY_BLACK)
    if len(set(map(len, rows))) != 1:
        raise FormatError("the rows of this picture, between bars, must have one length", line_of(image))
    return line_of(image), ["".join("0" if sign == paper else "1" for sign in row) for row in rows]


def _puzzle(puzzle: Element) -> Reading:
    if (kind := puzzle.get("type", "grid")) != "grid":
        raise FormatError(f"this puzzle is a {kind!r}, and only a grid of squares can be solved", line_of(puzzle))
    _refuse_colors(puzzle)
    rows, columns, goal = _clues(puzzle, "rows"), _clues(puzzle, "columns"), _goal(puzzle)
    if goal and not (rows or columns):
        line, picture = goal
        rows = [(line, non.runs(row)) for row in picture]
        columns = [(line, non.runs("".join(column))) for column in zip(*picture, strict=True)]
    if not (rows and columns):
        raise FormatError(f"this puzzle has no clues for its {'columns' if rows else 'rows'}", line_of(puzzle))
    across, down = [clue for _, clue in rows], [clue for _, clue in columns]
    reading = non.of_clues(across, down, [line for line, _ in rows])
    if goal:
        reading.false_claims += non.misfits(goal[0], "".join(goal[1]), across, down)
    return reading


def read(lines: Sequence[str], format: str) -> Iterator[Reading]:
    try:
        root = xml_tree.parse(lines)
    except FormatError as fault:
        yield refused(fault)
        return
    for puzzle in root.iter("puzzle"):
        try:
            reading = _puzzle(puzzle)
        except FormatError as fault:
            reading = refused(fault)
        reading.title = text_in(puzzle, "title")
        yield reading
