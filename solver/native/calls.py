"""Built-ins and methods on values that are not known beforehand."""

import ast
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import TypeAlias

from solver.native import arithmetic, geometry
from solver.native.assembly import Code, Variable, Word
from solver.native.choices import Outcome, branch, listing
from solver.native.dicts import from_pairs
from solver.native.known import key_index, keyed, known_listing, members
from solver.native.lists import any_of, backwards, collect, count_of, each_of, in_order, iterated
from solver.native.relations import combine, equal, indexes_of, less, made_set, truth
from solver.native.symbols import (
    Body,
    Each,
    Finite,
    Group,
    Keyed,
    Listing,
    Members,
    Number,
    Symbol,
    boolean,
    constant,
    holds_only,
    is_constant,
)
from solver.native.tables import distinct, fixed, look_up, number
from solver.native.unsupported import Unsupported
from solver.values.boards import Plane
from solver.values.grids import Cell, Grid, make_grid
from solver.values.lattices import LATTICES

Key: TypeAlias = Callable[[Symbol], Symbol]
_SET_OPERATORS = {
    "union": ast.BitOr(),
    "intersection": ast.BitAnd(),
    "difference": ast.Sub(),
    "symmetric_difference": ast.BitXor(),
}


def span(code: Code, arguments: Sequence[Symbol]) -> Listing:
    """`range`, never written out."""
    first, stop = (number(code, each) for each in (arguments[:2] if arguments[1:] else [constant(0), *arguments]))
    step = number(code, arguments[2]) if arguments[2:] else fixed(code, 1)
    if not step.is_fixed or step.least == 0:
        raise Unsupported("the step of a range must be a fixed number")
    low, high = (first, stop) if step.least > 0 else (stop, first)
    gap, stride = arithmetic.subtract(high, low), abs(step.least)
    turns = (gap.word > 0).pick((gap.word - 1).quotient(code.data(stride)) + 1, 0)
    count = Number(turns, max(0, -(-gap.least // stride)), max(0, -(-gap.most // stride)))
    if count.is_fixed:
        count = fixed(code, count.least)
    least, most = low.least + (step.least < 0), high.most - (step.least > 0)

    def has(item: Symbol) -> Word:
        if isinstance(item, Finite) and not holds_only(item, int):
            raise Unsupported("it is not always a number")
        steps, rest = arithmetic.divide(arithmetic.subtract(number(code, item), first), step)
        return rest.word.equals(0) & steps.word.indexes(count.word)

    return Listing(count, lambda index: Number(first.word + index * step.word, least, max(least, most)), has)


def consume(code: Code, name: str, each: Each, others: Sequence[Symbol]) -> Symbol:
    """`any`, `all`, `sum` and `next`, which need no list."""
    if name in ("any", "all"):
        flip = name == "all"
        return boolean(any_of(code, each, lambda item: truth(code, item) ^ flip) ^ flip)
    if name == "next":
        outcome = Outcome(code)
        with code.block() as found:
            each(lambda item: outcome.offer(item) or code.jump(found))  # type: ignore[func-returns-value]
            outcome.offer(others[0] if others else code.jump(code.fail))
        return outcome.result()
    start = number(code, others[0]) if others else fixed(code, 0)
    total, repeats, bounds = Variable(code, start.word), code.repeats, [start.least, start.most]

    def include(item: Symbol) -> None:
        term, times = number(code, item), code.repeats // repeats
        bounds[:] = bounds[0] + min(term.least, 0) * times, bounds[1] + max(term.most, 0) * times
        total.set(arithmetic.bounded(total.get() + term.word, *bounds).word)

    each(include)
    return arithmetic.bounded(total.get(), *bounds)


def _keys(code: Code, items: Listing, key: Key | None) -> Listing:
    keys = items if key is None else collect(code, lambda body: each_of(code, items)(lambda item: body(key(item))))
    with code.draft(keep=False), code.block():
        if isinstance(example := keys.get(code.literal(0)), Members) or holds_only(example, frozenset):
            raise Unsupported("sets have no order")
    return keys


def extreme(code: Code, is_max: bool, items: Listing, key: Key | None, default: Symbol | None) -> Symbol:
    keys, best = _keys(code, items, key), Variable(code, 0)
    with code.loop(items.count.word, items.count.most) as index, code.when(index > 0):
        rivals = keys.get(best.get()), keys.get(index)
        with code.when(less(code, *(rivals if is_max else rivals[::-1]))):
            best.set(index)
    if default is not None:
        return geometry.value_or(code, items, (items.count.word > 0).pick(best.get(), -1), default)
    code.fail_unless(items.count.word)
    return items.get(best.get())


def sort(code: Code, items: Listing, key: Key | None, reverse: bool) -> Listing:
    """An insertion sort of indexes, which is stable, and quick for the short lists that states hold."""
    keys, ranked, most = _keys(code, items, key), code.scratch(items.count.most), items.count.most
    with code.loop(items.count.word, most) as index:
        gap = Variable(code, index)
        with code.repeat(most) as settled:
            code.jump_if(gap.get() <= 0, settled)
            rivals = keys.get(index), keys.get(earlier := ranked[gap.get() - 1])
            code.jump_if(less(code, *(rivals[::-1] if reverse else rivals)) ^ 1, settled)
            ranked[gap.get()] = earlier
            gap.add(-1)
        ranked[gap.get()] = index
    return Listing(items.count, lambda index: items.get(ranked[index]))


def _tuples(code: Code, pools: Sequence[Listing], fits: Callable[[Word, Word], Word] | None) -> Listing:
    """One item of each pool, in every way in which each index `fits` with those before it."""

    def extend(body: Body, indexes: list[Word]) -> None:
        if len(indexes) == len(pools):
            body(Group([pool.get(index) for pool, index in zip(pools, indexes, strict=True)]))
            return
        count = pools[len(indexes)].count
        with code.loop(count.word, count.most) as index, code.block() as unfit:
            for earlier in indexes if fits else ():
                code.jump_if(fits(earlier, index) ^ 1, unfit)  # type: ignore[misc]
            extend(body, [*indexes, index])

    return collect(code, lambda body: extend(body, []))


def _square(code: Code, rows: Listing) -> Keyed:
    """A board from a list of lists."""
    with code.draft(keep=False):
        first = rows.get(code.literal(0))
        width = listing(code, first).count if isinstance(first, Group | Listing) else None
    if not (width and width.is_fixed and width.most and rows.count.is_fixed and rows.count.most):
        raise Unsupported("the board's size is not fixed")
    across = code.data(width.most)

    def get(index: Word) -> Symbol:
        return listing(code, rows.get(index.quotient(across))).get(index.remainder(across))

    grid = make_grid(LATTICES["square"], (0, 0, width.most, rows.count.most), None)
    return Keyed(grid, Listing(fixed(code, grid.size), get))


def _length(code: Code, symbol: Symbol) -> Number:
    return count_of(code, in_order(code, symbol).each) if isinstance(symbol, Members) else iterated(code, symbol).count


def builtin(code: Code, name: str, arguments: Sequence[Symbol]) -> Symbol:
    as_list = partial(iterated, code)
    match name, arguments:
        case "abs", [value]:
            return arithmetic.absolute(number(code, value))
        case "int", [Number(word, least, most)]:
            return Number(word, least, most)
        case "divmod", [a, b]:
            return Group(arithmetic.divide(number(code, a), number(code, b)))
        case "len", [items]:
            return _length(code, items)
        case "range", _:
            return span(code, arguments)
        case "list", [items]:
            return items if isinstance(items, Group) else as_list(items)
        case "set", [items]:
            return items if isinstance(items, Members) else made_set(code, as_list(items))
        case "reversed", [items]:
            return backwards(as_list(items))
        case "enumerate", [items, *start]:
            found, first = as_list(items), number(code, start[0] if start else constant(0))
            return Listing(
                found.count, lambda n: Group([arithmetic.add(first, Number(n, 0, found.count.most)), found.get(n)])
            )
        case "zip", [_, *_]:
            lists = list(map(as_list, arguments))
            count = reduce(lambda a, b: arithmetic.clamp(a, fixed(code, 0), b), (each.count for each in lists))
            return Listing(count, lambda index: Group([each.get(index) for each in lists]))
        case "product", _:
            return _tuples(code, list(map(as_list, arguments)), None)
        case (("combinations" | "permutations"), [items, Finite() as sizes]) if set(sizes.values) <= {0, 1, 2, 3, 4}:
            pool, fits = as_list(items), Word.__lt__ if name == "combinations" else Word.differs
            options, places = distinct(sizes.values)
            ways = [partial(_tuples, code, [pool] * size, fits) for size in options]
            return branch(code, look_up(code, sizes, places), ways)
        case "dict", [pairs]:
            return from_pairs(code, pairs)
        case "square", [rows]:
            return _square(code, listing(code, rows))
        case "all_different", [items]:
            found, different = as_list(items), Variable(code, 0)
            with code.block() as repeated:
                with code.loop(found.count.word, found.count.most) as n, code.loop(n, found.count.most) as earlier:
                    code.jump_if(equal(code, found.get(earlier), found.get(n)), repeated)
                different.set(1)
            return boolean(different.get())
    raise Unsupported(f"`{name}` is compiled only where its arguments can take few different values")


def _set_method(code: Code, owner: Members, name: str, other: Symbol) -> Symbol:
    others = members(code, other) if holds_only(other, frozenset) else builtin(code, "set", [other])
    assert isinstance(others, Members)
    if name in _SET_OPERATORS:
        return combine(code, _SET_OPERATORS[name], owner, others)
    if name == "isdisjoint":
        return boolean(any_of(code, others.each, owner.has) ^ 1)
    if name in ("issubset", "issuperset"):
        return boolean(less(code, *((owner, others) if name == "issubset" else (others, owner)), or_equal=True))
    raise Unsupported(f"a set has no `{name}`")


def _dict_method(code: Code, owner: Keyed, name: str, arguments: Sequence[Symbol]) -> Symbol:
    match name, arguments:
        case "get", [key, *default] if len(default) <= 1:
            fallback = default[0] if default else constant(None)
            return geometry.value_or(code, owner.values, key_index(code, owner.keys, key), fallback)
        case "keys", []:
            return constant(owner.keys)
        case "values", []:
            return owner.values
        case "items", []:
            keys = known_listing(code, constant(owner.keys))
            return Listing(keys.count, lambda index: Group([keys.get(index), owner.values.get(index)]))
    raise Unsupported(f"`{name}` of a dict is not compiled")


def _list_method(code: Code, owner: Listing, name: str, wanted: Symbol) -> Symbol:
    holding = indexes_of(code, owner, wanted)
    return count_of(code, holding) if name == "count" else consume(code, "next", holding, ())


def method(code: Code, owner: Symbol, name: str, arguments: Sequence[Symbol]) -> Symbol:
    if isinstance(owner, Number) and name == "bit_count" and not arguments:
        return Number(abs(owner.word).bit_count(), 0, 61)
    if isinstance(owner, Finite) and is_constant(owner, Plane):
        return geometry.board_method(code, owner, owner.values[0].grid, name, arguments)
    if isinstance(owner, Keyed) and isinstance(owner.keys, Grid):
        return geometry.board_method(code, owner, owner.keys, name, arguments)
    if isinstance(owner, Keyed) or holds_only(owner, dict):
        return _dict_method(code, keyed(code, owner), name, arguments)
    if (isinstance(owner, Members) or holds_only(owner, frozenset)) and len(arguments) == 1:
        return _set_method(code, members(code, owner), name, arguments[0])
    is_list = isinstance(owner, Group | Listing) or holds_only(owner, tuple)
    if is_list and name in ("count", "index") and len(arguments) == 1 and not holds_only(owner, Cell):
        return _list_method(code, listing(code, owner), name, arguments[0])
    raise Unsupported(f"`{name}` is compiled only where its arguments can take few different values")
