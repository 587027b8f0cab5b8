"""Going through collections, and making new lists and sets in scratch space."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from solver.core.operations import listed
from solver.native.arithmetic import add, clamp, subtract
from solver.native.assembly import Code, Memory, Operand, Unreachable, Variable, Word
from solver.native.choices import branch, listing
from solver.native.known import known_listing, position
from solver.native.symbols import (
    Axis,
    Body,
    Each,
    Finite,
    Group,
    Keyed,
    Listing,
    Members,
    Number,
    Spot,
    Symbol,
    constant,
    holds_only,
)
from solver.native.tables import LARGE, finite, fixed, number, pair, parts, refuse_lookalikes, tabulate
from solver.native.unsupported import Unsupported
from solver.values.base import Value, ordered
from solver.values.grids import Grid

_LONGEST = 1 << 22


def iterated(code: Code, symbol: Symbol) -> Listing:
    """What `for` would go through, as a list."""
    match symbol:
        case Finite():
            return known_listing(code, symbol if holds_only(symbol, (tuple, str)) else tabulate(code, listed, symbol))
        case Keyed(keys):
            return known_listing(code, constant(keys.cells if isinstance(keys, Grid) else keys))
        case Members():
            return collect(code, each_of(code, symbol))
    return listing(code, symbol)


def each_of(code: Code, symbol: Symbol) -> Each:
    if isinstance(symbol, Members):
        code.iterates_sets = True
        return in_order(code, symbol).each

    def each(body: Body) -> None:
        if isinstance(symbol, Group) and len(symbol.items) <= 2:
            for item in symbol.items:
                with code.block():
                    body(item)
            return
        items = iterated(code, symbol)
        with code.loop(items.count.word, items.count.most) as index:
            body(items.get(index))

    return each


def _words(code: Code, symbol: Symbol) -> tuple[list[Word], Callable[[Iterator[Word]], Symbol]]:
    """The words that a symbol is made of, and the way to make it again from copies of them."""
    if isinstance(symbol, Finite):
        axes, values = symbol.axes, symbol.values
        return [a.word for a in axes], lambda new: Finite(tuple(a._replace(word=next(new)) for a in axes), values)
    if isinstance(symbol, Number):
        return [symbol.word], lambda new: Number(next(new), symbol.least, symbol.most, symbol.is_bool)
    pieces = [_words(code, item) for item in parts(code, symbol)]

    def again(new: Iterator[Word]) -> Symbol:
        items = [make(new) for _, make in pieces]
        return Spot(*pair(code, Group(items)), symbol.grid) if isinstance(symbol, Spot) else Group(items)

    return [word for words, _ in pieces for word in words], again


def collect(code: Code, each: Each) -> Listing:
    """The items as a list. Each place in the code that yields items has its own columns, and a tag tells which."""
    count, repeats, tags = Variable(code, 0), code.repeats, code.scratch()
    sources: list[tuple[list[Memory], Callable[[Iterator[Word]], Symbol]]] = []

    def keep(item: Symbol) -> None:
        words, again = _words(code, item)
        index, columns = count.get(), [code.scratch() for _ in words]
        tags[index] = len(sources)
        for column, word in zip(columns, words, strict=True):
            column[index] = word
        sources.append((columns, again))
        count.set(index + 1)
        tags.size += code.repeats // repeats

    each(keep)
    if tags.size > _LONGEST:
        raise Unsupported("it makes a list that could be very long")
    for column in (column for columns, _ in sources for column in columns):
        column.size = tags.size

    def get(index: Word) -> Symbol:
        def fetch(columns: list[Memory], again: Callable[[Iterator[Word]], Symbol]) -> Symbol:
            return again(iter([column[index] for column in columns]))

        options = [partial(fetch, *source) for source in sources]
        return options[0]() if len(options) == 1 else branch(code, tags[index], options)

    return Listing(Number(count.get(), 0, tags.size), get)


def joined(code: Code, pieces: Sequence[Symbol]) -> Listing:
    lists = [iterated(code, piece) for piece in pieces]

    def each(body: Body) -> None:
        for items in lists:
            each_of(code, items)(body)

    found = collect(code, each)
    found.count.least = sum(items.count.least for items in lists)
    return found


def item_at(code: Code, count: Number, index: Symbol) -> Word:
    """An index as Python takes it: negative from the end, and failing out of range."""
    word = number(code, index).word
    word = (word < 0).pick(word + count.word, word)
    code.fail_unless(word.indexes(count.word))
    return word


def sliced(code: Code, items: Listing, lower: Symbol | None, upper: Symbol | None) -> Listing:
    def end(given: Symbol) -> Number:
        at = number(code, given)
        if at.least < 0:
            wrapped = add(at, items.count)
            most = wrapped.most if at.most < 0 else max(wrapped.most, at.most)
            least = wrapped.least if at.most < 0 else min(wrapped.least, 0)
            at = Number((at.word < 0).pick(wrapped.word, at.word), least, most)
        return clamp(at, fixed(code, 0), items.count)

    first = fixed(code, 0) if lower is None else end(lower)
    count = clamp(subtract(items.count if upper is None else end(upper), first), fixed(code, 0), items.count)
    return Listing(count, lambda index: items.get(first.word + index))


def backwards(items: Listing) -> Listing:
    return Listing(items.count, lambda index: items.get(items.count.word - 1 - index))


def bit_set(code: Code, universe: Sequence[Value], word_at: Callable[[Operand], Word], most: int) -> Members:
    """A set with one bit for each value of an ordered universe."""

    def has(item: Symbol) -> Word:
        found = Variable(code, 0)
        with code.when((place := position(code, universe, item)) >= 0):
            found.set(word_at(place >> 6).bits_from(place & 63) & 1)
        return found.get()

    def each(body: Body) -> None:
        if not universe:
            return
        # One loop for all the words keeps the bound on its turns tight.
        index, left = Variable(code, 0), Variable(code, word_at(0))
        with code.repeat(most) as done:
            with code.repeat(1) as found:
                code.jump_if(left.get(), found)
                index.add(1)
                code.jump_if(index.get() >= code.data(-(-len(universe) // 64)), done)
                left.set(word_at(index.get()))
            bits = left.get()
            left.set(bits & (bits - 1))
            body(Finite((Axis(index.get() * 64 + bits.lowest_bit(), len(universe)),), universe))

    return Members(has, each, is_ordered=True)


def possible_items(code: Code, each: Each) -> tuple[set[Value], int]:
    """All that `each` could give, and how many items at most, found by writing its code and taking it back."""
    values: list[Value] = []
    counts, repeats = [], code.repeats

    def note(item: Symbol) -> None:
        values.extend(finite(code, item).values)
        counts.append(code.repeats // repeats)

    with code.draft(keep=False), suppress(Unreachable):
        each(note)
    refuse_lookalikes(values)
    if len(set(values)) > LARGE:
        raise Unsupported("it is a set with too many possible members")
    return set(values), sum(counts)


def set_of(code: Code, each: Each) -> Members:
    values, most = possible_items(code, each)
    universe = ordered(values)
    bits = code.scratch(len(universe) // 64 + 1)
    with code.loop(code.data(bits.size), bits.size) as index:
        bits[index] = 0

    def include(item: Symbol) -> None:
        code.fail_if((place := position(code, universe, item)) < 0)
        bits[place >> 6] |= 1 << (place & 63)

    each(include)
    return bit_set(code, universe, bits.__getitem__, min(most, len(universe)))


def in_order(code: Code, found: Members) -> Members:
    return found if found.is_ordered else set_of(code, found.each)


def count_of(code: Code, each: Each) -> Number:
    count, repeats, most = Variable(code, 0), code.repeats, []

    def note(_: Symbol) -> None:
        count.add(1)
        most.append(code.repeats // repeats)

    each(note)
    return Number(count.get(), 0, sum(most))


def any_of(code: Code, each: Each, test: Callable[[Symbol], Word]) -> Word:
    found = Variable(code, 1)
    with code.block() as end:
        each(lambda item: code.jump_if(test(item), end))
        found.set(0)
    return found.get()


def filtered(code: Code, each: Each, test: Callable[[Symbol], Word]) -> Each:
    def give(body: Body, item: Symbol) -> None:
        with code.when(test(item)):
            body(item)

    return lambda body: each(partial(give, body))
