"""The states that an evaluation stands for, and how they are split where it cannot go on for all of them at once.

A split goes on with one part, and hands the others to `on_split`, to be evaluated again from the beginning.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from solver.core.evaluator.evaluator import FAILURES
from solver.engines.planner.grounding.symbols import (
    Atom,
    Compound,
    Condition,
    GuardedList,
    GuardedSet,
    Junction,
    Leaf,
    Ragged,
    Sum,
    Switch,
    Symbol,
    contents,
    held,
    joined,
    refilled,
)
from solver.engines.planner.task import CannotPlan, Cube
from solver.values.base import Value

T = TypeVar("T")


class Undecided(Exception):
    """A split is needed where none may be made."""


class Abandoned(Exception):
    """No state is left."""


class TooLarge(CannotPlan):
    def __init__(self, why: str = "the rules have too many cases") -> None:
        super().__init__(why)


class Branch:
    """An evaluation of the states in the cube `world`. `full` has the mask of all values of each variable."""

    def __init__(self, full: Sequence[int], on_split: Callable[[Cube], None]) -> None:
        self.world: Cube = {}
        self.full = list(full)
        self.may_split = True
        self.is_probing = False  # within `satisfying`
        self.steps_left = 0
        self._on_split = on_split

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooLarge

    def mask(self, variable: int) -> int:
        return self.world.get(variable) or self.full[variable]

    def split(self, variable: int, masks: Iterable[int]) -> None:
        """Splits the world by masks of a variable that do not overlap. What they leave out is one more part."""
        left, parts = self.mask(variable), []
        for mask in (*masks, -1):
            if part := left & mask:
                parts.append(part)
                left ^= part
        if len(parts) > 1:
            if not self.may_split:
                raise Undecided
            self.spend(len(parts))
            for part in parts[:0:-1]:
                self._on_split({**self.world, variable: part})
            self.world[variable] = parts[0]

    def split_on(self, leaf: Leaf) -> None:
        self.split(leaf.variable, (mask for mask, _ in leaf.cases))

    def settled(self, value: Value) -> Value:
        """The value, simplified for the world, which is split only on a length. Items are left as they are."""
        kind = type(value)
        if kind is Switch:
            if (allowed := self.world.get(value.variable)) is None:
                return value
            possible = [each for mask, each in value.cases if mask & allowed]
            if not possible:
                raise CannotPlan("a value was used outside its guard")
            return possible[0] if len(possible) == 1 else value
        if kind is Atom:
            allowed = self.mask(value.variable)
            if not allowed & value.mask:
                return False
            return value if allowed & ~value.mask else True
        if kind is Junction:
            self.spend(len(value.parts) // 2)
            return joined(value.is_all, map(self.settled, value.parts))
        return self._items_of(value) if kind is Ragged else value

    def _items_of(self, stack: Ragged) -> Value:
        items = []
        for variable, vacant, item in stack.slots:
            if self.mask(variable) & vacant:
                self.split(variable, [vacant])
                break
            items.append(item)
        return held(tuple(items), stack.is_text)

    def cases(self, leaf: Leaf) -> list[tuple[int, Value]]:
        allowed = self.mask(leaf.variable)
        return [(mask & allowed, value) for mask, value in leaf.cases if mask & allowed]

    def leaves(self, value: Value) -> Iterator[Leaf]:
        """What the value still depends on."""
        parts: Iterable[Value] = ()
        match self.settled(value):
            case Switch() | Atom() as leaf:
                yield leaf
            case Junction(_, parts) | Sum(_, parts):
                pass
            case Compound(shell):
                parts = contents(shell)
            case GuardedSet(entries):
                parts = entries.values()
            case GuardedList(pairs):
                parts = [part for pair in pairs if self.settled(pair[0]) is not False for part in pair]
        for part in parts:
            if isinstance(part, Symbol):
                self.spend(1)
                yield from self.leaves(part)

    def concrete(self, value: Value) -> Value:
        """The value with no symbols in it, splitting the world as far as that takes."""
        if not isinstance(value, Symbol):
            return value
        self.spend(1)
        match value := self.settled(value):
            case Switch() | Atom():
                self.split_on(value)
                return self.settled(value)
            case Junction(is_all, parts):
                truths = map(self.concrete, parts)
                return all(truths) if is_all else any(truths)
            case Sum(constant, terms):
                return constant + sum(map(self.concrete, terms))
            case Compound(shell, is_text):
                items = map(self.concrete, contents(shell))
                return "".join(items) if is_text else refilled(shell, items)
            case GuardedSet(entries):
                return frozenset(member for member, guard in entries.items() if self.concrete(guard))
            case GuardedList(pairs):
                return tuple(self.concrete(item) for guard, item in pairs if self.concrete(guard))
        return value

    def require(self, condition: Condition) -> None:
        """Keeps only the states in which it holds."""
        match condition := self.settled(condition):
            case Atom(variable, mask):
                self.world[variable] = self.mask(variable) & mask
            case Junction(True, parts):
                for part in parts:
                    self.require(part)
            case _ if not self.concrete(condition):
                raise Abandoned

    def satisfying(self, requirement: Callable[[], None]) -> list[Cube]:
        """The parts of the world that meet a requirement. The world stays as it is, and no split is handed on."""
        before = self.world, self.may_split, self._on_split
        waiting, found = [dict(self.world)], []
        self.may_split, self.is_probing, self._on_split = True, True, waiting.append
        try:
            while waiting:
                self.world = waiting.pop()
                with suppress(Abandoned):
                    requirement()
                    found.append(self.world)
        finally:
            self.is_probing, (self.world, self.may_split, self._on_split) = False, before
        return found

    def supposing(self, guard: Condition, work: Callable[[], T]) -> list[T]:
        """`[work()]`, for all states in which the guard holds; or `[]` if that takes a split or may fail."""
        world, may_split = self.world, self.may_split
        self.world, self.may_split = dict(world), False
        try:
            for part in guard.parts if isinstance(guard, Junction) and guard.is_all else (guard,):
                if isinstance(part, Atom):
                    self.require(part)
            return [work()]
        except (Undecided, Abandoned, *FAILURES):
            return []
        finally:
            self.world, self.may_split = world, may_split
