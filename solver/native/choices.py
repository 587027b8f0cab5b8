"""Joining branches: a value that is one of several symbols, according to the way that the code went."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from solver.native.assembly import Code, Variable, Word
from solver.native.known import keyed, known_listing, members
from solver.native.symbols import (
    Axis,
    Body,
    Finite,
    Group,
    Keyed,
    Listing,
    Members,
    Number,
    Spot,
    Symbol,
    grid_of,
    holds_only,
)
from solver.native.tables import distinct, finite, fixed, length_of, look_up, number, parts, spot
from solver.native.unsupported import Unsupported
from solver.values.grids import Cell


class Outcome:
    """Each branch offers its value and jumps to a common end, after which `result` has whichever ran."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._which = Variable(code, 0)
        self._offers: list[Symbol] = []

    def offer(self, symbol: Symbol) -> None:
        self._which.set(len(self._offers))
        self._offers.append(symbol)

    def result(self) -> Symbol:
        if not self._offers:
            self._code.jump(self._code.fail)
        return select(self._code, self._which.get(), self._offers)


def branch(code: Code, which: Word, options: Sequence[Callable[[], Symbol]]) -> Symbol:
    """Runs only the option with the index `which`."""
    outcome = Outcome(code)
    for index, option in enumerate(options):
        with code.when(which.equals(index)):
            outcome.offer(option())
    return outcome.result()


def listing(code: Code, symbol: Symbol) -> Listing:
    """A list or text as a Listing."""
    if isinstance(symbol, Listing):
        return symbol
    if isinstance(symbol, Finite):
        return known_listing(code, symbol)
    if not isinstance(symbol, Group | Spot):
        raise Unsupported("it is not a list")
    items = parts(code, symbol)
    return Listing(fixed(code, len(items)), lambda index: select(code, index, items) if items else code.jump(code.fail))


def _each_converted(code: Code, which: Word, options: Sequence[Symbol], convert: Callable[[Symbol], Any]) -> list[Any]:
    """Conversions read tables, so each runs only when its option is the one."""
    converted = {}
    for index, option in enumerate(options):
        with code.when(which.equals(index)):
            converted[index] = convert(option)
    if not converted:
        code.jump(code.fail)
    # An option whose conversion always fails is never used, so any other may stand in for it.
    return [converted.get(index, next(iter(converted.values()))) for index in range(len(options))]


def _chosen(code: Code, which: Word, words: Sequence[Word]) -> Word:
    found = Variable(code, 0)
    for index, word in enumerate(words):
        with code.when(which.equals(index)):
            found.set(word)
    return found.get()


def _numbers(code: Code, which: Word, options: Sequence[Number]) -> Number:
    kinds = {each.is_bool for each in options}
    least, most = min(each.least for each in options), max(each.most for each in options)
    word = _chosen(code, which, [each.word for each in options])
    return Number(word, least, most, kinds.pop() if len(kinds) == 1 else None)


def select(code: Code, which: Word, options: Sequence[Symbol]) -> Symbol:
    """The option with the index `which`. The others need never have been computed."""
    if len(options) == 1:
        return options[0]
    converted = partial(_each_converted, code, which, options)

    def all_are(structures: type | tuple[type, ...], values: type | tuple[type, ...]) -> bool:
        is_structured = any(isinstance(each, structures) for each in options)
        return is_structured and all(isinstance(each, structures) or holds_only(each, values) for each in options)

    if all_are(Number, int):
        return _numbers(code, which, converted(partial(number, code)))
    if all_are(Spot, Cell) and len({each.grid for each in converted(partial(spot, code))}) == 1:
        spots = converted(partial(spot, code))
        x, y = (_numbers(code, which, [getattr(each, axis) for each in spots]) for axis in "xy")
        return Spot(x, y, spots[0].grid)
    if all_are((Group, Listing), tuple) and not any(grid_of(each) for each in options):
        if any(isinstance(each, Group) for each in options) and len(lengths := set(map(length_of, options))) == 1:
            rows = converted(partial(parts, code, length=lengths.pop()))
            return Group([select(code, which, column) for column in zip(*rows, strict=True)])
        return _listings(code, which, converted(partial(listing, code)))
    if all_are(Keyed, object) and len({each.keys for each in converted(partial(keyed, code))}) == 1:
        maps = converted(partial(keyed, code))
        return Keyed(maps[0].keys, _listings(code, which, [each.values for each in maps]))
    if all_are(Members, frozenset):
        return _sets(code, which, converted(partial(members, code)))
    finites = converted(partial(finite, code))
    values, places = distinct([value for each in finites for value in each.values])
    index, start = Variable(code, 0), 0
    for position, each in enumerate(finites):
        with code.when(which.equals(position)):
            index.set(look_up(code, each, places[start : (start := start + len(each.values))]))
    return Finite((Axis(index.get(), len(values)),), values)


def _listings(code: Code, which: Word, options: Sequence[Listing]) -> Listing:
    count = _numbers(code, which, [each.count for each in options])
    return Listing(count, lambda index: branch(code, which, [partial(each.get, index) for each in options]))


def _sets(code: Code, which: Word, options: Sequence[Members]) -> Members:
    def has(item: Symbol) -> Word:
        found = Variable(code, 0)
        for index, option in enumerate(options):
            with code.when(which.equals(index)):
                found.set(option.has(item))
        return found.get()

    def each(body: Body) -> None:
        for index, option in enumerate(options):
            with code.when(which.equals(index)):
                option.each(body)

    return Members(has, each, all(option.is_ordered for option in options))
