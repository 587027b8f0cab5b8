"""Collections whose contents are known beforehand, as tables that compiled code can index and search."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from math import prod
from typing import Any

import numpy as np

from solver.base.limits import reserve
from solver.native.assembly import Code, Variable, Word
from solver.native.symbols import (
    WIDEST,
    Axis,
    Body,
    Finite,
    Group,
    Keyed,
    Leap,
    Listing,
    Members,
    Number,
    Spot,
    Symbol,
    holds_only,
    is_constant,
)
from solver.native.tables import (
    LARGE,
    LONGEST_GROUP,
    compressed,
    distinct,
    finite,
    fixed,
    index_of,
    look_up,
    only,
    pair,
    parts,
)
from solver.native.unsupported import Unsupported
from solver.values.base import Value, ordered
from solver.values.boards import Board
from solver.values.grids import Grid

_LARGEST_TABLE = 1 << 24


def position(code: Code, keys: Sequence[Value], symbol: Symbol) -> Word:
    """Where the symbol's value first is among the keys, or -1."""
    places = {key: index for index, key in reversed(list(enumerate(keys)))}
    match symbol:
        case Finite():
            return look_up(code, symbol, [places.get(value, -1) for value in symbol.values])
        case Number(word):
            return _number_position(code, {k: n for k, n in places.items() if isinstance(k, int)}, word)
        case Spot() | Group():
            return _list_position(code, places, parts(code, symbol))
        case Listing(count):
            found = Variable(code, -1)
            for length in sorted({len(key) for key in places if isinstance(key, tuple)}):
                if length > LONGEST_GROUP:
                    raise Unsupported("it looks up a long list")
                with code.when(count.word.equals(length)):
                    found.set(_list_position(code, places, parts(code, symbol, length)))
            return found.get()
        case Leap():
            return position(code, keys, finite(code, symbol))
    raise Unsupported("it looks up a set, dict or board")


def _number_position(code: Code, places: dict[int, int], word: Word) -> Word:
    places = {key: index for key, index in places.items() if abs(key) <= WIDEST}
    least, found = min(places, default=0), Variable(code, -1)
    span = max(places, default=-1) - least + 1
    if span > _LARGEST_TABLE:
        numbers, indexes = code.table(list(places)), code.table(list(places.values()))
        with code.loop(code.data(len(places)), len(places)) as n, code.when(numbers[n].equals(word)):
            found.set(indexes[n])
        return found.get()
    reserve(span * 8, "a table")
    table = np.full(span, -1, np.int64)
    table[[key - least for key in places]] = list(places.values())
    with code.when((offset := word - code.data(least)).indexes(code.data(span))):
        found.set(code.table(table)[offset])
    return found.get()


def _list_position(code: Code, places: dict[Value, int], items: Sequence[Symbol]) -> Word:
    """Each item is found among its own column, and their positions together make one number to look up."""
    places = {key: n for key, n in places.items() if isinstance(key, tuple) and len(key) == len(items)}
    columns = [{value: n for n, value in enumerate(dict.fromkeys(k[i] for k in places))} for i in range(len(items))]
    if prod(map(len, columns)) > WIDEST:
        raise Unsupported("it looks up a long list")
    numbers, word, found = [0] * len(places), code.literal(0), Variable(code, -1)
    with code.block() as absent:
        for index, (column, item) in enumerate(zip(columns, items, strict=True)):
            numbers = [number * len(column) + column[key[index]] for number, key in zip(numbers, places, strict=True)]
            code.jump_if((place := position(code, list(column), item)) < 0, absent)
            word = word * code.data(len(column)) + place
        found.set(_number_position(code, dict(zip(numbers, places.values(), strict=True)), word))
    return found.get()


def cell_index(code: Code, grid: Grid, cell: Symbol) -> Word:
    """As `Grid.index`."""
    if isinstance(cell, Finite):
        cell = only(code, cell, lambda v: isinstance(v, tuple) and [isinstance(n, int) for n in v] == [1, 1], "a cell")
        return look_up(code, cell, [grid.index(value) for value in cell.values])
    x, y = pair(code, cell)
    if grid.members is not None:
        return position(code, list(grid.members), Group([x, y]))
    across, down, width = x.word - code.data(grid.left), y.word - code.data(grid.top), code.data(grid.width)
    return (across.indexes(width) & down.indexes(code.data(grid.height))).pick(down * width + across, -1)


def key_index(code: Code, keys: Grid | tuple[Value, ...], key: Symbol) -> Word:
    return cell_index(code, keys, key) if isinstance(keys, Grid) else position(code, keys, key)


def known_listing(code: Code, symbol: Finite) -> Listing:
    """A list or text."""
    symbol = only(code, symbol, lambda value: isinstance(value, tuple | str | range), "a list")
    lengths = list(map(len, symbol.values))
    if not symbol.axes:
        flat, first = symbol.values[0], code.literal(0)
    elif sum(lengths) <= LARGE:
        flat, first = list(chain(*symbol.values)), look_up(code, symbol, list(accumulate(lengths, initial=0)))
    else:
        raise Unsupported("it can be too many different lists")
    count = fixed(code, lengths[0])
    if symbol.axes:
        count = Number(look_up(code, symbol, lengths), min(lengths), max(lengths))

    def get(index: Word) -> Symbol:
        item = Finite((Axis(first + index, len(flat)),), flat) if flat else code.jump(code.fail)
        return compressed(code, item) if symbol.axes else item

    return Listing(count, get)


@lru_cache(maxsize=4)
def _characters(text: str) -> tuple[list[str], Any]:
    """The different characters of a text, and the text as their indexes, with no Python object for each."""
    if text.isascii():
        letters = [letter for letter in map(chr, range(128)) if letter in text]
        table = bytes.maketrans("".join(letters).encode(), bytes(range(len(letters))))
        return letters, np.frombuffer(text.encode().translate(table), np.uint8)
    points, codes = np.unique(np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32), return_inverse=True)
    return list(map(chr, points)), codes.astype(np.uint8 if len(points) <= 256 else np.int64)


def _board_values(code: Code, board: Board) -> Listing:
    if isinstance(board.values, str):
        values, codes = _characters(board.values)
    else:
        values, codes = distinct(board.values)
    table = code.table(np.asarray(codes, np.uint8 if len(values) <= 256 else np.int64))

    def get(index: Word) -> Symbol:
        return Finite((Axis(table[index], len(values)),), values) if values else code.jump(code.fail)

    return Listing(fixed(code, board.grid.size), get)


def keyed(code: Code, symbol: Symbol) -> Keyed:
    """A board, or a dict whose keys are always the same."""
    if isinstance(symbol, Keyed):
        return symbol
    if isinstance(symbol, Finite) and is_constant(symbol, Board):
        return Keyed(symbol.values[0].grid, _board_values(code, symbol.values[0]))
    if isinstance(symbol, Finite) and (holds_only(symbol, Board) or holds_only(symbol, dict)):
        keys = {value.grid if isinstance(value, Board) else tuple(value) for value in symbol.values}
        rows = [tuple(value.values if isinstance(value, Board) else value.values()) for value in symbol.values]
        if len(keys) == 1:
            return Keyed(keys.pop(), known_listing(code, Finite(symbol.axes, rows)))
    raise Unsupported("it is not a board, or a dict with fixed keys")


def members(code: Code, symbol: Symbol) -> Members:
    if isinstance(symbol, Members):
        return symbol
    if not isinstance(symbol, Finite):
        raise Unsupported("it is not a set")
    sets = only(code, symbol, lambda value: isinstance(value, frozenset), "a set")

    def each(body: Body) -> None:
        items = known_listing(code, Finite(sets.axes, list(map(ordered, sets.values))))
        with code.loop(items.count.word, items.count.most) as index:
            body(items.get(index))

    return Members(lambda item: known_has(code, sets, item), each, is_ordered=True)


def known_has(code: Code, collections: Finite, item: Symbol) -> Word:
    """`item in collection`, for lists, sets and dicts."""
    universe = ordered(set().union(*collections.values))
    place = position(code, universe, item)
    if not collections.axes:
        return place >= 0
    if len(universe) * len(collections.values) > 10 * LARGE:
        raise Unsupported("it can be too many different collections")
    table = [flag for each in map(set, collections.values) for flag in (False, *(v in each for v in universe))]
    return code.table(table)[index_of(code, collections) * code.data(len(universe) + 1) + place + 1]
