"""Sokoban collections, `.xsb` and `.sok`. Signs that it does not know are left for the rulebook to judge."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from solver.base.limits import reserve, ticking
from solver.formats.reading import FormatError, Numbered, Reading, attempt
from solver.formats.run_lengths import expand

REPLACES_SIGNS = True  # the letters and digits, for which a puzzle's own queries may have other uses
_USUAL = str.maketrans("pPbB-_\xa0", "@+$*   ")
_SIGNS = frozenset("#@+$*.pPbB-_ \xa00123456789()|")
_AROUND_WALLS = "-_ \t\xa0\ufffd()|0123456789"  # a row with an undecoded byte must not pass for a note
_MOVES = re.compile(r"[\d\s(*\[{]*[lurdLURD][lurdLURD\d\s()*\[\]{}]*")
_FIELD = re.compile(r"([A-Za-z][\w /-]{0,30}):(.*)")
_SOLUTION = re.compile(r"(?:best |optimal )?solution\b[^:]*(?::(.*))?", re.IGNORECASE)
_USUAL_KEYS = frozenset(
    {"title", "author", "copyright", "date", "comment", "collection", "set", "email", "url", "note"}
)
_LONGEST_WORD = 8  # a longer line of l, u, r and d is no title


def _is_closed(line: str) -> bool:
    """Whether, floor aside, the line starts and ends with a wall or a box on a target."""
    inner = line.strip(_AROUND_WALLS)
    is_walled = bool(inner) and inner[0] in "#*B" and inner[-1] in "#*B" and not line[-1].isdigit()
    return is_walled and (_SIGNS.issuperset(line) or (inner[0] == "#" == inner[-1]))


def _board_lines(lines: Sequence[str]) -> list[bool]:
    """Which lines are rows of a level. One with a gap in its wall counts, or its level would be cut in two."""
    closed = list(map(_is_closed, ticking(lines)))
    found = closed[:]
    for order in (range(1, len(lines)), range(len(lines) - 2, -1, -1)):
        for at in ticking(order):
            line = lines[at]
            if not found[at] and found[at - order.step] and line and not re.fullmatch(r"[#( ]*\d+[.) ]*", line):
                is_inside = 0 <= at + order.step < len(lines) and closed[at + order.step]
                has_wall, has_only_signs = line.lstrip(_AROUND_WALLS)[:1] == "#", _SIGNS.issuperset(line)
                found[at] = (has_only_signs and (is_inside or not set(line).isdisjoint("#$@"))) or (
                    is_inside and has_wall
                )
    return found


def level_of(lines: Numbered) -> Reading:
    """The rows of one level, in the usual signs."""
    level = Reading([], [])
    for number, line in lines:
        text = expand(line, number)
        reserve(len(text) + 64 * text.count("|"), "a level")
        rows = text.removesuffix("|").translate(_USUAL).split("|")
        level.rows += [row.rstrip() for row in rows]
        level.lines += [number] * len(rows)
    for number, row in zip(level.lines, level.rows, strict=True):
        if row and not _is_closed(row):
            level.doubts.append(FormatError("this row of the level does not start and end with a wall", number))
            break
    return level


class _Notes:
    """The text between two boards: what it says of the level above, and the lines that could be a title."""

    def __init__(self, lines: Numbered, above: Reading | None, is_titled: bool) -> None:
        self.title, self.is_named = "", False  # of the level below
        self.first: tuple[bool, str] | None = None  # that could be a title, and whether it touches the level above
        self.has_later_paragraph = False
        heading, has_gap, named_at = None, False, -1
        gaps = [number for number, line in lines if not line]
        last_gap, filled = max(gaps, default=-1), [number for number, line in lines if line]
        # In a `.sok` file, the last line before a board is its title if it stands by itself, whatever it says.
        alone = filled[-1] if filled and (filled[-1] - 1 in gaps or (above is None and len(filled) == 1)) else None
        moves: dict[int, list[str]] = {}
        for number, line in ((number, line.strip()) for number, line in ticking(lines)):
            field = _FIELD.fullmatch(line.lstrip("; "))
            key, value = (field[1].lower(), field[2].strip()) if field else ("", "")
            is_field = bool(key) and not re.search(r"\d", key) and (number != alone or key in _USUAL_KEYS)
            self.has_later_paragraph |= has_gap and bool(line)
            if not line:
                has_gap, heading = True, None if heading in moves else heading
            elif (solution := _SOLUTION.fullmatch(line)) and (number != alone or solution[1]):
                heading = number
                if _MOVES.fullmatch(rest := (solution[1] or "").strip()) or _is_mostly_moves(rest):
                    moves[heading] = [solution[1]]
            elif heading is not None and (_MOVES.fullmatch(line) or _is_mostly_moves(line)):
                moves.setdefault(heading, []).append(line)
            elif key == "title" and above and not (has_gap and (is_titled or number > last_gap)):
                above.title = value
            elif key == "title":
                self.title, self.is_named, named_at = value, True, number
            elif not (is_field or line.startswith("::") or _is_mostly_moves(line)):
                heading = None
                if title := _unquoted(line.lstrip("; ")):
                    self.first = self.first or (not has_gap, title)
                    if not self.is_named or (number == alone and any(named_at < gap < number for gap in gaps)):
                        self.title, self.is_named = title, False
        self.touches_below = bool(lines and lines[-1][1])
        if above:
            above.solutions = [(number, "".join(parts)) for number, parts in moves.items()]


def _are_titles_below(before: _Notes, after: list[_Notes]) -> bool:
    """Whether titles stand below their levels. `after` has the notes that follow each level."""
    if not after[-1].first or before.touches_below or any(each.touches_below or each.is_named for each in after[:-1]):
        return False
    are_touching = after[-1].first[0] and not any(each.has_later_paragraph for each in after[:-1])
    return (are_touching and (len(after) > 1 or not before.is_named)) or (
        not before.title and all(each.first for each in after)
    )


def _is_mostly_moves(line: str) -> bool:
    """Whether a line is moves, perhaps with a typo, which is then reported and not skipped as text."""
    return len(line) > _LONGEST_WORD and 4 * sum(map(line.lower().count, "lurd")) > 3 * len(line)


def _without_comments(lines: Sequence[str]) -> list[str]:
    """Blanks out `;` comments and `Comment:` blocks. A `Comment:` that is never ended is only its own line."""
    kept, start = list[str](), None
    for number, line in ticking(enumerate(lines)):
        before = line.partition(";")[0]
        kept.append((before if _is_closed(before) else line).rstrip())
        if (mark := re.match(r"\s*comment(:|[-_]end)", line, re.IGNORECASE)) and mark[1] == ":":
            start = number
        elif mark and start is not None:
            kept[start:], start = ["::"] * (number + 1 - start), None
    return kept


def _unquoted(title: str) -> str:
    return title[1:-1] if len(title) > 1 and title[0] == title[-1] in "'\"" else title


def read(lines: Sequence[str], name: str) -> Iterator[Reading]:
    lines = _without_comments(lines)
    is_board = _board_lines(lines)
    levels, notes, text = list[Reading](), list[_Notes](), Numbered()
    for are_rows, run in groupby(enumerate(lines), lambda each: is_board[each[0]]):
        part = list(run)
        if not are_rows or (len(part) == 1 and len(set(part[0][1].strip())) == 1):  # or a rule of stars
            text += [(number, "") for number, _ in part] if are_rows else part
            continue
        notes.append(_Notes(text, levels[-1] if levels else None, bool(notes) and notes[-1].is_named))
        levels.append(attempt(level_of, part))
        text = []
    if levels:
        notes.append(_Notes([*text, (len(lines), "")], levels[-1], False))
        are_below = _are_titles_below(notes[0], notes[1:])
        for level, (before, after) in zip(levels, pairwise(notes), strict=True):
            title_below = after.first[1] if after.first else ""
            level.title = level.title or (title_below if are_below else before.title)
    yield from levels


def normalize(rows: list[str]) -> Reading | None:
    if not any(sign in row for row in rows for sign in "pPbB|0123456789"):
        return None
    if not all(_SIGNS.issuperset(row) for row in rows):
        return None
    return attempt(level_of, list(enumerate(rows)))
