"""Constraints as C++ for `judge.hpp`. Each binding of a constraint is a rule, which the page can switch on and off."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from solver.core import tree
from solver.core.passes.inference import Env
from solver.core.tree import Apply, For, Global, Local, Node, apply, fresh
from solver.core.typed import FALSE, TRUE, Definition, Gather, Primitive, Typed, Use, choice, state_function
from solver.core.types import BOOL, NULL, NoType
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.terms import View
from solver.engines.native.constraint_splitting import family
from solver.engines.native.constraint_typing import ProblemTyper, all_of
from solver.language.expressions.reader import Expression
from solver.language.parts import Wording
from solver.language.rulebook import Rulebook
from solver.language.scope import NO_LOCALS, Locals
from solver.queries.question import Question
from solver.targets.page.compiling import Compiled, PageTyper, TypeOf, Typing, compiled_for
from solver.targets.page.variables import Variable
from solver.values.base import Value

AIM, BEST = "%aim", "%best"  # the rule that the objective is as good as can be, and a local with that value


class PageRule(NamedTuple):
    """One binding of the constraint called `name`."""

    name: str
    says: Expression | None
    local: Locals


def wordings_of(book: Rulebook) -> dict[str, Wording]:
    """The constraints that bind a player, all in the long form."""
    every = {name: book.wordings.get(name) or Wording(None, each, None) for name, each in book.constraints.items()}
    return {name: each for name, each in every.items() if not each.breaks_symmetry}


class _RuleTyper(ProblemTyper):
    """The page is given the domains, so it need not work out a word list or every place for a piece."""

    def _members(self, name: str) -> tuple[tuple[tree.Clause, ...], Typed, Typed]:
        keys, numbers, pool = (Local(f"%{part} of {name}") for part in ("keys", "numbers", "domains"))
        typer, at = self._typer, fresh()
        given = typer.locals_from_python([keys.name, numbers.name, pool.name])
        clauses, env = typer.clauses([For(at, apply("range", apply("len", keys)))], given)
        key = typer.value(apply("[]", keys, Local(at)), env)
        return clauses, key, typer.value(apply("list", apply("[]", pool, apply("[]", numbers, Local(at)))), env)

    def _keys_alone(self, node: Node) -> Node:
        """The node, with the pairs of a family taken from its keys, so that each pair is a term of its own."""
        match node:
            case Apply("combinations" | "couples of" | "permutations", [Global(name), *rest]):
                if name in self._book.variables and self._book.variables[name].clauses:
                    return replace(node, arguments=(family(name), *rest))
        return tree.rebuilt(node, self._keys_alone)

    def rules(self, name: str, wording: Wording, outer: Env) -> Typed:
        """Code that posts each binding of a constraint."""
        self._name = name
        bindings = self._book.lowered_clauses(wording.clauses) if wording.clauses else ()
        clauses, env = self._typer.clauses(bindings, outer)
        posted = _ending_rule(self._posted(self._keys_alone(self._book.lowered(wording.condition)), env))
        body = Gather(BOOL, "all", clauses, posted, TRUE) if clauses else posted
        return Use(BOOL, Definition(name, body, "call", is_strict=True))

    def posting(self, rules: Sequence[Typed]) -> Typed:
        return state_function("post", choice(self._declared(), all_of([_ending_rule(TRUE), *rules]), FALSE))


def _ending_rule(holds: Typed) -> Typed:
    return Primitive(BOOL, "end_rule", (holds,))


class _JudgeTyper(PageTyper):
    header = "judge.hpp"

    @cached_property
    def problem(self) -> _RuleTyper:
        return _RuleTyper(self)

    def root(self, wordings: Mapping[str, Wording], local: Sequence[str]) -> Typed:
        for name in self.book.variables:
            self.problem.family(name)
        self.views, rules = {}, dict[str, Typed]()
        for name, wording in wordings.items():
            before = len(self.gaps)
            typed = self.problem.rules(name, wording, self.locals_from_python(local) if name == AIM else {})
            if len(self.gaps) == before or name == AIM:
                rules[name] = typed
            else:
                del self.gaps[before:]
        self.left_out = [name for name in wordings if name not in rules]
        return Primitive(NULL, "serve_judge", (self.problem.posting(list(rules.values())),))


def _as_data(variables: Sequence[Variable], name: str) -> dict[str, Value]:
    members = [each for each in variables if each.name == name]
    pool = {id(each.domain): each.domain for each in members}
    numbers = {key: number for number, key in enumerate(pool)}
    return {
        f"%keys of {name}": tuple(0 if each.index is None else each.index for each in members),
        f"%numbers of {name}": tuple(numbers[id(each.domain)] for each in members),
        f"%domains of {name}": tuple(pool.values()),
    }


class CompiledJudge:
    """Raises NoType if the constraints cannot be compiled.

    A constraint with no compiled form may still only narrow some domains. Then `variables` has them narrowed.
    """

    def __init__(self, question: Question, variables: Sequence[Variable], best: int | None) -> None:
        self._question, self._wordings = question, wordings_of(question.scope.rulebook)
        if objective := question.query.options.get("minimize") or question.query.options.get("maximize"):
            is_best = Expression(apply("==", objective.core, Local(BEST)), objective.place)
            self._wordings[AIM] = Wording(None, is_best, None)
            self._question = replace(question, local={**question.local, BEST: best or 0})
        self.variables, self.code = variables, self._compiled(variables)
        if self.code.left_out:
            self.variables = self._narrowed(variables, self.code.left_out)
            self.code = self._compiled(self.variables)

    def _compiled(self, variables: Sequence[Variable]) -> Compiled:
        question, book = self._question, self._question.scope.rulebook
        if not all(each.domain for each in variables):
            raise NoType("a variable has no value to take")

        def typing(type_of: TypeOf) -> Typing:
            typer = _JudgeTyper(book, {}, type_of, (), False, {})
            return typer, typer.root(self._wordings, list(question.local))

        data = {key: value for name in book.variables for key, value in _as_data(variables, name).items()}
        return compiled_for(replace(question, local={**question.local, **data}), {}, typing)

    def _narrowed(self, variables: Sequence[Variable], names: Sequence[str]) -> list[Variable]:
        scope, found = self._question.scope, list(variables)
        constraints = {name: scope.rulebook.constraints[name] for name in names}
        model = ConstraintModel(scope.under(replace(scope.rulebook, constraints=constraints)))
        for name, test, _ in model.conditions:
            if not isinstance(test, View):
                raise NoType(f"there is no compiled form of the constraint `{name}`")
            values, own = model.domains[test.variable].values, found[test.variable]
            kept = {value for value, holds in zip(values, test.table.values, strict=True) if holds is True}
            found[test.variable] = own._replace(domain=tuple(each for each in own.domain if each in kept))
        return found

    def rules(self) -> Iterator[PageRule]:
        """In the order of their numbers."""
        for name, wording in self._wordings.items():
            if name not in self.code.left_out:
                bindings = self._question.scope.bindings(wording.clauses) if wording.clauses else [NO_LOCALS]
                yield from (PageRule(name, wording.says, local) for local in bindings)
