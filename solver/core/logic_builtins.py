"""The built-ins for pencil puzzles."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, ticking
from solver.core.builtins import table
from solver.core.numerals import typed
from solver.core.operations import each, truth
from solver.values.base import Value, brief
from solver.values.base import text as spelled
from solver.values.rows import read_rows


def _ends(link: Value) -> tuple[Value, Value]:
    if not isinstance(link, tuple) or len(link) != 2:
        raise PuzzleError(f"a link is a pair of the two things that it joins, not {brief(link)}")
    return link[0], link[1]


def _is_one_piece(nodes: Collection[Value], links: Iterable[Iterable[Value]]) -> bool:
    beside = defaultdict(list)
    for a, b in links:
        beside[a].append(b)
        beside[b].append(a)
    left = set(nodes)
    reached = [left.pop()] if left else []
    for node in ticking(reached):
        reached += (found := left.intersection(beside[node]))
        left -= found
    return not left


def connected(nodes: Value, links: Value) -> bool:
    return _is_one_piece(frozenset(each(nodes)), map(_ends, each(links)))


def one_loop(links: Value) -> bool:
    edges = {frozenset(_ends(link)) for link in each(links)}
    degrees = Counter(end for edge in edges for end in edge)
    return set(map(len, edges)) == set(degrees.values()) == {2} and _is_one_piece(degrees, edges)


def run_lengths(items: Value) -> tuple[int, ...]:
    return tuple(len(list(run)) for is_true, run in groupby(each(items), lambda item: bool(truth(item))) if is_true)


def is_spaced(rows: Value) -> bool:
    """Whether spaces part the cells of these rows. If not, each sign is a cell."""
    return any(isinstance(row, str) and len(row.split(maxsplit=1)) > 1 for row in ticking(read_rows(rows)))


def clue_rows(rows: Value, text: bool = False) -> tuple[Value, ...]:
    """The cells of a pencil puzzle, typed with spaces between them or with none."""
    written = list(filter(None, (row.strip() if isinstance(row, str) else row for row in ticking(read_rows(rows)))))
    reserve(32 * sum(map(len, written)), "a grid of clues")
    if truth(text):
        return tuple(map(_as_text, ticking(written)))
    if is_spaced(written):
        return tuple(table(written))
    return tuple(tuple(typed(cell) if isinstance(cell, str) else cell for cell in row) for row in ticking(written))


def _as_text(row: Value) -> Value:
    if isinstance(row, str):
        return "".join(row.split())
    cells = tuple(map(spelled, row))
    return "".join(cells) if all(len(cell) == 1 for cell in cells) else cells
