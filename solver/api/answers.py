"""Answers as a program gets them."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from solver.api.pickling import PickledQuestion, pickled_picture
from solver.api.stepping import State, state_in
from solver.base.limits import ResourceLimits, ticking
from solver.engines.graphs.states import StateSpace
from solver.language.scope import Scope
from solver.queries.question import space_of
from solver.values import records
from solver.values.base import Dict, Value
from solver.values.records import Lazy, Record
from solver.views import notebook

if TYPE_CHECKING:  # a type checker must not see `Record.__getattr__`, or it would accept any name

    class _Fields:
        _fields: dict[str, Value]
        _question: Value

        def __init__(self, fields: dict[str, Value], question: Value) -> None: ...
        def _items(self, full: bool) -> dict[str, Value]: ...

else:
    _Fields = records.Answer


class Answer(_Fields):
    """The answer to a `find` query. It has the fields of its own kind, and is false if it found nothing."""

    found: bool
    cost: int | Any | None  # a float for `expected`, as `score` is
    score: int | Any | None
    probability: float | int  # an integer only with `modulo`
    moves: tuple[str, ...]
    proof: str | None
    count: int
    unique: bool | None
    depth: int | None
    values: Any  # a solution, or the different values of `distinct`
    legal: bool
    solved: bool
    refusal: str | None
    steps: int | Any  # an explanation's are records
    result: str
    winner: Any
    margin: int
    length: int | None
    best_moves: tuple[str, ...]
    winning_moves: tuple[str, ...]
    objective: int | None
    complete: bool
    all: tuple[Any, ...]  # solutions, or plays
    best: int | None
    best_plays: tuple[str, ...]
    lurd: str
    difficulty: int
    guesses: int
    conflict: tuple[str, ...]
    smallest: bool | None
    culprits: tuple[str, ...]
    spare: tuple[str, ...]
    _picture: PickledQuestion | str | None = None  # once it has been pickled, and so has no question

    @cached_property
    def states(self) -> tuple[State, ...]:
        return tuple(map(self._state, ticking(_Fields.__getattr__(self, "states"))))  # type: ignore[attr-defined]

    @cached_property
    def final(self) -> State | None:
        final = _Fields.__getattr__(self, "final")  # type: ignore[attr-defined]
        return None if final is None else self._state(final)

    @cached_property
    def _space(self) -> StateSpace:
        return space_of(self._question)

    def _state(self, record: Record) -> State:
        return record if isinstance(record, State) else state_in(self._space, tuple(record._fields.values()))

    def __bool__(self) -> bool:
        for name in ("found", "count", "probability"):
            if name in self._fields:
                return bool(getattr(self, name))
        return "cost" not in self._fields or self.cost is not None

    def __reduce__(self) -> tuple[Any, ...]:
        picture = pickled_picture(self._private()) if self._question else self._picture
        fields = self._items(full=True)
        return _unpickled, (fields, fields.keys() - self._items(full=False).keys(), picture)

    def _private(self) -> records.Answer:
        return records.Answer(self._fields, self._question)

    def _repr_html_(self) -> str | None:
        if self._question:
            return notebook.answer_html(self._private())
        return self._picture.html(self._fields) if isinstance(self._picture, PickledQuestion) else self._picture


def _unpickled(fields: dict[str, Value], bulky: set[str], picture: PickledQuestion | str | None) -> Answer:
    """The bulky fields stay out of its text and its plain data, as they did before."""
    answer = Answer(fields | {name: Lazy(partial(fields.get, name)) for name in bulky}, None)
    answer._picture = picture
    return answer


def published(value: Value, scope: Scope) -> Value:
    """The value, with each answer and each state in it as its public class."""
    names, space = tuple(scope.rulebook.state), StateSpace(scope) if scope.rulebook.state else None

    def converted(part: Value) -> Value:
        if isinstance(part, records.Answer):
            return Answer(dict(part._fields), part._question)
        if space and type(part) is Record and tuple(part._fields) == names:
            return state_in(space, tuple(part._fields.values()))
        if type(part) is Dict:
            return Dict(zip(part, map(converted, ticking(part.values())), strict=True))
        return tuple(map(converted, ticking(part))) if type(part) is tuple else part

    return converted(value)


def plain(value: Any, *, full: bool = False) -> Any:
    """An answer, a state or any other value as the lists, dicts, numbers and text of `puzzle solve --json`.

    `full` adds the bulky fields.
    """
    with ResourceLimits():
        return records.plain(value, full)
