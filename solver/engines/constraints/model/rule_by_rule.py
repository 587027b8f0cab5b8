"""A constraint problem as a person sees it: each binding of a constraint is a rule, and a given value can be cited."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from solver.base.limits import ticking
from solver.core import tree
from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.problem import Condition, ConstraintModel
from solver.engines.constraints.model.tables import Table, domain_table, marking, members
from solver.engines.constraints.model.terms import Term, View
from solver.engines.constraints.model.unrolling import Unroller
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.values.base import Value, ordered
from solver.values.grids import Cell

_MOST_WIDENED = 256  # values
TRUTH = Table((False, True))


class Rule(NamedTuple):
    """One binding of the constraint called `name`, or one term of a constraint that has no long form."""

    name: str
    local: Locals
    conditions: list[Condition]


class RuleByRule(ConstraintModel):
    """A variable with one value is given the domain of its whole family, and that value is among the `givens`.

    Where the variables are pieces, people reason about cells. So a function that tells something of one cell, such as
    whether it is covered, is a variable too. Those come after the model's own, and are tied to them by `definitions`.
    """

    def __init__(self, scope: Scope) -> None:
        self.givens: dict[int, int] = {}  # the position of each one's value
        self.rules: list[Rule] = []
        self.cell_tests: dict[int, Term] = {}  # what each of those variables stands for
        self.definitions: list[Condition] = []
        super().__init__(scope)

    def part(self, rules: Iterable[Rule], domains: Mapping[int, int]) -> ConstraintModel:
        """The model with just these rules, and with some variables held to sets of positions."""
        made = self.only(())
        held = [View(v, marking(list(members(kept)), len(self.domains[v].values))) for v, kept in domains.items()]
        made.conditions = [*self.definitions, *(Condition("", view, view) for view in held)]
        made.conditions += [condition for rule in rules for condition in rule.conditions]
        return made

    def has_own_words(self, number: int) -> bool:
        """Whether a rule is worded differently from the other bindings of its constraint."""
        wording = self._scope.rulebook.wordings.get(self.rules[number].name)
        return not (wording and wording.says) or bool(wording.says.locals)

    def _read_variables(self) -> None:
        super()._read_variables()
        shared = dict[Value, Table]()
        for family in self._layout.values():
            variables = list(family.values()) if isinstance(family, dict) else []
            tables = list(dict.fromkeys(self.domains[each] for each in variables))
            if any(table.member_type or len(table.values) > _MOST_WIDENED for table in tables):
                continue
            values = ordered({value for table in tables for value in table.values})
            if len(values) > _MOST_WIDENED or len(set(map(type, values))) > 1:
                continue
            widest = next((each for each in tables if len(each.values) == len(values)), domain_table(values, shared))
            for variable in variables:
                if len(own := self.domains[variable].values) == 1 < len(values):
                    self.domains[variable], self.givens[variable] = widest, widest.positions[own[0]][0]

    def _read_conditions(self) -> None:
        unroller = _NamingUnroller(self._scope, self._views(), self._cell_test if self.has_pieces else None)
        self.rules = [rule for name in self._scope.rulebook.constraints for rule in self._rules(unroller, name)]
        self.conditions = [condition for rule in self.rules for condition in rule.conditions]
        self._risky = [condition for condition in self.conditions if not condition.exact.safe]

    def _isolate_broken_constraint(self) -> None:
        """Every rule stays, since a mistake is reported by a search, or once the solution is known."""

    def _cell_test(self, key: Value, test: Term) -> View:
        view = View(len(self.domains), TRUTH)
        self.cell_tests[view.variable] = test
        self.keys.append(key)
        self.domains.append(TRUTH)
        tie = algebra.term(algebra.when(view, test, algebra.negation(test)))
        self.definitions.append(Condition("", tie, tie))
        return view

    def _rules(self, unroller: Unroller, name: str) -> Iterator[Rule]:
        book = self._scope.rulebook
        if (wording := book.wordings.get(name)) is None:
            conditions = self._conditions(unroller, name, book.constraints[name], NO_LOCALS)
            yield from (Rule(name, NO_LOCALS, [each]) for each in conditions)
            return
        for local in ticking(self._scope.bindings(wording.clauses) if wording.clauses else [NO_LOCALS]):
            if conditions := self._conditions(unroller, name, wording.condition, local):
                yield Rule(name, local, conditions)


class _NamingUnroller(Unroller):
    """`name_test` gives the variable that is to stand for a function's test of one cell."""

    def __init__(
        self, scope: Scope, variables: Mapping[str, Value], name_test: Callable[[Value, Term], View] | None
    ) -> None:
        super().__init__(scope, variables, has_pieces=name_test is not None)
        self._name_test = name_test

    def _body(self, name: str, call: tree.Call, values: Sequence[Value]) -> Value:
        found = super()._body(name, call, values)
        is_of_cell = len(values) == 1 and isinstance(values[0], Cell)
        if self._name_test and is_of_cell and isinstance(found, Term) and found.boolean and found.safe:
            return self._name_test((name, values[0]), found)
        return found
