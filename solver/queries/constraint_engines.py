"""The engines for constraint problems, and how `auto` chooses between them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Protocol, TypeVar

from constraint import Problem

from solver.base.limits import Run, current
from solver.constraints.engine.problems import Numbering, OptimizingSolver, PropagatingSolver, new_problem
from solver.constraints.model.effort import Exhausted, budget, refund
from solver.constraints.model.problem import ConstraintModel
from solver.values.base import Value

T = TypeVar("T")
Values = list[Value]  # of the variables, in the model's order
_FIRST_STEPS = 100_000  # about as long as it takes to import CP-SAT
_STEPS_A_SOLUTION = 300  # what CP-SAT would take to hand one over
_STEPS_A_WORD = 10
_MANY_WORDS = 500


class Engine(Protocol):
    """Made for one search."""

    def solutions(self) -> Iterator[Values]:
        """One for each value of the model's `distinct`, if it has that."""

    def best(self, sign: int) -> Values | None:
        """The solution with the least `sign * objective`."""


def posed(model: ConstraintModel, solver: PropagatingSolver) -> Problem:
    conditions, accepts = [each.relaxed for each in model.conditions], model.accepts if model.can_fail else None
    return new_problem(Numbering(model.keys, model.domains), conditions, accepts, solver)


class _PythonConstraint:
    def __init__(self, model: ConstraintModel, run: Run) -> None:
        self._model, self._run = model, run

    def solutions(self) -> Iterator[Values]:
        model, seen = self._model, set[Value]()
        for found in posed(model, PropagatingSolver(self._run)).getSolutionIter():
            values = list(found.values())
            if model.distinct:
                if (key := model.distinction(values)) in seen:
                    continue
                seen.add(key)
            refund(_STEPS_A_SOLUTION + 5 * len(values))
            yield values

    def best(self, sign: int) -> Values | None:
        model = self._model
        assert model.objective
        solver = OptimizingSolver(model.objective, sign, lambda at: model.score(model.values(at)), self._run)
        return None if (found := posed(model, solver).getSolution()) is None else list(found.values())


class _CpSat:
    def __init__(self, model: ConstraintModel, run: Run) -> None:
        from solver.constraints.cpsat.search import Search

        self._model, self._search = model, Search(model, run)

    def solutions(self) -> Iterator[Values]:
        return map(self._model.values, self._search.solutions())

    def best(self, sign: int) -> Values | None:
        return None if (found := self._search.best(sign)) is None else self._model.values(found)


ENGINES: dict[str, Callable[[ConstraintModel, Run], Engine]] = {"constraint": _PythonConstraint, "cpsat": _CpSat}


def begin(name: str) -> Run:
    run = current().begin(name, "constraint", "choices")
    run.unlowered = []
    return run


def searched(model: ConstraintModel, engine: str, run: Run, work: Callable[[Engine], T]) -> T:
    """What `work` makes of an engine. It may be ended, and begun again with another. `run` names the one that did it.

    `auto` gives Python a budget, and then CP-SAT, which spends it only on terms that it has to guess. If both run
    out, they go again with more.
    """
    steps = _first_steps(model) if engine == "auto" else None
    while True:
        for name in ("constraint", "cpsat") if engine == "auto" else (engine,):
            run.engine, run.visited = name, 0
            with suppress(Exhausted), budget(steps):
                return work(ENGINES[name](model, run))
            steps = steps and 2 * steps


def _first_steps(model: ConstraintModel) -> int:
    """Python keeps a list of words as bits, where CP-SAT needs a literal for each word and a clause for each letter."""
    long = {at for at, domain in enumerate(model.domains) if len(domain.values) > _MANY_WORDS and not domain.span}
    views = [view for each in model.conditions for view in each.relaxed.views if view.variable in long] if long else []
    return _FIRST_STEPS + _STEPS_A_WORD * sum(len(view.table.values) for view in views)
