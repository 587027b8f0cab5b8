"""Telling whether two levels differ by more than a turn or a mirror."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256

from solver.base.errors import PuzzleError
from solver.core.tree import Apply, global_names
from solver.language.scope import Scope
from solver.tools.generate.candidates import Candidates
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.records import plain
from solver.values.rows import read_rows

Placed = list[tuple[int, int, Value]]


def fingerprints(candidates: Candidates, scope: Scope) -> frozenset[str]:
    """Hashes of the data and of what it was derived from. Levels that share one are duplicates."""
    groups = candidates.data_names, list(candidates.generator.varied)
    return frozenset(_fingerprint(candidates, scope, names) for names in groups if scope.data.keys() >= {*names})


def _fingerprint(candidates: Candidates, scope: Scope, names: Sequence[str]) -> str:
    boards, others, hexagons = [], [], _hexagons(scope, names)
    for name in names:
        varied = candidates.variations.get(name) or candidates.clues.get(name)
        need, value = scope.rulebook.needs.get(name), scope[name]
        is_board = (need and need.type == "rows") or (varied and varied.shape and not varied.shape.is_flat)
        if is_board and value is not None:
            cells = [(x, y, plain(each)) for y, row in enumerate(read_rows(value)) for x, each in enumerate(row)]
            boards.append([(*hexagons.grid.lattice.to_axial(x, y), v) for x, y, v in cells] if hexagons else cells)
        else:
            others.append(plain(value))
    views = zip(*(_views(board, bool(hexagons)) for board in boards), strict=True)
    return sha256(ascii((list(names), min(views, default=()), others)).encode()).hexdigest()


def _hexagons(scope: Scope, names: Sequence[str]) -> Board | None:
    """The board of hexagons that the rules make of these data, if they do."""
    book = scope.rulebook
    for name, let in book.lets.items():
        is_made = isinstance(let.core, Apply) and let.core.operation == "hexagonal" and name not in book.varying
        if is_made and not book.reach(global_names(let.core)).isdisjoint(names):
            with suppress(PuzzleError):
                return scope[name]  # type: ignore[no-any-return]
    return None


def _views(cells: Placed, are_hexagons: bool) -> Iterator[str]:
    for _ in range(6 if are_hexagons else 4):
        cells = [(-y, x + y if are_hexagons else x, value) for x, y, value in cells]
        for view in (cells, [(y, x, value) for x, y, value in cells]):
            left, top = (min((cell[axis] for cell in view), default=0) for axis in (0, 1))
            yield ascii(sorted((x - left, y - top, value) for x, y, value in view))
