"""A state space's moves, goal and estimate as functions on packed states."""

from collections.abc import Container, Iterable
from contextlib import suppress
from functools import partial

from solver.core import operations
from solver.graphs.states import StateSpace, broken_promises
from solver.language.parts import Assignment, Move
from solver.native import calls, geometry, machine, relations
from solver.native.assembly import Code, Memory, Unreachable, Variable, Word, module
from solver.native.fields import Field
from solver.native.kernels.context import DEAREST
from solver.native.known import key_index
from solver.native.lists import each_of, item_at
from solver.native.lowering import Locals, Lowering
from solver.native.shapes import Array, Growth, Record, Shape
from solver.native.symbols import (
    Finite,
    Group,
    Keyed,
    Listing,
    Members,
    Number,
    Spot,
    Symbol,
    constant,
    grid_of,
    is_constant,
)
from solver.native.tables import LOOKALIKES, compressed, finite, number, pair, tabulate
from solver.native.unsupported import Unsupported, blaming
from solver.values.base import Value, is_pair
from solver.values.grids import Cell, Grid

_MOST_WORDS = 4096


def words_in(shape: Shape) -> int:
    return max(1, -(-shape.bits // 64))


class Program:
    """`moves` writes each successor's words and its cost to `out`, and returns how many there are.

    Every function returns FAILED where Python must take the state over. If `growth` is not empty, the shapes
    were too narrow, and the program is to be written again.
    """

    def __init__(
        self,
        space: StateSpace,
        shape: Record,
        projected: Shape,
        most_moves: int,
        names: Iterable[str],
        results: dict[Value, Value],
    ) -> None:
        self.shape = shape
        self.words = words_in(shape)
        self.growth = Growth()
        self._space = space
        self._results = results
        self._projected = projected
        self.most_moves = most_moves
        self._functions = [self._function(name) for name in names]
        with blaming(space.scope.rulebook.places[space.names[0]], "the state"):
            if self.words > _MOST_WORDS:
                raise Unsupported("it is too large")
            if self.growth.blurs_sets and any(each.iterates_sets for each in self._functions):
                raise Unsupported(LOOKALIKES)

    def link(self, baked: bool = False) -> None:
        """Compiles. Until this is called again, `parameters` and `address` hold."""
        assembly, self._parameters = module(self._functions, baked)
        self._code = machine.assemble(assembly, keep=not baked)
        self.parameters = int(self._parameters.ctypes.data)

    def address(self, name: str) -> int:
        """0 if there is no such function."""
        return self._code.address(name) if any(each.name == name for each in self._functions) else 0

    def _function(self, name: str) -> Code:
        code, space = Code(name), self._space
        with suppress(Unreachable):
            state = Field(code.state, code.literal(0))
            loaded = (shape.load(code, self.shape.field(code, state, n)) for n, shape in enumerate(self.shape.items))
            self._variables = dict(zip(space.names, loaded, strict=True))
            self._lowering = lowering = Lowering(code, space, self._variables, self._results)
            if name in ("moves", "first_move"):
                code.finish(self._moves(code, only_first=name == "first_move"))
                return code
            expression = {"goal": space.goal, "estimate": space.guide, "distinct": space.projection}[name]
            assert expression
            local = {name: constant(value) for name, value in space.local.items()}
            lowering.hoist(expression.names)
            with blaming(expression.place):
                if name == "goal":
                    code.finish(lowering.condition(expression.tree, local))
                elif name == "estimate":
                    word = number(code, lowering.value(expression.tree, local)).word
                    code.fail_if(word >= DEAREST)
                    code.finish((word > 0).pick(word, 0))
                else:
                    out = Field(code.out, code.literal(0))
                    out.clear(64 * words_in(self._projected))
                    self._projected.store(code, out, lowering.value(expression.tree, local), self.growth)
                    code.finish(0)
        return code

    def _moves(self, code: Code, only_first: bool) -> Word:
        count = Variable(code, 0)
        rules = [each for move in self._space.moves for each in move.expressions() if each is not move.label]
        self._lowering.hoist(frozenset().union(*(each.names for each in rules)))
        for move in self._space.moves:
            with code.block() as dropped, code.exits(code.fail, dropped), blaming(move.place):
                clauses = move.clauses.generators if move.clauses else []
                self._lowering.loops(clauses, {}, partial(self._move, code, move, count, only_first), each_alone=True)
        return count.get()

    def _move(self, code: Code, move: Move, count: Variable, only_first: bool, bound: Locals) -> None:
        lowering, local = self._lowering, dict(bound)
        for name, step in move.steps:
            if name:
                local[name] = lowering.value(step.tree, local)
            else:
                code.jump_if(lowering.condition(step.tree, local) ^ 1, code.off)
        code.fail_if(count.get() >= code.data(self.most_moves))
        # The new state is built apart from `out`, where the optimizer can keep it in registers.
        new, words = code.scratch(self.words), code.data(self.words)
        _copy(code, code.state, new, code.literal(0), self.words)
        misfit = Variable(code, 0)
        off_board = {each.variable: Variable(code, 0) for each in move.assignments}
        for each in move.assignments:
            assign = partial(self._assign, code, each, Field(new, code.literal(0)), misfit, off_board[each.variable])
            with blaming(each.place):
                lowering.loops(each.clauses.generators if each.clauses else [], local, assign)
        for flag in off_board.values():
            code.jump_if(flag.get(), code.off)
        cost = number(code, lowering.value(move.cost.tree, local)).word if move.cost else code.literal(1)
        code.fail_if(misfit.get() | (cost < 0))
        first = count.get() * (words + 1)
        _copy(code, new, code.out, first, self.words)
        code.out[first + words] = cost
        count.add(1)
        if only_first:
            code.finish(1)

    def _assign(
        self, code: Code, assignment: Assignment, state: Field, misfit: Variable, off_board: Variable, local: Locals
    ) -> None:
        index = self._space.names.index(assignment.variable)
        keys = [self._lowering.value(key.tree, local) for key in assignment.keys]
        value = self._lowering.value(assignment.value.tree, local)
        if not keys:
            value = _placed(code, value, self._variables[assignment.variable], off_board)
        shape, at = self.shape.items[index], self.shape.field(code, state, index)
        while keys and (inner := _inside(code, shape, at, keys[0])):
            (shape, at), keys = inner, keys[1:]
        if keys:
            operands = (finite(code, each) for each in (shape.load(code, at), Group(keys), value))
            value = tabulate(code, operations.with_item, *operands)
        # A value that does not fit matters only if the move turns out to apply.
        with code.block() as stored:
            with code.block() as unfit, code.exits(unfit, unfit):
                if promise := self._space.promises.get(index):
                    _keep_promise(code, value, promise[0])
                shape.store(code, at, value, self.growth)
                code.jump(stored)
            misfit.set(1)


def _copy(code: Code, source: Memory, target: Memory, first: Word, words: int) -> None:
    with code.loop(code.data(words), words) as index:
        target[first + index] = source[index]


def _inside(code: Code, shape: Shape, at: Field, key: Symbol) -> tuple[Shape, Field] | None:
    """Where an item is kept, if the shape keeps its items apart."""
    if isinstance(shape, Array):
        if shape.keys is None:
            return shape.item, shape.field(code, at, item_at(code, shape.count(code, at), key))
        index = key_index(code, shape.keys, key)
        code.jump_if(index < 0, code.off if isinstance(shape.keys, Grid) else code.fail)
        return shape.item, shape.field(code, at, index)
    if isinstance(shape, Record) and not shape.grid and isinstance(key, Finite) and is_constant(key, int):
        if not -len(shape.items) <= key.values[0] < len(shape.items):
            code.jump(code.fail)
        return shape.items[key.values[0]], shape.field(code, at, key.values[0])
    return None


def _placed(code: Code, new: Symbol, old: Symbol, off_board: Variable) -> Symbol:
    """As `operations.placed`."""
    grids = (
        Finite(old.axes, [v.grid if isinstance(v, Cell) else None for v in old.values])
        if isinstance(old, Finite)
        else constant(grid_of(old))
    )
    if isinstance(new, Finite):
        if any(grids.values) and any(is_pair(v) and not isinstance(v, Cell) for v in new.values):
            new = tabulate(code, _as_cell, new, compressed(code, grids))
        outside = Finite(new.axes, [isinstance(v, Cell) and not v.grid.has(v) for v in new.values])
        off_board.set(number(code, outside).word)
        inside = next((v for v, out in zip(new.values, outside.values, strict=True) if not out), new.values[0])
        return Finite(new.axes, [inside if out else v for v, out in zip(new.values, outside.values, strict=True)])
    if isinstance(new, Group | Listing) and any(grids.values):
        if grids.axes:
            raise Unsupported("it puts a pair in a variable that is only sometimes a cell")
        new = Spot(*pair(code, new), grids.values[0])
    off_board.set(geometry.is_on_board(code, new) ^ 1 if isinstance(new, Spot) else 0)
    return new


def _as_cell(value: Value, grid: Grid | None) -> Value:
    return grid.cell(*value) if grid and is_pair(value) and not isinstance(value, Cell) else value


def _keep_promise(code: Code, value: Symbol, allowed: Container[Value]) -> None:
    if isinstance(value, Finite):
        kept = [not any(True for _ in broken_promises(each, allowed)) for each in value.values]
        code.fail_unless(number(code, Finite(value.axes, kept)).word)
        return
    whole: Symbol = constant(allowed)
    if isinstance(allowed, range):
        whole = calls.span(code, [constant(allowed.start), constant(allowed.stop)])
    with code.block() as kept_whole:
        if isinstance(value, Number) or (isinstance(value, Spot | Group | Listing) and not isinstance(allowed, range)):
            code.jump_if(relations.contains(code, whole, value), kept_whole)
        if isinstance(value, Number | Spot):
            code.jump(code.fail)
        items = value.values if isinstance(value, Keyed) else value
        (items.each if isinstance(items, Members) else each_of(code, items))(
            lambda item: _keep_promise(code, item, allowed)
        )
