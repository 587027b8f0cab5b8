"""Recursive functions in Python: their results are remembered, and their depth is not bounded by Python's stack.

When calls are nested `_MOST_NESTED` deep, they are all unwound, and then run again one at a time, the innermost first.
Each then finds the result that it was waiting for. `engines/native/runtime/recursion.hpp` does the same.
"""

from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field

from solver.base.errors import PuzzleError
from solver.base.limits import on_tick
from solver.core.table import BUILTINS
from solver.values.base import Value, brief
from solver.values.boards import Board
from solver.values.dice import Die
from solver.values.grids import OffBoard
from solver.values.records import Record

_MOST_NESTED = 40
_MOST_SHOWN = 6  # calls, in the message for a cycle
_SIMPLE = frozenset({int, str})
_UNKNOWN: Value = object()


class _TooDeep(BaseException):
    """Unwinds the calls in progress. It is no `Exception`, so that nothing takes it for a mistake in the rules."""

    def __init__(self, stack: "_Stack") -> None:
        self.stack = stack


@dataclass(eq=False)
class _Memo:
    """One function's results, by the key of their arguments."""

    name: str
    function: Callable[..., Value]
    results: dict[Hashable, Value] = field(default_factory=dict)
    off_board: dict[Hashable, OffBoard] = field(default_factory=dict)  # the calls that ended so


@dataclass(eq=False, slots=True)
class _Stack:
    """The calls in progress, of functions that call each other.

    While one engine runs, others get turns and may call the same functions. `engine_turn` keeps their stacks apart.
    """

    group: object
    engine_turn: object
    outer: "_Stack | None"
    calls: dict[tuple[_Memo, Hashable], Sequence[Value]] = field(default_factory=dict)  # the outermost first
    nested: int = 0  # how many of them are on Python's own stack

    def call(self, memo: _Memo, key: Hashable, given: Sequence[Value]) -> Value:
        if key in memo.off_board:
            raise memo.off_board[key]
        if (memo, key) in self.calls:
            raise self._cycle(memo, key)
        self.calls[memo, key] = given
        if self.nested == _MOST_NESTED:
            raise _TooDeep(self)
        self.nested += 1
        try:
            found = memo.results[key] = memo.function(*given)
        except OffBoard as error:
            memo.off_board[key] = error
            self.calls.popitem()
            raise
        finally:
            self.nested -= 1
        self.calls.popitem()
        return found

    def run(self, memo: _Memo, key: Hashable, given: Sequence[Value]) -> Value:
        """Makes an outermost call, however deep it goes."""
        while True:
            is_outermost = not self.calls
            try:
                found = self.call(memo, key, given)
                if is_outermost:
                    return found
            except _TooDeep as unwinding:
                if unwinding.stack is not self:
                    raise
            except OffBoard:
                if is_outermost:
                    raise
            (memo, key), given = self.calls.popitem()

    def _cycle(self, memo: _Memo, key: Hashable) -> PuzzleError:
        calls = list(self.calls)
        cycle = [*calls[calls.index((memo, key)) :], (memo, key)]
        shown = cycle if len(cycle) <= _MOST_SHOWN else [*cycle[: _MOST_SHOWN // 2], None, *cycle[-2:]]
        words = [
            f"{each[0].name}({', '.join(brief(value, 30) for value in self.calls[each])})" if each else "..."
            for each in shown
        ]
        mend = "each call must be nearer to one that calls no other; for the moves of a game or a search, use `moves`"
        if memo.name in BUILTINS:
            mend = f"this file's `{memo.name}` hides the built-in; to call that, give this one another name"
        return PuzzleError(f"`{words[0]}` needs its own result: {' -> '.join(words)}", mend=mend)


_innermost: ContextVar[_Stack | None] = ContextVar("recursion", default=None)


def remembered(
    name: str, function: Callable[..., Value], parameters: Sequence[str], group: object
) -> Callable[..., Value]:
    """The function, with its results remembered. Functions that call each other have the same `group`."""
    memo = _Memo(name, function)
    result_for = memo.results.get

    def call(*given: Value, **named: Value) -> Value:
        if named:
            rest = parameters[len(given) :]
            if named.keys() != {*rest}:
                return function(*given, **named)  # which says what is wrong with them
            given += tuple(named[each] for each in rest)
        key: Hashable = given
        for each in given:
            if type(each) is not int:
                key = _exact(given)
                break
        if (found := result_for(key, _UNKNOWN)) is not _UNKNOWN:
            return found
        stack = innermost = _innermost.get()
        engine_turn = on_tick.get()
        while stack and not (stack.group is group and stack.engine_turn is engine_turn):
            stack = stack.outer
        if stack:
            return stack.call(memo, key, given)
        token = _innermost.set(stack := _Stack(group, engine_turn, innermost))
        try:
            return stack.run(memo, key, given)
        finally:
            _innermost.reset(token)

    return call


def _exact(value: Value) -> Value:
    """A key that is equal only for values that nothing can tell apart, unlike `true` and 1, or a cell and a pair."""
    kind = type(value)
    if kind in _SIMPLE or (kind in (tuple, frozenset) and _SIMPLE.issuperset(map(type, value))):
        return value
    if isinstance(value, tuple):
        return kind, *map(_exact, value)
    if isinstance(value, frozenset):
        return frozenset(map(_exact, value))
    if isinstance(value, dict):
        return kind, _exact(tuple(value)), _exact(tuple(value.values()))
    if isinstance(value, Board):
        return value.grid, _exact(value.values)
    if isinstance(value, Die):
        return kind, _exact(value.faces)
    if kind is Record:
        return kind, _exact(value._plain())
    return kind, value
