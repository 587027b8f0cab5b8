"""A constraint problem: numbered variables with their domains, and small conditions on them."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import reserve, ticking
from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.effort import setting_up
from solver.engines.constraints.model.tables import FAILED, Table, domain_table, members
from solver.engines.constraints.model.terms import Assignment, Fixed, Junction, Term, View
from solver.engines.constraints.model.unrolling import Unroller
from solver.language.expressions.reader import Expression
from solver.language.scope import NO_LOCALS, Frame, Locals, Scope
from solver.values.base import Dict, Value, brief, whole
from solver.values.records import Record

_MOST_SHOWN = 12


class Condition(NamedTuple):
    """One term of the constraint called `name`. `relaxed` never fails: it is true where `exact` is true or fails."""

    name: str
    exact: Term
    relaxed: Term


class ConstraintModel:
    """A file's variables and constraints, as terms. An error counts only where no condition rules it out.

    That is what lets conditions be split and tried in any order: engines search with the relaxed ones, and
    `accepts` looks at each assignment that they find.
    """

    def __init__(
        self,
        scope: Scope,
        objective: Expression | None = None,
        local: Locals = NO_LOCALS,
        distinct: Expression | None = None,
    ) -> None:
        if not scope.rulebook.variables:
            raise PuzzleError("this puzzle has no `variables`, so it has no constraint problem", scope.rulebook.place)
        self._scope, self._objective, self._local, self._distinct = scope, objective, local, distinct
        self.keys: list[Value] = []  # a name, or a family's name and an index
        self.domains: list[Table] = []
        self._layout: dict[str, int | dict[Value, int]] = {}
        self._read_variables()
        self.has_pieces = any(domain.member_type for domain in self.domains)  # values that are sets or lists of cells
        self.conditions: list[Condition] = []
        self.objective: Term | None = None
        self.distinct: Term | None = None  # what tells solutions apart, if not every variable
        self._risky: list[Condition] = []
        self._overlooks_errors = False
        if all(domain.values for domain in self.domains):
            self._read_conditions()
            self._isolate_broken_constraint()

    def _read_variables(self) -> None:
        scope, shared = self._scope, dict[Value, Table]()

        def add(key: Value, domain: Expression, local: Locals) -> int:
            values = scope.items_of(domain, local)
            reserve(100 * len(values), "a domain")
            self.keys.append(key)
            self.domains.append(domain_table(values, shared))
            return len(self.keys) - 1

        for name, variable in scope.rulebook.variables.items():
            if variable.clauses is None:
                self._layout[name] = add(name, variable.domain, NO_LOCALS)
                continue
            family = self._layout[name] = dict[Value, int]()
            for local in ticking(scope.bindings(variable.clauses)):
                bound = tuple(local.values())
                if (index := bound[0] if len(bound) == 1 else bound) not in family:
                    family[index] = add((name, index), variable.domain, local)

    def _named(self, values: Sequence[Value], family: type[Dict] = Dict) -> dict[str, Value]:
        return {
            name: values[at] if isinstance(at, int) else family({index: values[each] for index, each in at.items()})
            for name, at in self._layout.items()
        }

    def _views(self) -> dict[str, Value]:
        """The variables as terms, under their names."""
        views = [algebra.known(View(number, domain)) for number, domain in enumerate(self.domains)]
        return self._named(views, algebra.Entries)

    def _conditions(self, unroller: Unroller, name: str, expression: Expression, local: Locals) -> list[Condition]:
        with setting_up(name):
            parts = _split(algebra.truth(_unrolled(unroller, expression, local)))
            return [Condition(name, exact, algebra.term(algebra.possible(exact))) for exact in parts]

    def _read_conditions(self) -> None:
        unroller, self.conditions = Unroller(self._scope, self._views(), self.has_pieces), []
        for name, expression in self._scope.rulebook.constraints.items():
            self.conditions += self._conditions(unroller, name, expression, NO_LOCALS)
        self._risky = [condition for condition in self.conditions if not condition.exact.safe]
        if self._objective:
            found = _unrolled(unroller, self._objective, self._local)
            self.objective = (algebra.numbers([found]) or [algebra.term(found)])[0]
        if self._distinct:
            self.distinct = algebra.term(_unrolled(unroller, self._distinct, self._local))

    def _isolate_broken_constraint(self) -> None:
        """Keeps only a constraint with a term that always fails, so that no other constraint can hide the mistake."""
        for name, exact, _ in self._risky:
            if isinstance(exact, Fixed):
                self.conditions = [condition for condition in self.conditions if condition.name == name]
                self._risky = [condition for condition in self._risky if condition.name == name]
                return

    def drop_guarded_values(self) -> None:
        """Takes from the domains what one-variable conditions forbid, if that may make other terms safe.

        After `x != 0`, `10 // x` is a number like any other, and can be part of a sum that propagates.
        """
        is_doubtful = self._risky or (self.objective and not self.objective.span)
        if not is_doubtful or any(isinstance(condition.exact, Fixed) for condition in self.conditions):
            return
        allowed: dict[int, int] = {}
        for _, _, relaxed in self.conditions:
            if isinstance(relaxed, View):
                allowed[relaxed.variable] = allowed.get(relaxed.variable, -1) & relaxed.table.truths
        if allowed and all(allowed.values()):
            shared: dict[Value, Table] = {}
            for variable, kept in allowed.items():
                values = self.domains[variable].values
                self.domains[variable] = domain_table([values[position] for position in members(kept)], shared)
            self._read_conditions()

    def only(self, names: Collection[str]) -> "ConstraintModel":
        """The model with just those constraints, where a mistake in one neither raises nor rules anything out."""
        part = copy(self)
        part.conditions = [condition for condition in self.conditions if condition.name in names]
        part._risky = [condition for condition in self._risky if condition.name in names]
        part.distinct, part._overlooks_errors = None, True
        return part

    def label(self, variable: int) -> str:
        """The variable as an expression would name it."""
        if isinstance(key := self.keys[variable], str):
            return key
        name, index = key
        return f"{name}[{', '.join(map(brief, index)) if isinstance(index, tuple) and index[1:] else brief(index)}]"

    def values(self, at: Assignment) -> list[Value]:
        return [domain.values[at[variable]] for variable, domain in enumerate(self.domains)]

    def record(self, values: Sequence[Value]) -> Record:
        return Record(self._named(values))

    def is_whole_piece(self, view: Value) -> bool:
        """Whether it is a view with just the members of its variable's value, as `set(at[p])` is."""
        if not isinstance(view, View):
            return False
        if (key := ("is whole", domain := self.domains[view.variable])) not in view.table.derived:
            view.table.derived[key] = view.table is domain or view.table.holders == domain.holders
        return bool(view.table.derived[key])

    @property
    def can_fail(self) -> bool:
        return bool(self._risky)

    def accepts(self, at: Assignment) -> bool:
        """True for an assignment that meets the relaxed conditions, unless one fails: then it raises the error."""
        if (error := self._error(at)) and not self._overlooks_errors:
            raise error
        return True

    def _error(self, at: Assignment) -> PuzzleError | None:
        for name, exact, _ in self._risky:
            if exact.value(at) is FAILED:
                values = self.values(at)
                where = f"in the constraint `{name}`{self._describe(exact, values)}"
                try:  # the evaluator words the error, and knows its place
                    self._scope.holds(self._scope.rulebook.constraints[name], frame=self._frame(values))
                except PuzzleError as error:
                    error.context.append(where)
                    return error
                raise RuntimeError(f"a bug in the constraint engine: a term fails {where}, but its expression does not")
        return None

    def score(self, values: Sequence[Value]) -> int:
        """The objective's value, from the evaluator itself."""
        assert self._objective and self.objective
        try:
            return whole(self._scope.evaluate(self._objective, self._local, self._frame(values)), "the objective")
        except PuzzleError as error:
            error.context.append(f"in the objective{self._describe(self.objective, values)}")
            raise error.at(self._objective.place) from None

    def distinction(self, values: Sequence[Value]) -> Value:
        """The value of `distinct`, from the evaluator itself."""
        assert self._distinct and self.distinct
        try:
            return self._scope.evaluate(self._distinct, self._local, self._frame(values))
        except PuzzleError as error:
            error.context.append(f"in `distinct`{self._describe(self.distinct, values)}")
            raise error.at(self._distinct.place) from None

    def _frame(self, values: Sequence[Value]) -> Frame:
        return Frame(self._scope, self._named(values).items())

    def _describe(self, term: Term, values: Sequence[Value]) -> str:
        shown = [f"{self.label(v)} = {brief(values[v])}" for v in term.variables[:_MOST_SHOWN]]
        if len(term.variables) > _MOST_SHOWN:
            shown.append("...")
        return f" with {', '.join(shown)}" if shown else ""


def _unrolled(unroller: Unroller, expression: Expression, local: Locals) -> Value:
    try:
        return unroller.value(expression.core, local)
    except RecursionError:
        raise PuzzleError("functions or values are nested too deeply", expression.place) from None


def _split(condition: Value) -> Iterator[Term]:
    is_and = isinstance(condition, Junction) and not condition.decisive
    for part in ticking(condition.parts if is_and else [condition]):
        if (found := algebra.settled(algebra.known(part))) is not True:
            yield algebra.term(found)
        if found is False or found is FAILED:
            return
