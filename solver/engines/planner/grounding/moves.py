"""One round of grounding: every move and the goal, over the values that are known so far."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from solver.core import tree
from solver.core.evaluator.evaluator import FAILURES
from solver.engines.graphs.states import StateSpace
from solver.engines.planner.grounding.arc_consistency import propagate
from solver.engines.planner.grounding.branching import Abandoned, TooLarge, Undecided
from solver.engines.planner.grounding.containers.operators import ContainerOperations
from solver.engines.planner.grounding.interpreter import Env, Interpreter
from solver.engines.planner.grounding.lifting import Lifter
from solver.engines.planner.grounding.pieces import Piece
from solver.engines.planner.grounding.state_variables import VACANT, Bits, Shape, Stack, StateLayout, WrongShape
from solver.engines.planner.grounding.symbols import (
    Atom,
    Compound,
    Condition,
    GuardedList,
    GuardedSet,
    Ragged,
    Switch,
    Symbol,
    contents,
    held,
)
from solver.engines.planner.task import Cube, Work, mask_of, only
from solver.values.base import Value
from solver.values.grids import OffBoard

_LARGEST_PIECE = 9
_PARTS_TO_PROPAGATE = 3
_MOST_MOVES = 20_000
_MOST_STEPS_AT_ONCE = 200_000
_MOVES_IN_A_SAMPLE, _SHARE_IN_A_SAMPLE = 300, 0.005


@dataclass
class GroundMove:
    """A move in the states of a cube. Each change is concrete, or a function of one variable."""

    world: Cube
    cost: int
    changes: dict[int, Value] = field(default_factory=dict)
    new_members: list[tuple[str, Value]] = field(default_factory=list)  # that a set has no variable for
    wrong_shape: str = ""  # the name of a state variable whose layout it breaks
    stacked: int = 0  # how many more items the stacks hold after it
    movers: dict[Piece, Callable[[int], int | None]] = field(default_factory=dict)


class _Pending(NamedTuple):
    act: Callable[[], None]
    world: Cube
    share: float = 0  # of all the work on the moves, at a guess


class Round:
    """Grounds every move and the goal, for the states in the cube `tried` whose stacks hold up to `most_stacked` items.

    The worlds in `moves`, `goals` and `faults` have a negative key for each piece that they have placed.
    """

    def __init__(
        self,
        space: StateSpace,
        layout: StateLayout,
        starts: Sequence[Sequence[Value]],
        loose: Collection[Hashable],
        tried: Cube,
        most_stacked: int | None,
    ) -> None:
        self.moves: list[GroundMove] = []
        self.goals: list[Cube] = []
        self.faults: list[Cube] = []
        self.pieces: dict[tuple[str, int], Piece] = {}
        self.rearranged: set[str] = set()  # the state variables whose `fixed_items` was relied on
        self.steps = 0
        self._space, self._layout, self._starts, self._not_pieces = space, layout, starts, loose
        self._tried, self._most_stacked = tried, most_stacked
        self._vacant = {  # for each slot of a stack, its mask when it holds no item
            slot: 1 << (layout.number(slot, VACANT) or 0)
            for name in layout.capacities
            if not layout.stack_order
            for slot in layout.variables_of(name)
        }
        self._share_done = 0.0
        self._pending: list[_Pending] = []
        self._act: Callable[[], None] = lambda: None
        self._followed: dict[Piece, int] = {}  # how many of the moves
        full = [(1 << len(layout.values(variable))) - 1 for variable in range(len(layout.names))]
        self._lifter = Lifter(full, lambda world: self._pending.append(_Pending(self._act, world)))
        self._state = {name: layout.unknown(name) for name in layout.shapes}
        self._containers = ContainerOperations(self._lifter, self)
        self._interpreter = Interpreter(space.scope, self._state, self._lifter, self._containers)

    def ground_moves(self) -> Work[None]:
        for rule in self._space.scope.rulebook.rules[::-1]:
            self._pending.append(
                _Pending(partial(self._clause, self._interpreter.hoisted(rule), 0, {}), dict(self._tried))
            )
        self._divide(1, 0)
        return self._run()

    @property
    def seems_too_large(self) -> bool:
        """Whether the moves so far, for the share of the work that they took, point to far too many."""
        has_sample = len(self.moves) >= _MOVES_IN_A_SAMPLE and self._share_done >= _SHARE_IN_A_SAMPLE
        return has_sample and len(self.moves) > 1.5 * _MOST_MOVES * self._share_done

    def _divide(self, share: float, first: int) -> None:
        """Divides an act's share of the work among those that it left pending, from `first` on."""
        left = self._pending[first:]
        self._pending[first:] = [_Pending(act, world, share / len(left)) for act, world, _ in left]
        if not left:
            self._share_done += share

    def ground_goal(self) -> Work[None]:
        self._pending.append(_Pending(self._narrowed_goal, dict(self._tried)))
        return self._run()

    def _run(self) -> Work[None]:
        lifter = self._lifter
        while self._pending:
            self._act, lifter.world, share = self._pending.pop()
            waiting = len(self._pending)
            lifter.steps_left, lifter.favoured = _MOST_STEPS_AT_ONCE, tuple
            lifter.passed_over.clear()
            try:
                self._require_few_stacked()
                self._act()
            except Abandoned:
                pass
            except RecursionError:
                raise TooLarge from None
            except FAILURES:
                self.faults.append(lifter.world)
            self._divide(share, waiting)
            self.steps += _MOST_STEPS_AT_ONCE - lifter.steps_left + 4
            if max(len(self.moves), len(self.goals), len(self.faults), len(self._pending)) > _MOST_MOVES:
                raise TooLarge
            yield
            if not self._pending:
                for piece in self.pieces.values():
                    self._follow(piece)
                    yield

    def _require_few_stacked(self) -> None:
        if self._most_stacked is not None:
            vacant = self._vacant
            filled = (v for v, mask in self._lifter.world.items() if v in vacant and not mask & vacant[v])
            if sum(1 for _ in filled) > self._most_stacked:
                raise Abandoned

    def _follow(self, piece: Piece) -> None:
        for move in self.moves[self._followed.get(piece, 0) :]:
            if moved := piece.mover(move.world, move.changes):
                move.movers[piece] = moved
                piece.moves.append((moved, 0))
        self._followed[piece] = len(self.moves)
        piece.follow()

    def _narrowed_goal(self) -> None:
        lifter, interpreter = self._lifter, self._interpreter
        if goal := self._space.goal:
            core, local = interpreter.hoisted(goal.core), self._space.local
            for parts in lifter.supposing(True, lambda: [*interpreter.conjuncts(core, local)]):
                if len(parts) >= _PARTS_TO_PROPAGATE:
                    propagate(lifter, parts, [*self._permuted()])
            self._then(self._goal)

    def _permuted(self) -> Iterator[range]:
        """The families whose items all differ, and which the moves seem only to shuffle."""
        for name, symbol in self._state.items():
            items = self._layout.variables_of(name)
            if not (isinstance(symbol, Compound) and symbol.family and len(self._starts) == 1):
                continue
            if len({self._starts[0][each] for each in items}) < len(items):
                continue
            cases = [each.cases for each in contents(symbol.shell) if isinstance(each, Switch)][:1]
            written = [{v: new for v, new in move.changes.items() if v in items} for move in self.moves]
            copied = [
                {new.variable for new in own.values() if isinstance(new, Switch) and [new.cases] == cases}
                for own in written
            ]
            if any(written) and copied == [*map(set, written)]:
                self.rearranged.add(name)
                yield items

    def _goal(self) -> None:
        if goal := self._space.goal:
            self._interpreter.require(self._interpreter.hoisted(goal.core), self._space.local)
            self.goals.append(self._lifter.world)

    def _clause(self, rule: tree.Rule, at: int, env: Env) -> None:
        """Evaluates one clause, and leaves the rest pending, so that a split repeats no more than that one."""
        lifter, interpreter = self._lifter, self._interpreter
        lifter.favoured = partial(self._subjects, rule, env)
        with suppress(OffBoard):
            if at == len(rule.clauses):
                self.moves.append(self._ground(rule, env))
                return
            match rule.clauses[at]:
                case tree.For(pattern, items):
                    for entry in self._containers.entries(interpreter.value(items, env))[::-1]:
                        self._then(partial(self._binding, rule, at + 1, env, pattern, *entry))
                    return
                case tree.Test(condition):
                    interpreter.require(condition, env)
                case tree.Bind(name, value):
                    env = {**env, name: interpreter.value(value, env)}
            self._then(partial(self._clause, rule, at + 1, env))

    def _then(self, act: Callable[[], None]) -> None:
        self._pending.append(_Pending(act, dict(self._lifter.world)))

    def _binding(
        self, rule: tree.Rule, at: int, env: Env, pattern: tree.Pattern, guard: Condition, item: Value
    ) -> None:
        self._lifter.require(guard)
        self._then(partial(self._clause, rule, at, {**env, **self._interpreter.bound(pattern, item)}))

    def _subjects(self, rule: tree.Rule, env: Env) -> set[int]:
        """The variables that the move assigns, or has a name for."""
        named = list(env.values())
        named += [
            self._state[name] for name, new in zip(self._state, rule.state, strict=True) if isinstance(new, tree.Apply)
        ]
        for clause in rule.clauses:
            match clause:
                case tree.Bind(_, tree.Update(tree.Global(name), (), (tree.Local(key), *_))) if key in env:
                    with suppress(*FAILURES):
                        named.append(self._state[name].shell[env[key]])
        sets = ({leaf.variable for leaf in self._lifter.leaves(each)} for each in named if isinstance(each, Symbol))
        return {variable for each in sets if len(each) <= 2 for variable in each}

    def _ground(self, rule: tree.Rule, env: Env) -> GroundMove:
        lifter = self._lifter
        after = [self._interpreter.value(each, env) for each in rule.state]
        move = GroundMove(lifter.world, lifter.concrete(self._interpreter.value(rule.cost, env)))
        for (name, shape), new in zip(self._layout.shapes.items(), after, strict=True):
            try:
                move.changes.update(self._changes(shape, self._state[name], new, move, name))
            except WrongShape:
                move.wrong_shape = name
        move.changes = {variable: lifter.settled(new) for variable, new in move.changes.items()}
        self._require_few_stacked()
        return move

    def _changes(
        self, shape: Shape, old: Value, new: Value, move: GroundMove, name: str
    ) -> Iterator[tuple[int, Value]]:
        lifter = self._lifter
        if new is old:
            return
        if isinstance(shape, int):
            yield shape, lifter.single(new)
            return
        if isinstance(shape, Stack):
            yield from self._restacked(shape, old, new, move)
            return
        if isinstance(shape, Bits):
            olds = {member: guard for guard, member in old.entries} if shape.is_list else old.entries
            members = self._members(shape, new)
            for member, guard in members.items():
                is_new = guard is not olds.get(member) and self._layout.member_number(name, member) is None
                if is_new and lifter.settled(guard) is not False:
                    move.new_members.append((name, member))
            for member, variable in shape.variables.items():
                if (guard := members.get(member, False)) is not olds[member]:
                    yield variable, lifter.single(guard)
            return
        if not isinstance(new, Compound | GuardedSet):
            new = self._containers.opened(new) or lifter.concrete(new)
        if not shape.fits(new):
            raise WrongShape
        items = contents(new.shell if isinstance(new, Compound) else new)
        for part, before, item in zip(shape.parts, contents(old.shell), items, strict=True):
            if item is not before:
                yield from self._changes(part, before, item, move, name)

    def _restacked(self, shape: Stack, old: Ragged, new: Value, move: GroundMove) -> Iterator[tuple[int, Value]]:
        lifter = self._lifter
        if isinstance(new, GuardedList):
            new = held(tuple(item for guard, item in self._containers.entries(new) if lifter.concrete(guard)))
        before, new = self._containers.opened(old), self._containers.opened(new) or lifter.concrete(new)
        assert before
        if not shape.fits(new):
            raise WrongShape
        items = new.shell if isinstance(new, Compound) else new
        move.stacked += len(items) - len(before.shell)
        for slot, (was, item) in zip(shape.slots, zip_longest(before.shell, items, fillvalue=VACANT), strict=False):
            if item is not was:
                if isinstance(item := lifter.single(item), Switch) and any(v is VACANT for _, v in lifter.cases(item)):
                    raise WrongShape
                yield slot, item

    def _members(self, shape: Bits, new: Value) -> dict[Value, Condition]:
        if shape.is_list:
            if (found := self._containers.sorted_members(new, shape.order)) is not None:
                return found
        elif not isinstance(new, Compound):
            new = new if isinstance(new, GuardedSet) else self._lifter.concrete(new)
            if isinstance(new, GuardedSet | frozenset):
                return self._containers.members(new)
        raise WrongShape

    def places(self, family: str, value: Value) -> int | None:
        items = self._layout.variables_of(family)
        values = self._layout.values(items[0]) if items else ()
        return self._places(family, values.index(value)) if value in values else 0

    def _places(self, family: str, number: int) -> int | None:
        lifter, items = self._lifter, self._layout.variables_of(family)
        if (key := (family, number)) not in self.pieces:
            value = self._layout.values(items[0])[number]
            first = [mask_of(at for at, each in enumerate(items) if start[each] == value) for start in self._starts]
            if (family, value) in self._not_pieces or max(each.bit_count() for each in first) > _LARGEST_PIECE:
                return None
            self.pieces[key] = Piece(family, value, 1 << number, items, lifter.full[items[0]], dict.fromkeys(first))
        mark, act = -1 - list(self.pieces).index(key), self._act
        if mark in lifter.world:
            return lifter.world[mark]
        if lifter.is_probing or not lifter.may_split:
            raise Undecided
        self.pieces[key].split(lifter.world, lambda world, at: self._pending.append(_Pending(act, {**world, mark: at})))
        raise Abandoned

    def split_like(self, guards: Sequence[Condition]) -> None:
        atoms = [guard for guard in guards if isinstance(guard, Atom)]
        if not atoms or atoms[0].mask < 0 or (number := only(atoms[0].mask)) is None:
            return
        family = self._layout.names[atoms[0].variable]
        items = self._layout.variables_of(family)
        asked = {atom.variable for atom in atoms if atom.mask == atoms[0].mask and atom.variable in items}
        if len(asked) > max(len(items) // 2, 3) and not self._layout.has_bits(family):
            self._places(family, number)

    def fixed_items(self, family: str) -> Sequence[Value] | None:
        stocks = [[start[each] for each in self._layout.variables_of(family)] for start in self._starts]
        if len(stocks) > 1:
            return None
        self.rearranged.add(family)
        return stocks[0]
