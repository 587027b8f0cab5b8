"""What a move does: its assignments, or its phases, and how they become clauses of the core tree.

A phase never changes a variable. It binds a new local, which the later phases read in the variable's place. A phase
that may run other than once is a `Fold`, which carries the values that it assigns. A loop that assigns only items of a
container, and keeps no reference to it, *owns* one copy of it, which compiled code changes in place.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias, cast

from solver.core import tree
from solver.core.passes.aliasing import only_reads
from solver.core.tree import Bind, Clause, Constant, For, Global, Local, Node, Test, Update, apply, fresh
from solver.language.expressions.reader import Clauses, Expression

Step: TypeAlias = tuple[str | None, Expression]  # a `let`, by its local name, or the condition, with none
Changed: TypeAlias = dict[str, Node]  # the local that now holds each variable or `let` that has been assigned

_ENDLESS = 1 << 62
_TURNS_BETWEEN_LOOKS = 1 << 10  # at whether a `while` is still changing anything


def as_clauses(steps: Iterable[Step]) -> list[Clause]:
    return [Bind(name, step.core) if name else Test(step.core) for name, step in steps]


@dataclass(eq=False)
class Assignment:
    """`variable[keys[0]][keys[1]]...: value`, for each binding of `clauses`. In a phase it may assign a local."""

    variable: str
    keys: list[Expression]
    clauses: Clauses | None
    value: Expression

    def expressions(self) -> Iterator[Expression]:
        if self.clauses:
            yield self.clauses.bindings
        yield from (*self.keys, self.value)


@dataclass(eq=False)
class Phase:
    """For each binding of `clauses`: the steps, the assignments, and then the inner `phases` in order.

    With `is_while`, it repeats until the condition among its steps fails. A move's whole `then` is a phase too, and
    its `totals` name the locals in which the inner ones add up a `cost` or a `score`.
    """

    assignments: list[Assignment] = field(default_factory=list)
    phases: list["Phase"] = field(default_factory=list)
    clauses: Clauses | None = None
    steps: list[Step] = field(default_factory=list)
    is_while: bool = False
    totals: dict[str, str] = field(default_factory=dict)

    @property
    def condition(self) -> Expression | None:
        return next((step for name, step in self.steps if name is None), None)

    def walk(self) -> Iterator["Phase"]:
        yield self
        for phase in self.phases:
            yield from phase.walk()

    def turn_expressions(self) -> Iterator[Expression]:
        """Those that each turn computes before its inner phases."""
        yield from (step for _, step in self.steps)
        yield from (expression for each in self.assignments for expression in each.expressions())

    def expressions(self) -> Iterator[Expression]:
        for phase in self.walk():
            if phase.clauses:
                yield phase.clauses.bindings
            yield from phase.turn_expressions()

    def values(self) -> Iterator[Expression]:
        """The expressions whose values may end up in the state."""
        for phase in self.walk():
            yield from (step for name, step in phase.steps if name)
            yield from (each.value for each in phase.assignments)

    def assigned(self) -> list[str]:
        """What it assigns, apart from its own `let`s."""
        own = {name for phase in self.walk() for name, _ in phase.steps}
        every = (each.variable for phase in self.walk() for each in phase.assignments)
        return [name for name in dict.fromkeys(every) if name not in own]


def _named(name: str) -> Node:
    return Local(name) if "#" in name else Global(name)


def _seen(node: Node, changed: Changed) -> Node:
    """The tree, reading the new value of whatever has been assigned."""
    if isinstance(node, Local | Global) and node.name in changed:
        return replace(changed[node.name], site=node.site)
    return tree.rebuilt(node, lambda child: _seen(child, changed)) if changed else node


def _bound(name: str, value: Node, clauses: list[Clause]) -> Local:
    clauses.append(Bind(local := fresh(name.partition("#")[0]), value))
    return Local(local)


def _packed(names: Iterable[str], changed: Changed) -> Node:
    return apply("tuple of", *(changed.get(name, _named(name)) for name in names))


def _unpacked(names: Iterable[str], carried: Node, clauses: list[Clause]) -> Changed:
    return {name: _bound(name, apply("[]", carried, Constant(at)), clauses) for at, name in enumerate(names)}


def _update(each: Assignment, container: Node, changed: Changed) -> Update:
    loops = [cast(Clause, _seen(clause, changed)) for clause in each.clauses.core] if each.clauses else []
    keys, value = tuple(_seen(key.core, changed) for key in each.keys), _seen(each.value.core, changed)
    return Update(container, tuple(loops), keys, value, site=(*keys, value)[len(keys) - 1].site)


def _assigned(
    assignments: Iterable[Assignment], changed: Changed, clauses: list[Clause], in_place: Collection[str] = ()
) -> dict[str, Node]:
    """Adds the clauses for assignments that are made at once, and gives the new values."""
    new: dict[str, Node] = {}
    postponed: list[tuple[str, Update]] = []  # until all that reads the old items has been computed
    for each in assignments:
        name, old = each.variable, _seen(_named(each.variable), changed)
        if name in in_place:
            update = _update(each, old, changed)
            if not update.clauses:
                keys = tuple(_bound("key", key, clauses) for key in update.keys)
                update = replace(update, keys=keys, value=_bound("item", update.value, clauses))
            postponed.append((name, update))
        elif each.keys or each.clauses:
            new[name] = _bound(name, _update(each, new.get(name, old), changed), clauses)
        else:
            new[name] = _bound(name, _seen(each.value.core, changed), clauses)
    for name, update in postponed:
        new[name] = _bound(name, replace(update, container=new.get(name, update.container), is_own=True), clauses)
    return {name: apply("placed on", value, _seen(_named(name), changed)) for name, value in new.items()}


class _Point(NamedTuple):
    """A point in a move. `tested` is the latest state that is known to be in play."""

    changed: Changed
    tested: Changed
    owned: frozenset[str]


class Expansion:
    """Turns the `then` of a rulebook's moves into clauses. No phase runs once `in_play` has ceased to hold."""

    def __init__(
        self,
        variables: Sequence[str],
        lets: Mapping[str, Expression],
        varying: Mapping[str, frozenset[str]],
        in_play: Node | None,
    ) -> None:
        self._variables, self._lets, self._varying, self._in_play = variables, lets, varying, in_play
        self._deciding = self._read_by([in_play] if in_play else [])  # the variables that can lose the game

    def effects(self, then: Phase) -> tuple[list[Clause], tuple[Node, ...], dict[str, Node]]:
        """The clauses, the new value of each state variable, and the phases' totals."""
        clauses: list[Clause] = []
        if then.phases:
            new = self._turn(then, _Point({}, {}, frozenset()), clauses)
        else:
            new = _assigned(then.assignments, {}, clauses)
        after = tuple(new.get(name, Global(name)) for name in self._variables)
        return clauses, after, {key: new[local] for key, local in then.totals.items()}

    def ending_in(self, condition: Node, rule: tree.Rule) -> tree.Rule:
        """The rule, which now applies only if the condition holds in the state that it leads to."""
        clauses = list(rule.clauses)
        pairs = zip(self._variables, rule.state, strict=True)
        changed: Changed = {name: _bound(name, new, clauses) for name, new in pairs if not isinstance(new, Global)}
        holds = _seen(condition, changed)
        if frame := self._frame_for([condition], changed):
            holds = tree.Fold(fresh(), Constant(False), (*frame, Test(holds)), Constant(True))
        return replace(rule, clauses=(*clauses, Test(holds)))

    def _read_by(self, nodes: Iterable[Node]) -> set[str]:
        """The state variables that the nodes read, directly or through lets, and the locals."""
        named = (each.name for node in nodes for each in tree.walk(node) if isinstance(each, Local | Global))
        return {variable for name in named for variable in self._varying.get(name, [name])}

    def _frame_for(self, nodes: Iterable[Node], changed: Changed) -> list[Clause]:
        """The clause that lets the nodes see the changed state, if they read it through a `let`."""
        lets = {name for node in nodes for name in tree.global_names(node)}.difference(self._variables)
        if all(self._varying.get(name, frozenset()).isdisjoint(changed) for name in lets):
            return []
        variables = tuple(name for name in self._variables if name in changed)
        return [tree.Enter(variables, tuple(changed[name] for name in variables))]

    def _opening(self, nodes: list[Node], at: _Point, test: type[Test] = Test) -> list[Clause]:
        """What must come before the nodes: their frame, and the test that play goes on."""
        if self._in_play and any(at.changed.get(name) is not at.tested.get(name) for name in self._deciding):
            return [*self._frame_for([self._in_play, *nodes], at.changed), test(_seen(self._in_play, at.changed))]
        return self._frame_for(nodes, at.changed)

    def _can_own(self, loop: Phase, name: str) -> bool:
        if not all(each.keys for phase in loop.walk() for each in phase.assignments if each.variable == name):
            return False
        lets = [let.core for key, let in self._lets.items() if name in self._varying.get(key, ())]
        nodes = [*(each.core for each in loop.expressions()), *lets, self._in_play]
        return all(only_reads(node, name) for node in nodes if node)

    def _in_place(self, phase: Phase, owned: frozenset[str]) -> frozenset[str]:
        """An assignment with `for` that reads as it writes needs the old items, and so a copy."""
        looping = (each for each in phase.assignments if each.clauses)
        return owned - {each.variable for each in looping if owned & self._read_by(e.core for e in each.expressions())}

    def _turn(self, phase: Phase, at: _Point, clauses: list[Clause]) -> Changed:
        """Adds the clauses of one turn."""
        for name, step in phase.steps:
            value = _seen(step.core, at.changed)
            clauses.append(Bind(name, value) if name else tree.While(value) if phase.is_while else Test(value))
        new = _assigned(phase.assignments, at.changed, clauses, self._in_place(phase, at.owned))
        changed = at.changed | {name: _bound(name, value, clauses) for name, value in new.items()}
        for inner in phase.phases:
            add_phase = self._loop if inner.clauses or inner.is_while else self._once
            changed = add_phase(inner, at._replace(changed=changed), clauses)
        return changed

    def _once(self, phase: Phase, at: _Point, clauses: list[Clause]) -> Changed:
        inner = self._opening([each.core for each in phase.turn_expressions()], at)
        if not inner and not phase.condition:
            return self._turn(phase, at, clauses)
        names = phase.assigned()
        step = _packed(names, self._turn(phase, at._replace(tested=at.changed), inner))
        fold = tree.Fold(fresh("carried"), _packed(names, at.changed), tuple(inner), step)
        return at.changed | _unpacked(names, _bound("carried", fold, clauses), clauses)

    def _loop(self, phase: Phase, at: _Point, clauses: list[Clause]) -> Changed:
        carried, turns, names = Local(fresh("carried")), Local(fresh("turns")), phase.assigned()
        copied = [name for name in names if name not in at.owned and self._can_own(phase, name)]
        start = _packed(names, _with_copies(copied, at.changed))
        inner: list[Clause] = [For(turns.name, apply("range", Constant(_ENDLESS)))]
        if phase.clauses:
            loop = _loop_of(phase.clauses, at.owned)
            inner = [*self._opening([loop], at), cast(For, _seen(loop, at.changed))]
        during, owned = at.changed | _unpacked(names, carried, inner), at.owned.union(copied)
        is_due = apply("==", apply("%", turns, Constant(_TURNS_BETWEEN_LOOKS)), Constant(_TURNS_BETWEEN_LOOKS - 1))
        before: Node = carried
        if not phase.clauses and not owned.isdisjoint(names):
            snapshot = _packed(names, _with_copies(owned.intersection(names), during))
            before = _bound("before", tree.If(is_due, snapshot, carried), inner)
        point = _Point(during, at.changed if phase.clauses else at.tested, owned)
        inner += self._opening([each.core for each in phase.turn_expressions()], point, tree.While)
        step = _packed(names, self._turn(phase, point._replace(tested=during), inner))
        if not phase.clauses and (condition := phase.condition):
            step = _unless_stuck(step, before, is_due, condition)
        fold = tree.Fold(carried.name, start, tuple(inner), step)
        return at.changed | _unpacked(names, _bound("carried", fold, clauses), clauses)


def _with_copies(names: Iterable[str], changed: Changed) -> Changed:
    return changed | {name: apply("copy of", changed.get(name, _named(name))) for name in names}


def _loop_of(clauses: Clauses, owned: frozenset[str]) -> For:
    """One loop over all the bindings, which are thus found before the first turn."""
    match clauses.core:
        case [For() as only] if all(only_reads(only.items, name) for name in owned):
            return only
    return For(clauses.bound, clauses.bindings.core)


def _unless_stuck(step: Node, before: Node, is_due: Node, condition: Expression) -> Node:
    """The step of a `while`, with an error if it changes nothing. To save time, few turns are looked at."""
    after = Local(fresh())
    why = Constant("this `while` never ends: its condition holds, and its turn changes nothing")
    is_stuck = tree.And((is_due, apply("==", after, before)))
    return tree.Let(after.name, step, tree.If(is_stuck, apply("error", why, like=condition.core), after))
