"""Grounding, again and again, until the moves lead to no value that was not tried."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from solver.core import tree
from solver.engines.graphs.states import StateSpace, broken_promises
from solver.engines.planner.grounding.branching import TooLarge
from solver.engines.planner.grounding.containers.items import is_list_value, is_text
from solver.engines.planner.grounding.moves import GroundMove, Round
from solver.engines.planner.grounding.pieces import NotAPiece, by_placements
from solver.engines.planner.grounding.state_variables import (
    AS_A_SET,
    DEEPEST,
    VACANT,
    Bits,
    Container,
    Domain,
    Stack,
    StateLayout,
    TooManyValues,
    WrongShape,
    is_sorted,
    members_in,
    parts,
)
from solver.engines.planner.grounding.symbols import Atom, Switch
from solver.engines.planner.task import (
    CONSTANT,
    CannotPlan,
    Cube,
    Effect,
    Operator,
    Task,
    TaskVariable,
    Work,
    bits,
    mask_of,
)
from solver.values.base import Value, is_pair, order

_MOST_STARTS = 1000
_MOST_STEPS = 1_500_000
_HIGHEST_STACK = 32
_FEW_SORTED = 100  # lists, which are quick to take whole
_SEQUENCES = (is_list_value, is_text)


class Grounder:
    def __init__(self, space: StateSpace) -> None:
        if not 0 < len(space.starts) <= _MOST_STARTS:
            raise CannotPlan(f"there are no starts, or more than {_MOST_STARTS:,}")
        if space.scope.rulebook.has_chance:
            raise CannotPlan("a move has `chance`")
        self.rearranged: set[str] = set()  # the state variables assumed to be only rearranged; still to be proved
        self._space = space
        self._start = dict(zip(space.names, space.starts[0], strict=True))
        self._depths = dict.fromkeys(space.names, DEEPEST)
        for name in _kept_sorted(space):
            if is_sorted(self._start[name]) and not is_pair(self._start[name]):
                self._depths[name] = AS_A_SET
        self._domains = {name: Domain(name) for name in space.names}
        self._tried: dict[str, dict[int, set[Value]]] = {}
        self._not_pieces: set[Hashable] = set()
        self._steps = 0
        self._capacities: dict[str, int] = {}  # of the stacks in each state variable that has them
        self._most_stacked: int | None = None  # items in all the stacks, for as long as no move is seen to add one
        self._stack_order = 0  # 1 or -1 while every stack is taken to ascend, or to descend
        self._round: Round | None = None

    @property
    def seems_too_large(self) -> bool:
        return bool(self._round and self._round.seems_too_large)

    def task(self) -> Work[Task]:
        while True:
            self.layout = layout = self._layout()
            starts = [layout.flatten(start) for start in self._space.starts]
            tried = self._tried_cube(layout, starts)
            try:
                self._round = found = Round(self._space, layout, starts, self._not_pieces, tried, self._most_stacked)
                yield from self._counted(found, found.ground_moves())
                reached = yield from self._reached(layout, starts, found.moves, tried)
                if reached is not None:
                    yield from self._counted(found, found.ground_goal())
                    self._check_promises(layout, reached)
                    self.rearranged = found.rearranged
                    return (yield from self._task(layout, starts, found, reached))
            except NotAPiece as loose:
                self._not_pieces.add((loose.piece.family, loose.piece.value))
            except TooManyValues:
                if not self._take_as_stacks(layout):
                    raise
            except TooLarge:
                if self._capacities:
                    raise
                shapes = layout.shapes.items()
                nested = [n for n, s in shapes if isinstance(s, Container) and Container in map(type, s.parts)]
                nested += [name for name, depth in self._depths.items() if depth == AS_A_SET]
                if not nested:
                    raise
                for name in nested:
                    self._coarsen(name)
                self._steps = 0
                continue
            self._steps += found.steps
            if not self._capacities and any(len(each.values) > _FEW_SORTED for each in self._domains.values()):
                self._take_as_stacks(layout, if_sorted=True)

    def _counted(self, found: Round, work: Work[None]) -> Work[None]:
        for _ in work:
            if self._steps + found.steps > _MOST_STEPS:
                raise TooLarge
            yield

    def _coarsen(self, name: str) -> None:
        """Cuts a state variable into fewer, larger parts, and forgets its values."""
        depth = self._depths[name]
        if depth == AS_A_SET:
            self._depths[name] = DEEPEST
        else:
            self._depths[name] = 1 if depth > 1 else 0
        self._domains[name] = Domain(name)
        self._tried.pop(name, None)

    def _take_as_stacks(self, layout: StateLayout, if_sorted: bool = False) -> bool:
        """Cuts into items the lists and texts that were seen to change their length. Says whether there are any."""
        names = []
        for name, domain in self._domains.items():
            if not isinstance(layout.shapes[name], Bits) and any(all(map(t, domain.values)) for t in _SEQUENCES):
                names += [name] if len({*map(len, domain.values)}) > 1 else []
        seen = [value for name in names for value in self._domains[name].values]
        order = next((each for each in (1, -1) if all(is_sorted(value, each) for value in seen)), 0)
        if self._capacities or not names or (if_sorted and not order):
            return False
        self._stack_order = order
        places = [variable for name in names for variable in layout.variables_of(name)]
        lengths = [[len(flat[each]) for each in places] for flat in map(layout.flatten, self._space.starts)]
        self._most_stacked = max(map(sum, lengths))
        self._capacities = dict.fromkeys(names, max(1, *map(max, lengths)))
        self._forget_stacks()
        return True

    def _forget_stacks(self) -> None:
        for name in self._capacities:
            self._domains[name] = Domain(name)
            self._tried.pop(name, None)

    def _reshape(self, name: str) -> None:
        """Changes a state variable's shape, since it may have a value that does not fit."""
        if name not in self._capacities:
            self._coarsen(name)
            return
        if self._stack_order:
            self._stack_order = 0
            self._forget_stacks()
            return
        capacity, most = self._capacities[name], self._most_stacked or _HIGHEST_STACK
        if capacity >= most:
            raise TooLarge(f"a list in `{name}` may grow without end, or give way to another kind of value")
        self._capacities = dict.fromkeys(self._capacities, min(2 * capacity, most))

    def _tried_cube(self, layout: StateLayout, starts: Sequence[Sequence[Value]]) -> Cube:
        """The values to try for each item. An item that is a piece's cells takes few of all the items' values."""
        found = {}
        for name, shape in layout.shapes.items():
            values = self._domains[name].values
            are_cells = all(isinstance(v, frozenset | tuple) and not is_pair(v) for v in values)
            if isinstance(shape, Container) and are_cells and name not in self._capacities:
                for at, variable in enumerate(layout.variables_of(name)):
                    own = self._tried.setdefault(name, {}).setdefault(at, {start[variable] for start in starts})
                    found[variable] = mask_of(number for number, value in enumerate(values) if value in own)
        return found

    def _layout(self) -> StateLayout:
        """A layout that fits the starts, coarsening variables where they differ in shape."""
        for at, name in enumerate(self._start):
            while not (domain := self._domains[name]).values:
                layout = self._layout_of({name: self._start[name]})
                shape = layout.shapes[name]
                try:
                    values = [part for start in self._space.starts for part in parts(shape, start[at])]
                except WrongShape:
                    self._reshape(name)
                    continue
                if layout.has_bits(name):
                    values = [member for start in self._space.starts for member in members_in(shape, start[at])]
                elif name in self._capacities:
                    values = [VACANT, *values]
                domain.widen(values)
                break
        return self._layout_of(self._start)

    def _layout_of(self, start: Mapping[str, Value]) -> StateLayout:
        return StateLayout(start, self._depths, self._domains, self._capacities, self._stack_order)

    def _reached(
        self, layout: StateLayout, starts: Sequence[Sequence[Value]], moves: Sequence[GroundMove], tried: Cube
    ) -> Work[list[int] | None]:
        """The values that moves may lead to, each taken by itself. None if there were new ones."""
        reached = [0] * len(layout.names)
        new: dict[str, list[Value]] = {}

        def reach(variable: int, value: Value) -> None:
            if (number := layout.number(variable, value)) is None or not tried.get(variable, -1) >> number & 1:
                new.setdefault(name := layout.names[variable], []).append(value)
                if variable in tried:
                    self._tried[name][variable - layout.variables_of(name).start].add(value)
            else:
                reached[variable] |= 1 << number

        for start in starts:
            for variable, value in enumerate(start):
                reach(variable, value)
        followed: dict[tuple[int, int], int] = {}
        waiting, before = list(enumerate(moves)), None
        while before != reached:
            before, earlier, waiting = list(reached), waiting, []
            for number, move in earlier:
                yield
                if not all(variable < 0 or reached[variable] & mask for variable, mask in move.world.items()):
                    waiting.append((number, move))
                    continue
                if move.wrong_shape:
                    self._reshape(move.wrong_shape)
                    return None
                if move.stacked > 0 and self._most_stacked is not None:
                    self._most_stacked = None
                    return None
                for name, member in move.new_members:
                    new.setdefault(name, []).append(member)
                for variable, change in move.changes.items():
                    if not isinstance(change, Switch | Atom):
                        reach(variable, change)
                        continue
                    allowed = reached[change.variable] & move.world.get(change.variable, -1)
                    if fresh := allowed & ~followed.get((number, variable), 0):
                        followed[number, variable] = allowed
                        for mask, value in change.cases:
                            if mask & fresh:
                                reach(variable, value)
                if any(isinstance(change, Switch | Atom) for change in move.changes.values()):
                    waiting.append((number, move))
        for name, values in new.items():
            self._domains[name].widen(values)
        return None if new else reached

    def _check_promises(self, layout: StateLayout, reached: Sequence[int]) -> None:
        for at, (allowed, _) in self._space.promises.items():
            name = self._space.names[at]
            if isinstance(shape := layout.shapes[name], Bits):
                values = [member for member, variable in shape.variables.items() if reached[variable] & 2]
            elif name in self._capacities:
                values = [each for each in self._domains[name].values if each is not VACANT]
            else:
                values = [layout.values(v)[each] for v in layout.variables_of(name) for each in bits(reached[v])]
            if _has_letters(shape) or any(True for value in values for _ in broken_promises(value, allowed)):
                raise CannotPlan(f"`{name}` may break its promise")

    def _task(
        self, layout: StateLayout, starts: Sequence[Sequence[Value]], found: Round, reached: list[int]
    ) -> Work[Task]:
        def variable(number: int) -> TaskVariable:
            def read(flat: Sequence[Value]) -> int:
                return layout.number(number, flat[number]) or 0

            return TaskVariable(layout.names[number], tuple(layout.values(number)), read, number)

        variables = [variable(number) for number in range(len(layout.names))]

        def cube(world: Cube) -> Cube:
            return {each: mask for each, mask in world.items() if 0 <= each < len(variables)}

        def is_possible(world: Cube) -> bool:
            return all(reached[each] & mask for each, mask in cube(world).items())

        moves, operators = [move for move in found.moves if is_possible(move.world)], []
        for move in moves:
            effects = {target: _effect(layout, target, change) for target, change in move.changes.items()}
            operators.append(Operator(cube(move.world), effects, move.cost))
            yield
        goals, faults = ([*map(cube, filter(is_possible, each))] for each in (found.goals, found.faults))
        points = [tuple(each.read(start) for each in variables) for start in starts]
        task = Task(variables, operators, points, goals, layout.flatten, faults)
        if len(starts) == 1:
            for family in dict.fromkeys(piece.family for piece in found.pieces.values()):
                pieces = [piece for piece in found.pieces.values() if piece.family == family]
                for result in by_placements(task, pieces, [move.movers for move in moves], reached):
                    task, reached = result or (task, reached)
                    yield
        return _in_order(task, reached)


def _kept_sorted(space: StateSpace) -> set[str]:
    """The state variables that some move sets to a call of `sorted`."""
    found = set()
    for rule in space.scope.rulebook.rules:
        for clause in rule.clauses:
            match clause:
                case tree.Bind(name, tree.Apply("sorted", [_], ())):
                    found.add(name.partition("#")[0])
    return found & {*space.names}


def _has_letters(shape: object) -> bool:
    """Whether a text was cut into letters. An `in` is about the whole text, so it cannot then be checked."""
    if isinstance(shape, Stack):
        return shape.is_text
    return isinstance(shape, Container) and (isinstance(shape.like, str) or any(map(_has_letters, shape.parts)))


def _effect(layout: StateLayout, target: int, change: Value) -> Effect:
    def number(value: Value) -> int:
        return -1 if (found := layout.number(target, value)) is None else found

    if not isinstance(change, Switch | Atom):
        return Effect(CONSTANT, (number(change),))
    table = [-1] * len(layout.values(change.variable))
    for mask, value in change.cases:
        for old in bits(mask & (1 << len(table)) - 1):
            table[old] = number(value)
    return Effect(change.variable, tuple(table))


def _in_order(task: Task, reached: Sequence[int]) -> Task:
    """With the reached values alone, sorted, so that the task does not depend on where its values were first met."""
    numbers = []
    for variable, mask in zip(task.variables, reached, strict=True):
        ranks = {old: new for new, old in enumerate(sorted(bits(mask), key=partial(_rank, variable.values)))}
        numbers.append([ranks.get(old, -1) for old in range(len(variable.values))])
    return task.renumbered(numbers)


def _rank(values: Sequence[Value], number: int) -> tuple[Value, ...]:
    return order(values[number])
