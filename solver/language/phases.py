"""What a move does: its assignments, or its phases, and how they become clauses of the core tree.

A phase never changes a variable. It binds a new local, which the later phases read in the variable's place. A phase
that may run other than once is a `Fold`, which carries the values that it assigns.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from solver.core import tree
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
        return Local(changed[node.name].name, site=node.site)  # type: ignore[attr-defined]
    return tree.rebuilt(node, lambda child: _seen(child, changed)) if changed else node


def _bound(name: str, value: Node, clauses: list[Clause]) -> Local:
    clauses.append(Bind(local := fresh(name.partition("#")[0]), value))
    return Local(local)


def _packed(names: Iterable[str], changed: Changed) -> Node:
    return apply("tuple of", *(changed.get(name, _named(name)) for name in names))


def _unpacked(names: Iterable[str], carried: Node, clauses: list[Clause]) -> Changed:
    return {name: _bound(name, apply("[]", carried, Constant(at)), clauses) for at, name in enumerate(names)}


def _assigned(assignments: Iterable[Assignment], changed: Changed, clauses: list[Clause]) -> dict[str, Node]:
    """Adds the clauses for assignments that are made at once, and gives the new values."""
    new: dict[str, Node] = {}
    for each in assignments:
        value = _seen(each.value.core, changed)
        if each.keys or each.clauses:
            loops = tuple(_seen(clause, changed) for clause in each.clauses.core) if each.clauses else ()
            keys = tuple(_seen(key.core, changed) for key in each.keys)
            container = new.get(each.variable) or _seen(_named(each.variable), changed)
            value = Update(container, loops, keys, value, site=(*keys, value)[len(keys) - 1].site)  # type: ignore[arg-type]
        new[each.variable] = _bound(each.variable, value, clauses)
    return {name: apply("placed on", value, _seen(_named(name), changed)) for name, value in new.items()}


class Expansion:
    """Turns the `then` of a rulebook's moves into clauses. No phase runs once `in_play` has ceased to hold."""

    def __init__(self, variables: Sequence[str], varying: Mapping[str, frozenset[str]], in_play: Node | None) -> None:
        self._variables, self._varying, self._in_play = variables, varying, in_play
        read = (varying.get(name, ()) for name in tree.global_names(in_play)) if in_play else ()
        self._deciding = sorted(frozenset[str]().union(*read))  # the variables that can lose the game

    def effects(self, then: Phase) -> tuple[list[Clause], tuple[Node, ...], dict[str, Node]]:
        """The clauses, the new value of each state variable, and the phases' totals."""
        clauses: list[Clause] = []
        new = self._turn(then, {}, {}, clauses) if then.phases else _assigned(then.assignments, {}, clauses)
        after = tuple(new.get(name, Global(name)) for name in self._variables)
        return clauses, after, {key: new[local] for key, local in then.totals.items()}

    def _may_be_lost(self, changed: Changed, tested: Changed) -> bool:
        return any(changed.get(name) is not tested.get(name) for name in self._deciding)

    def _frame_for(self, nodes: Iterable[Node], changed: Changed) -> list[Clause]:
        """The clause that lets the nodes see the changed state, if they read it through a `let`."""
        lets = {name for node in nodes for name in tree.global_names(node)}.difference(self._variables)
        if all(self._varying.get(name, frozenset()).isdisjoint(changed) for name in lets):
            return []
        variables = tuple(name for name in self._variables if name in changed)
        return [tree.Enter(variables, tuple(changed[name] for name in variables))]

    def _opening(self, nodes: list[Node], changed: Changed, tested: Changed, test: type[Test] = Test) -> list[Clause]:
        """What must come before the nodes: their frame, and the test that play goes on."""
        if self._in_play and self._may_be_lost(changed, tested):
            return [*self._frame_for([self._in_play, *nodes], changed), test(_seen(self._in_play, changed))]
        return self._frame_for(nodes, changed)

    def _turn(self, phase: Phase, changed: Changed, tested: Changed, clauses: list[Clause]) -> Changed:
        """Adds the clauses of one turn. `tested` is the latest state that is known to be in play."""
        for name, step in phase.steps:
            value = _seen(step.core, changed)
            clauses.append(Bind(name, value) if name else tree.While(value) if phase.is_while else Test(value))
        new = _assigned(phase.assignments, changed, clauses)
        changed = changed | {name: _bound(name, value, clauses) for name, value in new.items()}
        for inner in phase.phases:
            changed = self._phase(inner, changed, tested, clauses)
        return changed

    def _phase(self, phase: Phase, changed: Changed, tested: Changed, clauses: list[Clause]) -> Changed:
        carried, names = Local(fresh("carried")), phase.assigned()
        nodes = [each.core for each in phase.turn_expressions()]
        turns = Local(fresh("turns"))
        inner, during = list[Clause](), changed
        if phase.clauses or phase.is_while:
            loop = _loop_of(phase.clauses) if phase.clauses else For(turns.name, apply("range", Constant(_ENDLESS)))
            inner += self._opening([loop], changed, tested) if phase.clauses else ()
            inner.append(_seen(loop, changed))  # type: ignore[arg-type]
            during = changed | _unpacked(names, carried, inner)
            inner += self._opening(nodes, during, changed if phase.clauses else tested, tree.While)
        else:
            inner += self._opening(nodes, changed, tested)
            if not inner and not phase.condition:
                return self._turn(phase, changed, tested, clauses)
        step = _packed(names, self._turn(phase, during, during, inner))
        if phase.is_while and not phase.clauses and (condition := phase.condition):
            step = _unless_stuck(step, carried, turns, condition)
        fold = tree.Fold(carried.name, _packed(names, changed), tuple(inner), step)
        return changed | _unpacked(names, _bound("carried", fold, clauses), clauses)


def _loop_of(clauses: Clauses) -> For:
    """One loop over all the bindings, which are thus found before the first turn."""
    match clauses.core:
        case [For() as only]:
            return only
    return For(clauses.bound, clauses.bindings.core)


def _unless_stuck(step: Node, before: Node, turns: Node, condition: Expression) -> Node:
    """The step of a `while`, with an error if it changes nothing. To save time, few turns are looked at."""
    after = Local(fresh())
    is_due = apply("==", apply("&", turns, Constant(_TURNS_BETWEEN_LOOKS - 1)), Constant(_TURNS_BETWEEN_LOOKS - 1))
    why = Constant("this `while` never ends: its condition holds, and its turn changes nothing")
    is_stuck = tree.And((is_due, apply("==", after, before)))
    return tree.Let(after.name, step, tree.If(is_stuck, apply("error", why, like=condition.core), after))
