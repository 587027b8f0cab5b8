"""Making dicts in compiled code. Their keys are known beforehand, and the code fails if they turn out otherwise."""

from solver.native.assembly import Code, Word
from solver.native.choices import branch
from solver.native.known import keyed, position
from solver.native.lists import iterated
from solver.native.symbols import Keyed, Listing, Symbol
from solver.native.tables import distinct, finite, fixed, parts, refuse_lookalikes
from solver.native.unsupported import Unsupported


def from_pairs(code: Code, source: Symbol) -> Keyed:
    """`dict(source)`."""
    if isinstance(source, Keyed):
        return _a_dict(code, source)
    pairs = iterated(code, source)
    with code.draft(keep=False):
        keys = tuple(distinct(finite(code, parts(code, pairs.get(code.literal(0)), 2)[0]).values)[0])
    refuse_lookalikes(keys)
    if not pairs.count.least == len(keys) == pairs.count.most:
        raise Unsupported("its keys are not fixed")
    with code.loop(pairs.count.word, len(keys)) as index:
        code.fail_if(position(code, keys, parts(code, pairs.get(index), 2)[0]).differs(index))
    return Keyed(keys, Listing(fixed(code, len(keys)), lambda index: parts(code, pairs.get(index), 2)[1]))


def with_entry(code: Code, source: Symbol, key: Symbol, value: Symbol) -> Keyed:
    """`{**source, key: value}`, where the key is already there."""
    old = _a_dict(code, source)
    assert isinstance(old.keys, tuple)
    code.fail_if((changed := position(code, old.keys, key)) < 0)

    def get(index: Word) -> Symbol:
        return branch(code, index.equals(changed), [lambda: old.values.get(index), lambda: value])

    return Keyed(old.keys, Listing(old.values.count, get))


def _a_dict(code: Code, symbol: Symbol) -> Keyed:
    if not isinstance((found := keyed(code, symbol)).keys, tuple):
        raise Unsupported("it is not a dict")
    return found
