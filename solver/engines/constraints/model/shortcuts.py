"""The operations that have a better term than a bare call when some operands are unknown.

A row of the table of operations that is not named here still works: it is a call of its Python function.
"""

import operator
from collections.abc import Iterable, Sequence
from itertools import chain

from solver.base.limits import tick
from solver.core.table import BUILTINS
from solver.core.tree import Apply, Spread
from solver.engines.constraints.model import algebra, connectivity, pieces, varying
from solver.engines.constraints.model.algebra import UNKNOWN, Entries, Items, apply, negation, numbers, truth
from solver.engines.constraints.model.recognisers import aggregates, calls, comparisons, joined_text
from solver.engines.constraints.model.tables import FAILED
from solver.engines.constraints.model.terms import Function, Term, attempt
from solver.engines.constraints.model.varying import Collected, Filtered
from solver.values.base import Dict, Value
from solver.values.boards import Board

# These move items about without looking at them, so unknown items can go through the real ones.
_REARRANGING = frozenset({"zip", "enumerate", "reversed", "chunks", "product", "permutations", "combinations"})
_OPPOSITES = {"!=": "==", "not in": "in", "is not": "is"}
_SET_JOINS = {".union()": "|", ".intersection()": "&", ".difference()": "-"}
_SET_METHODS = frozenset({*_SET_JOINS, ".isdisjoint()", ".issubset()", ".issuperset()"})
_ARITHMETIC: dict[str, Function] = {
    "+": lambda a, b: algebra.total([(1, a), (1, b)]),
    "-": lambda a, b: algebra.total([(1, a), (-1, b)]),
    "*": algebra.product,
    "//": algebra.quotient,
    "%": algebra.remainder,
}


def plain(name: str, function: Function, operands: Sequence[Value], memo: dict[Value, Value]) -> Value | None:
    """A better term for an operation with only plain arguments, or None. `function` carries it out."""
    match name:
        case "[]":
            return _item(*operands)
        case "==":
            return comparisons.equal(*operands)
        case "in" if isinstance(operands[1], connectivity.ReachedNodes):
            return comparisons.contains(operands[0], operands[1].region)
        case "in":
            return comparisons.contains(operands[0], operands[1], memo)
        case "is":
            return algebra.test(operator.is_, *operands, safe=True)
        case "!=" | "not in" | "is not":
            return negation(plain(_OPPOSITES[name], function, operands, memo))
        case "<=" | ">=" if all(map(varying.is_set, operands)):
            return varying.is_subset(*(operands if name == "<=" else operands[::-1]))
        case "<" | "<=" | ">" | ">=":
            return comparisons.ordering(name, *operands)
        case "not":
            return negation(truth(operands[0]))
        case "|" | "&" | "-" if all(map(varying.is_set, operands)):
            return varying.combined(name, *operands)
        case _ if name in _SET_METHODS:
            return _set_method(name, operands)
        case "canonical":
            return _canonical(function, *operands) if len(operands) in (2, 3) else None
        case "^" | "&" | "|" if all(algebra.is_boolean(each) and algebra.is_safe(each) for each in operands):
            return negation(comparisons.equal(*operands)) if name == "^" else algebra.junction(name == "|", operands)
        case "+" | "-" | "*" | "//" | "%":
            return _arithmetic(name, operands)
        case "-x":
            return (number := numbers(operands)) and algebra.total([(-1, number[0])])
        case "{,}":
            return as_set(algebra.items(operands))
        case "{:}":
            return as_dict((True, *pair) for pair in zip(operands[::2], operands[1::2], strict=True))
        case "f''":
            return joined_text.joined(operands)
        case "dict" if isinstance(operands[0], Items):
            is_pairs = all(type(pair) in (tuple, Items) and len(pair) == 2 for pair in operands[0])
            return as_dict((True, *pair) for pair in operands[0]) if is_pairs else None
        case "zip" | "product" if _has_items(operands):
            return _rearranged(function, list(map(aggregates.spread, operands)))
        case ".keys()" | ".values()" | ".items()" if isinstance(operands[0], Entries):
            return _rearranged(function, operands)
        case ".components()" | ".connected()" | ".region()" if isinstance(operands[0], Board):
            return connectivity.board_method(name.strip(".()"), operands[0], operands[1:], memo)
        case ".distances()" if isinstance(operands[0], Board) and len(operands) == 3:
            return connectivity.distances(function, *operands)
        case ".ray()" if _is_ray(operands):
            return connectivity.ray(*operands)
        case "len" if isinstance(operands[0], connectivity.ReachedNodes) and len(operands) == 1:
            return operands[0].region.length()
        case "connected" if len(operands) == 2:
            return connectivity.connected(*operands)
        case "one_loop" if len(operands) == 1:
            return connectivity.one_loop(*operands)
        case ".split()" | ".replace()" | ".count()" if isinstance(operands[0], joined_text.Joined):
            return calls.text_method(name.strip(".()"), function, operands[0], operands[1:])
    if name in _REARRANGING and _has_items(operands):
        return _rearranged(function, operands)
    if name.endswith("()"):
        return calls.method(name.strip(".()"), operands[0], operands[1:])
    return calls.built_in(name, function, operands)


def irregular(node: Apply, function: Function, operands: Sequence[Value]) -> Value | None:
    """A better term for an operation with a slice, a `*`, a `lambda` or a keyword among its arguments, or None."""
    has_star = any(isinstance(each, Spread) for each in node.arguments)
    match node:
        case Apply("[]"):
            return _sliced(function, *operands)
        case Apply(".ray()", _, ["within"]) if not has_star and _is_ray(operands):
            return connectivity.ray(*operands)
        case Apply("min" | "max" as name, [_, _], ["default"]) if not has_star:
            if algebra.is_safe(default := algebra.settled(operands[1])) and (
                entries := aggregates.entries_of(operands[0])
            ):
                return aggregates.extreme(min if name == "min" else max, entries, default)
        case Apply(name, arguments, ()) if name in _SET_METHODS and len(arguments) == len(operands):
            lists = [
                each if isinstance(node, Spread) else (each,) for node, each in zip(arguments, operands, strict=True)
            ]
            return (
                _set_method(name, list(chain(*lists))) if all(type(each) in (tuple, Items) for each in lists) else None
            )
        case Apply("canonical", [_, _, _], ["flips"]) if not has_star:
            return _canonical(BUILTINS["canonical"], *operands)
        case Apply(name) if name in _REARRANGING and _has_items(operands):
            starred = [item for each in operands if has_star and isinstance(each, Items) for item in each]
            return None if any(isinstance(each, Term) for each in starred) else _rearranged(function, operands)
    return None


def _set_method(name: str, operands: Sequence[Value]) -> Value | None:
    if operands[0] is BUILTINS["set"]:  # as in `set.union(*sets)`
        operands = operands[1:]
    if not operands or not varying.is_set(operands[0]):
        return None
    if name in _SET_JOINS:
        return varying.combined(_SET_JOINS[name], *operands)
    if len(operands) != 2:
        return None
    if name == ".isdisjoint()":
        return varying.are_disjoint(*operands)
    return varying.is_subset(*(operands if name == ".issubset()" else operands[::-1]))


def _canonical(function: Function, figure: Value, cells: Value, flips: Value = True) -> Value | None:
    items = figure.items if varying.is_collected_set(figure) else figure
    if not isinstance(items, Items) or isinstance(cells, UNKNOWN) or type(flips) is not bool:
        return None
    if not all(pieces.is_piece(each) or not isinstance(each, UNKNOWN) for each in items):
        return None
    # If it takes all that each piece may cover, it takes any placement.
    extents = tuple(frozenset(pieces.holders(each.table)) if pieces.is_piece(each) else each for each in items)
    return None if attempt(function, extents, cells) is FAILED else pieces.Canonical(function, items, cells, flips)


def as_set(items: Value) -> Value:
    if isinstance(items, Filtered) and items.members is not None:
        return varying.subset(items.members)
    return Collected(frozenset, items, True) if isinstance(items, Items) else apply(frozenset, items)


def as_dict(entries: Iterable[tuple[Value, ...]]) -> Value | None:
    """From (whether it is there, key, value), if the keys are known and no value can fail."""
    found = {}
    for is_in, key, item in entries:
        if is_in is not True or isinstance(key, UNKNOWN) or key is FAILED:
            return None
        found[key] = algebra.settled(item)
        if not algebra.is_safe(found[key]):
            return None
    return Entries(found) if any(isinstance(item, UNKNOWN) for item in found.values()) else Dict(found)


def _arithmetic(name: str, operands: Sequence[Value]) -> Value | None:
    if name == "+" and all(type(each) in (tuple, Items) for each in operands):
        return algebra.items(chain(*operands))
    if name == "+" and all(type(each) in (tuple, Items, Filtered) and algebra.is_safe(each) for each in operands):
        return Filtered([entry for each in operands for entry in aggregates.entries_of(each) or ()])
    if len({variable for each in operands for variable in algebra.term(each).variables}) < 2:
        return None  # a function of one variable is a view, which is better still
    if name == "+":
        texts = [text for each in operands for text in (each.texts if isinstance(each, joined_text.Joined) else [each])]
        if (joined := joined_text.joined(texts)) is not None:
            return joined
    return (pair := numbers(operands)) and _ARITHMETIC[name](*pair)


def _item(whole: Value, index: Value) -> Value:
    if isinstance(whole, calls.Occurrences) and (found := whole.get(index, FAILED)) is not None:
        return found
    if type(whole) is Filtered and whole.safe and type(index) is int and index in (0, -1):
        return aggregates.first_present(whole.entries if index == 0 else whole.entries[::-1])
    whole = aggregates.spread(whole) if isinstance(whole, joined_text.Joined) else whole
    if type(whole) in (Items, Entries):
        if not isinstance(index, UNKNOWN):
            return attempt(operator.getitem, whole, index)
        if (found := calls.for_each_value(index, whole.__getitem__)) is not None:
            return found
    return apply(operator.getitem, whole, index)


def _sliced(function: Function, whole: Value, *ends: Value) -> Value | None:
    is_text = isinstance(whole, joined_text.Joined)
    items = aggregates.spread(whole) if is_text else whole
    if not isinstance(items, Items) or any(isinstance(end, UNKNOWN) for end in ends):
        return None
    found = _rearranged(function, [items, *ends])
    return joined_text.joined(found) if is_text and isinstance(found, tuple) else found


def _is_ray(operands: Sequence[Value]) -> bool:
    is_whole = len(operands) == 4 and isinstance(operands[0], Board)
    return is_whole and not any(isinstance(each, UNKNOWN) for each in operands[:3])


def _has_items(operands: Sequence[Value]) -> bool:
    return any(isinstance(each, Items | Entries) for each in operands)


def _rearranged(function: Function, operands: Sequence[Value]) -> Value | None:
    return None if any(isinstance(each, Term) for each in operands) else _marked(attempt(function, *operands))


def _marked(value: Value) -> Value:
    """A value from the evaluator, with the lists that hold terms marked as such."""
    if type(value) is not tuple:
        return value
    tick()
    return algebra.items(map(_marked, value))
