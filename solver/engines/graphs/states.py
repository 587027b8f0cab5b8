"""A state graph: its starts, its successors and its goal. A state is a tuple of the variables' values."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple, TypeAlias

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, ticking
from solver.core import operations
from solver.core.evaluator.evaluator import FAILURES, Evaluator, failed_rule, located
from solver.core.tree import Apply, Constant, walk
from solver.engines.graphs import identity
from solver.language.caches import per_rulebook
from solver.language.data_errors import blame_data
from solver.language.expressions.reader import Expression
from solver.language.far_end import has_unit_costs
from solver.language.parts import Query, StateVariable
from solver.language.rulebook import ENGINE, EVALUATOR, Rulebook
from solver.language.scope import NO_LOCALS, Frame, Locals, Scope
from solver.values.base import Value, brief, is_pair, text, whole
from solver.values.boards import Board
from solver.values.dice import ArrowDie, Die
from solver.values.grids import Cell
from solver.values.records import Record

_KEPT: Value = object()  # no value breaks a promise; None could
State: TypeAlias = tuple[Value, ...]
Taken: TypeAlias = tuple[Value, ...]  # a move, then the locals that its label needs
# A successor's state, cost and move; then its score, its weight, and the choice that it is an outcome of.
Outcome: TypeAlias = tuple[State, int, Taken, int, int, Taken]


class Step(NamedTuple):
    """A move that applies in some state."""

    move: str
    label: str
    cost: int
    state: State


class StateSpace:
    """The graph as a query sees it, with that query's own starts, goal and estimate; with no query, the file's."""

    def __init__(self, scope: Scope, query: Query | None = None, local: Locals = NO_LOCALS) -> None:
        book, options = scope.rulebook, query.options if query else {}
        if not book.state:
            raise PuzzleError("this puzzle has no `state`, so it has no state graph", book.place)
        self.scope = scope
        self.local = local
        self.names = tuple(book.state)
        self.moves = list(book.moves.values())
        self.goal = options.get("goal", book.goal)
        self.guide = book.estimate_for(query)
        self.projection = options.get("distinct")
        self.unit_costs = has_unit_costs(book)
        self._start_values = {**book.state, **(query.start if query else {})}
        self._book, self._query = book, query
        self._last: tuple[State | None, Frame] = (None, Frame(scope, ()))

    @property
    def has_estimate(self) -> bool:
        return self.guide is not None

    @property
    def must_test_estimate(self) -> bool:
        return self._query is not None and self._book.must_test_estimate(self._query)

    def unguided(self) -> "StateSpace":
        space = copy(self)
        space.guide = None
        return space

    @cached_property
    def is_exact(self) -> bool:
        """Whether states that are equal as values must be kept apart, since the rules can tell them apart."""
        return identity.needs_exact_states(self._book, self._query, dict(zip(self.names, self._choices, strict=True)))

    @cached_property
    def _choices(self) -> list[list[Value]]:
        return [self._start_choices(name, variable) for name, variable in self._start_values.items()]

    @cached_property
    def _moves(self) -> Callable[..., Iterator[Value]]:
        return _compiled_moves(self._book, False)

    @cached_property
    def promises(self) -> dict[int, tuple[Container[Value], Expression]]:
        """What each variable with an `in` may hold, by its position in a state."""
        found: dict[int, tuple[Container[Value], Expression]] = {}
        for index, name in enumerate(self.names):
            if promise := self._start_values[name].promise or self.scope.rulebook.state[name].promise:
                found[index] = (self._allowed(promise), promise)
        return found

    def _allowed(self, promise: Expression) -> Container[Value]:
        match promise.core:
            case Apply("range", bounds, ()) if 1 <= len(bounds) <= 3:
                found = self.scope.evaluate(Expression(Apply("[,]", bounds), promise.place))
                if 1 <= len(found) <= 3 and all(isinstance(bound, int) for bound in found) and found[2:] != (0,):
                    return range(*found)  # never listed, so it may be as wide as the author likes
        return frozenset(self.scope.items_of(promise))

    @cached_property
    def starts(self) -> Sequence[State]:
        choices = self._choices
        reserve(prod(map(len, choices)) * (100 + 8 * len(choices)), "the list of starts")
        starts = list(ticking(product(*choices)))
        starts = list(dict.fromkeys(map(identity.ExactState, starts) if self.is_exact else starts))
        if self.promises or self._book.has_reals:
            for start in starts:
                self._refuse_reals(start)
                self._check_promises(start)
        return starts

    def _start_choices(self, name: str, variable: StateVariable) -> list[Value]:
        start = variable.start
        values: Sequence[Value] = (
            self.scope.items_of(start, self.local) if variable.several else [self.scope.evaluate(start, self.local)]
        )
        own = self.scope.rulebook.state[name]
        if variable is not own and any(type(value) is tuple and len(value) == 2 for value in values):
            values = self._as_cells(values, own)
        for value in values:
            if isinstance(value, Cell) and not value.grid.has(value):
                raise PuzzleError(f"`{name}` starts at {brief(value)}, which is off the board", start.place)
            if callable(value):
                raise PuzzleError(f"`{name}` starts as a function, which cannot be state", start.place)
        return list(values)

    def _as_cells(self, values: Sequence[Value], own: StateVariable) -> Sequence[Value]:
        """Turns pairs into cells, since a query may start a cell variable at a plain pair."""
        try:
            like = self.scope.items_of(own.start)[0] if own.several else self.scope.evaluate(own.start)
        except (PuzzleError, IndexError):  # the file's own start is not in use, and need not have a value
            return values
        return [like.grid.cell(*v) if isinstance(like, Cell) and is_pair(v) else v for v in values]

    def _refuse_reals(self, state: State) -> None:
        for name, value in zip(self.names, state, strict=True):
            if self._book.has_reals and identity.holds(value, float):
                why = f"a real number cannot be state, and `{name}` would be {brief(value)}"
                raise PuzzleError(why, self._book.places[name], "scale it to an integer, with `int`")

    def _check_promises(self, state: State) -> None:
        for index, (allowed, promise) in self.promises.items():
            if (value := next(broken_promises(state[index], allowed), _KEPT)) is not _KEPT:
                why = f"`{self.names[index]}` breaks its promise: {brief(value)} is outside `{promise.text}`"
                raise PuzzleError(why, promise.place, "widen the `in`, or forbid the move with an `if`")

    def frame(self, state: State) -> Frame:
        last, frame = self._last
        if last is not state:
            self._last = state, (frame := Frame(self.scope, zip(self.names, state, strict=True)))
        return frame

    def identified(self, state: State) -> State:
        """The state in a form that equals another only if this graph takes them for one."""
        return identity.ExactState(state) if self.is_exact else state

    def record(self, state: State) -> Record:
        return Record(dict(zip(self.names, state, strict=True)))

    def describe(self, state: State) -> str:
        return ", ".join(f"{name} = {brief(value)}" for name, value in zip(self.names, state, strict=True))

    def successors(self, state: State) -> Iterator[tuple[State, int, Taken]]:
        return self._expand(self._moves, state)

    def outcomes(self, state: State) -> Iterator[Outcome]:
        """The successors, with what is at stake. Those of one choice come together, and share it as one object."""
        return self._expand(_compiled_moves(self._book, True), state)

    def _expand(self, moves: Callable[..., Iterator[Value]], state: State) -> Iterator[Value]:
        is_checked, is_exact = self.promises or _may_store_reals(self._book), self.is_exact
        taken: Taken = ()
        try:
            for successor in moves(self.scope, self.frame(state), *state):
                if is_checked:
                    taken = successor[2]
                    self._refuse_reals(successor[0])
                    self._check_promises(successor[0])
                yield (identity.ExactState(successor[0]), *successor[1:]) if is_exact else successor
        except FAILURES as failure:
            move, local = failed_rule(failure)
            move = move or taken[0]
            error = located(failure, move.place)
            behind = [*move.expressions(), *(each.start for each in self._start_values.values())]
            blame_data(error, self._book, self.scope.data, frozenset[str]().union(*(each.names for each in behind)))
            bound = [f"{name.partition('#')[0]} = {brief(local[name])}" for name in move.bound if name in local]
            error.context.append(f"in the move `{move.name}`" + (f" with {', '.join(bound)}" if bound else ""))
            error.context.append(f"from the state {self.describe(state)}")
            raise error from None

    def _in_state(self, read: Callable[..., Value], expression: Expression, state: State, local: Locals) -> Value:
        try:
            return read(expression, local, self.frame(state))
        except PuzzleError as error:
            error.context.append(f"in the state {self.describe(state)}")
            raise

    def holds(self, condition: Expression, state: State) -> bool:
        return bool(self._in_state(self.scope.holds, condition, state, self.local))

    def is_goal(self, state: State) -> bool:
        return self.goal is not None and self.holds(self.goal, state)

    def loss(self, state: State) -> str | None:
        """The message of the way in which the state is lost, if it is."""
        book = self._book
        return self._in_state(self.scope.evaluate, book.loss_message, state, NO_LOCALS) if book.losses else None

    def final_score(self, state: State) -> int:
        """What the state adds to the score, if play ends there."""
        score = self._book.score
        return self._in_state(self.scope.evaluate, score, state, NO_LOCALS) if score else 0

    def estimate(self, state: State) -> int:
        if self.guide is None:
            return 0
        value = self._in_state(self.scope.evaluate, self.guide, state, self.local)
        try:
            return max(whole(value, "an estimate"), 0)
        except PuzzleError as error:
            raise error.at(self.guide.place) from None

    def distinct(self, state: State) -> Value:
        return self._in_state(self.scope.evaluate, self.projection, state, self.local) if self.projection else state

    def label(self, state: State, taken: Taken) -> str:
        return self._label(state, taken[0].label, taken)

    def choice_label(self, state: State, choice: Taken) -> str:
        """The label of a move before its draw."""
        return self._label(state, choice[0].choice_label, choice)

    def _label(self, state: State, written: Expression | None, taken: Taken) -> str:
        move, *values = taken
        if written is None:
            return " ".join([move.name, *map(text, values)])
        local = dict(zip(written.locals, values, strict=True))
        return text(self._in_state(self.scope.evaluate, written, state, local))

    def steps(self, state: State) -> Iterator[Step]:
        """The moves that apply, in order, with their labels."""
        for after, cost, taken in self.successors(state):
            yield Step(taken[0].name, self.label(state, taken), cost, after)


@per_rulebook
def _compiled_moves(book: Rulebook, with_stakes: bool) -> Callable[..., Iterator[Value]]:
    evaluator, tags = Evaluator(book.varying, book.parameters), list(book.moves.values())
    moves: Callable[..., Value] = evaluator.successors(book.rules, tuple(book.state), tags, with_stakes)
    return moves


@per_rulebook
def _may_store_reals(book: Rulebook) -> bool:
    """Whether the moves mention a real number, or a query that gives one."""
    if not book.has_reals:
        return False
    own = [each for move in book.moves.values() for each in move.expressions()]
    names = book.reach(frozenset[str]().union(*(each.names for each in own)))
    nodes = (node for each in (*own, *map(book.lets.get, names)) if each for node in walk(each.core))
    return (
        ENGINE in names
        or EVALUATOR in names
        or any(isinstance(each, Constant) and isinstance(each.value, float) for each in nodes)
    )


def broken_promises(value: Value, allowed: Container[Value]) -> Iterator[Value]:
    """The parts of a value that an `in` does not allow."""
    if (isinstance(value, int) or not isinstance(allowed, range)) and value in allowed:
        return
    inside: Iterable[Value] | None = None
    if isinstance(value, Die | ArrowDie):
        inside = value._faces
    elif isinstance(value, Board):
        inside = value.values
    elif isinstance(value, dict):
        inside = value.values()
    elif isinstance(value, tuple | frozenset) and not isinstance(value, Cell):
        inside = operations.each(value)
    if inside is None:
        yield value
    for item in inside or ():
        yield from broken_promises(item, allowed)
