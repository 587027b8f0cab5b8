"""Cells and boards in compiled code: coordinates and arithmetic, so that a board's size does not matter."""

from collections.abc import Callable, Sequence
from functools import partial

from solver.native import arithmetic
from solver.native.assembly import Code, Variable, Word
from solver.native.choices import Outcome
from solver.native.known import cell_index, keyed, known_listing
from solver.native.lists import collect, each_of
from solver.native.relations import indexes_of
from solver.native.symbols import Body, Finite, Group, Keyed, Leap, Listing, Number, Spot, Symbol, constant, holds_only
from solver.native.tables import fixed, number, pair, tabulate
from solver.native.unsupported import Unsupported
from solver.values.directions import Direction, Stride
from solver.values.grids import Grid, axial_offset

_FARTHEST = 1 << 56  # conversions between coordinates cannot overflow within this


def _near(code: Code, coordinates: Sequence[Number]) -> list[Word]:
    for each in coordinates:
        if max(-each.least, each.most) > _FARTHEST:
            code.fail_if(abs(each.word) > _FARTHEST)
    return [each.word for each in coordinates]


def _offset(code: Code, grid: Grid, step: Symbol) -> tuple[Number, Number]:
    if isinstance(step, Finite):
        return pair(code, tabulate(code, partial(axial_offset, grid.lattice), step))
    if isinstance(step, Leap):
        dq, dr = _offset(code, grid, step.direction)
        return arithmetic.multiply(dq, step.times), arithmetic.multiply(dr, step.times)
    if grid.lattice.is_offset:
        code.jump(code.fail)
    return pair(code, step)


def moved(code: Code, cell: Spot, step: Symbol, backwards: bool = False) -> Spot:
    """`cell + step`, or `cell - step`."""
    if backwards and not (isinstance(step, Leap) or holds_only(step, (Direction, Stride))):
        raise Unsupported("only a direction is taken from a cell")
    lattice, offset = cell.grid.lattice, _offset(code, cell.grid, step)
    dq, dr = map(arithmetic.negate, offset) if backwards else offset
    if not lattice.is_offset:
        return Spot(arithmetic.add(cell.x, dq), arithmetic.add(cell.y, dr), cell.grid)
    x, y, across, down = _near(code, (cell.x, cell.y, dq, dr))
    q, r = lattice.to_axial(x, y)
    x, y = lattice.from_axial(q + across, r + down)
    reach = sum(max(-each.least, each.most) for each in (dq, dr))
    new = [arithmetic.bounded(word, old.least - reach, old.most + reach) for word, old in ((x, cell.x), (y, cell.y))]
    return Spot(new[0], new[1], cell.grid)


def is_on_board(code: Code, cell: Spot) -> Word:
    return code.literal(1) if cell.grid.endless else cell_index(code, cell.grid, cell) >= 0


def _known_on_board(cell: Spot) -> Spot:
    grid = cell.grid
    if grid.endless:
        return cell
    x = Number(cell.x.word, grid.left, grid.left + max(grid.width - 1, 0))
    return Spot(x, Number(cell.y.word, grid.top, grid.top + max(grid.height - 1, 0)), grid)


def _cell(code: Code, grid: Grid, cell: Symbol) -> Spot:
    x, y = pair(code, cell)
    return Spot(Number(x.word, x.least, x.most), Number(y.word, y.least, y.most), grid)


def _neighbors(code: Code, grid: Grid, cell: Symbol) -> Listing:
    center = _cell(code, grid, cell)

    def give(body: Body, side: Symbol) -> None:
        with code.when(is_on_board(code, near := moved(code, center, side))):
            body(_known_on_board(near))

    return collect(code, lambda body: each_of(code, constant(grid.lattice.sides))(partial(give, body)))


def _ray(code: Code, grid: Grid, cell: Symbol, step: Symbol) -> Listing:
    if not holds_only(step, Direction) or grid.endless:
        raise Unsupported("a ray is compiled for plain directions")
    origin, count, most = _cell(code, grid, cell), Variable(code, 0), max(grid.width, grid.height)
    assert isinstance(step, Finite)

    def cell_at(index: Word) -> Spot:
        return moved(code, origin, Leap(step, Number(index + 1, 1, most + 1)))

    with code.repeat(most + 1) as edge:
        code.jump_if(is_on_board(code, cell_at(count.get())) ^ 1, edge)
        count.add(1)
    return Listing(Number(count.get(), 0, most), lambda index: _known_on_board(cell_at(index)))


def _distance(code: Code, grid: Grid, a: Symbol, b: Symbol) -> Number:
    ends = [*pair(code, a), *pair(code, b)]
    x, y, u, v = _near(code, ends)
    most = sum(max(abs(one.most - two.least), abs(two.most - one.least)) for one, two in (ends[::2], ends[1::2]))
    return arithmetic.bounded(grid.lattice.distance((x, y), (u, v)), 0, most)


def _find_all(code: Code, board: Keyed, wanted: Symbol) -> Listing:
    assert isinstance(board.keys, Grid)
    cells = known_listing(code, constant(board.keys.cells))
    found = collect(code, indexes_of(code, board.values, wanted))
    return Listing(found.count, lambda index: cells.get(number(code, found.get(index)).word))


def value_or(code: Code, values: Listing, index: Word, default: Symbol) -> Symbol:
    outcome = Outcome(code)
    with code.when(index >= 0):
        outcome.offer(values.get(index))
    with code.when(index < 0):
        outcome.offer(default)
    return outcome.result()


def board_method(code: Code, board: Symbol, grid: Grid, name: str, arguments: Sequence[Symbol]) -> Symbol:
    simple: dict[tuple[str, int], Callable[..., Symbol]] = {
        ("neighbors", 1): _neighbors,
        ("ray", 2): _ray,
        ("distance", 2): _distance,
        ("cell", 2): lambda code, grid, *xy: _cell(code, grid, Group(xy)),
    }
    if method := simple.get((name, len(arguments))):
        return method(code, grid, *arguments)
    match name, arguments:
        case "get", [cell, *default] if len(default) <= 1:
            values = keyed(code, board).values
            return value_or(code, values, cell_index(code, grid, cell), default[0] if default else constant(None))
        case "find_all", [wanted]:
            return _find_all(code, keyed(code, board), wanted)
        case "find", [wanted]:
            found = _find_all(code, keyed(code, board), wanted)
            code.fail_if(found.count.word.differs(1))
            return found.get(fixed(code, 0).word)
    raise Unsupported(f"`{name}` is compiled only for boards and cells that do not change")
