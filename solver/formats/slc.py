"""Sokoban collections in XML, `.slc`: each `Level` has an `L` for each row."""

from collections.abc import Iterator, Sequence

from solver.formats import sokoban, xml_tree
from solver.formats.reading import FormatError, Reading, attempt, refused
from solver.formats.xml_tree import line_of


def read(lines: Sequence[str], format: str) -> Iterator[Reading]:
    try:
        root = xml_tree.parse(lines)
    except FormatError as fault:
        yield refused(fault)
        return
    for level in root.iter("level"):
        rows = [(line_of(row), (row.text or "").strip("\n").rstrip()) for row in level.findall("l")]
        if any(row for _, row in rows):
            reading = attempt(sokoban.level_of, rows)
        else:
            reading = refused(FormatError("this level has no rows", line_of(level), mend="put each row in `<L>`"))
        reading.title = level.get("Id", "").strip()
        yield reading
