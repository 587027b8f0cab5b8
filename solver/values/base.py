"""What all values share: how expressions see them, their order in sets, and their text."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from importlib import import_module
from itertools import chain, islice
from numbers import Integral
from operator import itemgetter
from typing import Any, ClassVar, TypeAlias

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, tick, ticking
from solver.values.reals import real_text

Value: TypeAlias = Any
_LONG = 1000
_FEW = 100_000
_SORTABLE = ({int}, {str})
_READING_ORDER = itemgetter(1, 0)


class Exposed:
    """A value of our own. Expressions reach only the attributes named in `_exposed`."""

    __slots__ = ()
    _kind: ClassVar[str]
    _exposed: ClassVar[frozenset[str]] = frozenset()

    def _plain(self) -> Value:
        """The simpler value that stands for this one in JSON, in `expect` and in the order of sets."""
        return str(self)

    def _repr_html_(self) -> str | None:
        """Its picture, for a notebook. The views build on the values, so they are found by name, and only then."""
        return import_module("solver.views.notebook").value_html(self)  # type: ignore[no-any-return]


class Frozen:
    """Refuses assignment to public attributes once they are set."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"a {type(self).__name__} cannot be changed")
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")


class Dict(dict[Value, Value]):
    """The language's dict: hashable, because nothing changes one after it is made."""

    __slots__ = ("_hash",)
    _hash: int

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(frozenset(self.items()))
            return self._hash

    def __reduce__(self) -> tuple[Value, ...]:
        return Dict, (dict(self),)

    def __or__(self, other: Value) -> "Dict":
        return Dict({**self, **other}) if isinstance(other, dict) else NotImplemented


def whole(value: Value, what: str, least: int | None = None) -> int:
    """The value as an integer of at least `least`, or an error that calls it `what`."""
    if not isinstance(value, int) or (least is not None and value < least):
        bound = "" if least is None else f", {least} or more"
        raise PuzzleError(f"{what} must be an integer{bound}, not {brief(value)}")
    return int(value)


def is_pair(value: Value) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], int) and isinstance(value[1], int)


def order(value: Value) -> tuple[Value, ...]:
    """A sort key for any mix of values. Cells come in reading order."""
    if isinstance(value, int | float):
        return 1, value
    if isinstance(value, str):
        return 2, value
    if isinstance(value, tuple) and isinstance(value, Exposed):
        return 3, value[1], value[0]
    tick()
    if isinstance(value, tuple):
        return 4, *map(order, ticking(value) if len(value) > _LONG else value)
    if isinstance(value, frozenset):
        return 5, *sorted(map(order, value))
    if isinstance(value, dict):
        return 6, *sorted(map(order, value.items()))
    if isinstance(value, Exposed):
        return 7, value._kind, order(value._plain())
    if value is None:
        return (0,)
    raise PuzzleError(f"a set cannot hold {kind(value)}")


def ordered(members: Iterable[Value]) -> tuple[Value, ...]:
    """The members in the language's order for sets."""
    items = list(members)
    if len(items) <= _FEW and len(kinds := set(map(type, items))) == 1:  # Python can sort these by itself
        if (only := kinds.pop()) in (int, str):
            return tuple(sorted(items))
        if issubclass(only, tuple) and issubclass(only, Exposed):
            return tuple(sorted(items, key=_READING_ORDER))
        if only is tuple and sum(map(len, items)) <= _FEW and set(map(type, chain.from_iterable(items))) in _SORTABLE:
            return tuple(sorted(items))
    return tuple(sorted(items, key=_ticking_order))


def _ticking_order(value: Value) -> tuple[Value, ...]:
    tick()
    return order(value)


def kind(value: Value) -> str:
    """What an author would call the value's type."""
    if isinstance(value, Exposed):
        return value._kind
    for types, name in _KINDS:
        if isinstance(value, types):
            return name
    return "a function" if callable(value) else f"a {type(value).__name__}"


_KINDS = (
    (type(None), "null"),
    (bool, "true or false"),
    (int, "a number"),
    (float, "a real number"),
    (str, "text"),
    (tuple, "a list"),
    (frozenset, "a set"),
    (dict, "a dict"),
)


def text(value: Value) -> str:
    """`str` of the language."""
    return str(value) if isinstance(value, str) or (type(value) is int and value.bit_length() < 64) else quoted(value)


def quoted(value: Value) -> str:
    """`repr` of the language: as Python's, with sets in order."""
    tick()
    if isinstance(value, Exposed):
        return str(value)
    if isinstance(value, tuple):
        return _enclosed("(", map(quoted, value), ",)" if len(value) == 1 else ")")
    if isinstance(value, frozenset):
        return _enclosed("{", map(quoted, ordered(value)), "}") if value else "set()"
    if isinstance(value, dict):
        return _enclosed("{", (f"{quoted(key)}: {quoted(item)}" for key, item in value.items()), "}")
    if isinstance(value, int) and value.bit_length() > 10_000:
        return str(Decimal(value))  # Python's own conversion refuses long numbers
    if isinstance(value, float):
        return real_text(value)
    return "<function>" if callable(value) else repr(value)


def _enclosed(opening: str, parts: Iterable[str], closing: str) -> str:
    listed = list(parts)
    reserve(2 * sum(map(len, listed)), "a text")
    return opening + ", ".join(listed) + closing


def brief(value: Value, width: int = 100) -> str:
    """The start of a value's text, for messages."""
    shown = quoted(_clipped(value, 4))
    return shown if len(shown) <= width else shown[: width - 3] + "..."


def _clipped(value: Value, depth: int) -> Value:
    if isinstance(value, Exposed):
        return value
    if isinstance(value, str):
        return value[:_LONG]
    most = 40 if depth > 0 else 0
    if isinstance(value, tuple):
        return tuple(_clipped(item, depth - 1) for item in value[:most])
    if isinstance(value, dict):
        return {key: _clipped(item, depth - 1) for key, item in islice(value.items(), most)}
    return value


def frozen(value: Value) -> Value:
    """A Python value as a value of the language."""
    tick()
    if value is None or isinstance(value, int | str | Exposed):
        return value
    if isinstance(value, Mapping):
        return Dict({frozen(key): frozen(item) for key, item in value.items()})
    if isinstance(value, list | tuple | range | set | frozenset):
        collect: Callable[[Iterable[Value]], Value] = frozenset if isinstance(value, set | frozenset) else tuple
        return collect(map(frozen, value))
    if isinstance(value, Integral):
        return int(value)
    if hasattr(value, "tolist"):  # a NumPy array or boolean
        return frozen(value.tolist())
    raise PuzzleError(f"{value!r} is {kind(value)}; data holds only integers, text, booleans, null, lists and maps")
