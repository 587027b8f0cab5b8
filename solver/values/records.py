"""Values with named fields: states, solutions and answers."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import ClassVar

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.values.base import Dict, Exposed, Frozen, Value, brief, kind, ordered, text


class Lazy:
    """A field that is computed when first read. A bulky one is left out of output unless asked for."""

    def __init__(self, compute: Callable[[], Value], bulky: bool = True) -> None:
        self._compute = compute
        self.bulky = bulky

    @cached_property
    def value(self) -> Value:
        return self._compute()


class Record(Frozen, Exposed):
    """Fields are attributes. Everything else starts with `_`, since a field may have any other name."""

    __slots__ = ("_fields",)
    _fields: Mapping[str, Value]
    _kind = "a record"

    def __init__(self, fields: Mapping[str, Value]) -> None:
        object.__setattr__(self, "_fields", fields)  # past `Frozen`'s test, which would double the cost of a state

    def __getattr__(self, name: str) -> Value:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(f"{self._kind} has no field {name!r}")
        field = self._fields[name]
        return field.value if isinstance(field, Lazy) else field

    def __dir__(self) -> list[str]:
        return list(self._fields)

    def __reduce__(self) -> tuple[Value, ...]:
        return Record, (self._items(full=True),)

    def _items(self, full: bool = False) -> dict[str, Value]:
        return {
            name: getattr(self, name)
            for name, field in self._fields.items()
            if full or not (isinstance(field, Lazy) and field.bulky)
        }

    def _plain(self) -> Value:
        return Dict(self._items(full=True))

    def __eq__(self, other: object) -> bool:
        tick()
        return self is other or (isinstance(other, Record) and self._items(full=True) == other._items(full=True))

    def __hash__(self) -> int:
        tick()
        return hash(frozenset(self._items().items()))

    def __repr__(self) -> str:
        return "(" + ", ".join(f"{name}={brief(value, 400)}" for name, value in self._items().items()) + ")"


class Answer(Record):
    """The answer to a `find` query. `_question` is what was asked, for whoever draws or checks it."""

    __slots__ = ("_question",)
    _kind: ClassVar[str] = "an answer"

    def __init__(self, fields: Mapping[str, Value], question: Value) -> None:
        super().__init__(fields)
        self._question = question


def plain(value: Value, full: bool = False) -> Value:
    """A value as JSON carries it."""
    if type(value) is str or (type(value) is int and value.bit_length() < 64):
        return value
    tick()
    if isinstance(value, Exposed):
        if isinstance(value, Record):
            return {name: plain(item, full) for name, item in value._items(full).items()}
        value = value._plain()
        if not isinstance(value, tuple):
            return plain(value, full)
    if isinstance(value, (tuple, list)):
        return [plain(item, full) for item in value]
    if isinstance(value, frozenset | set):
        return [plain(item, full) for item in ordered(value)]
    if isinstance(value, dict):
        entries = {_key(key): plain(item, full) for key, item in value.items()}
        if len(entries) < len(value):
            raise PuzzleError(f"two keys of {brief(value)} are the same as text, so JSON cannot hold both")
        return entries
    if callable(value):
        raise PuzzleError(f"the answer holds {kind(value)}", mend="call it, with its arguments in parentheses")
    if isinstance(value, int) and value.bit_length() > 10_000:
        text(value)  # writing JSON cannot be interrupted, so do the same slow work here, under the time limit
    return value


def _key(key: Value) -> str:
    if key is None:
        return "null"
    return str(key).lower() if isinstance(key, bool) else text(key)
