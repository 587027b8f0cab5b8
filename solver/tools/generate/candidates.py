"""What a generator varies: drawing a candidate, changing it a little, and giving it to the rules as data."""

from collections.abc import Hashable
from random import Random
from typing import Any, Protocol

from solver.base.errors import PuzzleError
from solver.language.data import Datum
from solver.language.data_formats import with_formats_applied
from solver.language.expressions.reader import Expression
from solver.language.generate_section import Generator
from solver.language.rulebook import ENGINE, EVALUATOR
from solver.language.scope import Scope
from solver.queries.budget import answer_within_budget
from solver.queries.changed_puzzle import computed_datum
from solver.tools.generate.cell_layout import CellLayout
from solver.tools.generate.choices import OneOf, Order
from solver.tools.generate.clues import NOTHING, Clues
from solver.tools.generate.signs import Signs
from solver.tools.suite.recording import as_data
from solver.values.base import Value

Candidate = dict[str, Any]  # for each varied name, what its `Variation` or its `Clues` keeps


class Variation(Protocol):
    """One entry of `vary`, clues aside. `freedom` is its share of the changes."""

    freedom: int

    @property
    def shape(self) -> CellLayout | None: ...
    def first(self, rng: Random, /) -> Hashable: ...
    def changed(self, kept: Any, rng: Random, /) -> Hashable: ...
    def value(self, kept: Any, /) -> Value: ...


_VARIATIONS: dict[str, type[Signs | OneOf | Order]] = {"signs": Signs, "one_of": OneOf, "order": Order}


class NoSolution(Exception):
    """The puzzle with no clues has no solution to take them from."""


class Candidates:
    def __init__(self, scope: Scope, engine: str) -> None:
        book = scope.rulebook
        if book.generator is None:
            mend = "add one, which says what may vary and what is required; docs/generating.md tells how"
            raise PuzzleError("this file has no `generate` section", book.place, mend)
        self.generator: Generator = book.generator
        self.book = book
        self.names = [*self.generator.varied, *self.generator.derived]
        self.data_names = [name for name in self.names if name in book.needs or name in book.given]
        # When the planner joins in depends on the clock, and the budget must not.
        engines = dict.fromkeys((ENGINE, EVALUATOR), Datum("plain" if engine in ("auto", "planner") else engine))
        self.base = Scope(book, answer_within_budget, {**scope.data, **engines})
        self._refuse_early_uses()
        varied = self.generator.varied.values()
        self.clues = {each.name: Clues(each, scope) for each in varied if each.kind == "reveal"}
        self.variations: dict[str, Variation] = {
            each.name: _VARIATIONS[each.kind](each, scope) for each in varied if each.kind != "reveal"
        }
        self._needs_solution = any(each.names & book.varying.keys() for each in self.generator.reveals)
        self._reached = book.reach(frozenset().union(*(each.names for each in self.generator.expressions())))
        for name in book.needs:
            if name in self._reached and name not in self.names:
                scope[name]  # raises if nothing gives it

    def _refuse_early_uses(self) -> None:
        def refuse(expression: Expression, unknown: list[str], mend: str) -> None:
            for name in unknown:
                if name in self.book.reach(expression.names):
                    raise PuzzleError(f"this uses `{name}`, which has no value yet", expression.place, mend)

        for varied in self.generator.varied.values():
            for setting in varied.settings():
                refuse(setting, self.names, "it is computed before anything varies; `derive` may use what varies")
        for at, expression in enumerate(self.generator.derived.values()):
            refuse(expression, list(self.generator.derived)[at:], "`derive` is computed in the order written")

    def first(self, rng: Random) -> Candidate:
        """A random candidate, with no clue shown."""
        drawn = {name: each.first(rng) for name, each in self.variations.items()}
        return drawn | dict.fromkeys(self.clues, NOTHING)

    def changed(self, candidate: Candidate, rng: Random) -> Candidate:
        """A nearby candidate, with no clue shown. Some have several changes, since each alone may do harm."""
        new, shares = candidate | dict.fromkeys(self.clues, NOTHING), [v.freedom for v in self.variations.values()]
        while True:
            name = rng.choices(list(self.variations), shares)[0]
            new[name] = self.variations[name].changed(new[name], rng)
            if rng.random() > 0.3:
                return new

    def with_every_clue(self, candidate: Candidate, seed: int) -> Candidate:
        """The candidate with all the clues of a random solution shown."""
        scope, solution = self.scope_of(candidate), None
        if self._needs_solution:
            from solver.queries.random_solution import random_solution

            if (solution := random_solution(scope, seed)) is None:
                why = "with no clue shown there is no solution, so there is none to take the clues from"
                raise NoSolution if self.variations else PuzzleError(why, self.generator.reveals[0].place)
        return candidate | {name: each.all_shown(scope, solution) for name, each in self.clues.items()}

    def scope_of(self, candidate: Candidate) -> Scope:
        """The rules with the candidate's data, and with what `derive` computes from it."""
        data = {}
        for name, varied in self.generator.varied.items():
            value = (self.variations.get(name) or self.clues[name]).value(candidate[name])
            try:
                data[name] = self._datum(name, value)
            except PuzzleError as error:
                raise error.at(varied.place) from None
        scope = with_formats_applied(self.base.with_data(data))
        for name, expression in self.generator.derived.items():
            try:
                data[name] = self._datum(name, scope.evaluate(expression))
            except PuzzleError as error:
                raise error.at(expression.place) from None
            scope = with_formats_applied(self.base.with_data(data))
        return scope

    def _datum(self, name: str, value: Value) -> Datum:
        """The rules get the data just as a level's file will give it."""
        return computed_datum(self.book, name, as_data(value)) if name in self.data_names else Datum(value)

    def data_in(self, scope: Scope) -> dict[str, Value]:
        """The data that a level's file gives."""
        return {name: (scope.data[name].written or scope.data[name]).value for name in self.data_names}
