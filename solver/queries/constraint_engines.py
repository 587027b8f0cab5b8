"""The engines for constraint problems, and how `auto` chooses between them."""

import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache, cached_property
from importlib import import_module
from itertools import islice
from typing import Protocol, TypeVar

from constraint import Problem

from solver.base.errors import PuzzleError, PuzzleWarning
from solver.base.limits import MEGABYTE, Run, current, ticking
from solver.engines.constraints.model.effort import Exhausted, budget, refund, spend
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.packing.like_pieces import packing_of
from solver.engines.constraints.propagation.novelty import NoveltySearch
from solver.engines.constraints.propagation.python_constraint import (
    Numbering,
    OptimizingSolver,
    PropagatingSolver,
    new_problem,
)
from solver.engines.interface import CannotAnswer, Engine
from solver.language.scope import Scope
from solver.queries.budget import BudgetLimits
from solver.queries.scheduler import by_turns
from solver.values.base import Value

T = TypeVar("T")
Values = list[Value]  # of the variables, in the model's order
_FIRST_STEPS = 100_000  # about as long as it takes to import CP-SAT
_FIRST_STEPS_OF_MANY = 20_000  # a generator imports it once for all its candidates
_STEPS_A_SOLUTION = 300  # what CP-SAT would take to hand one over
_STEPS_A_WORD = 10
_MANY_WORDS = 500
_FEW_PLACEMENTS, _FEW_REPEATS = 300, 4
_MEMORY_FOR_CPSAT = 100 * MEGABYTE  # its libraries take most of that


class SolutionFinder(Protocol):
    """An engine for one constraint model. Its methods may be called more than once."""

    def solutions(self) -> Generator[Values, None, None]:
        """Yields the solutions, one for each value of any `distinct`, in a fixed order. The caller must close it."""

    def count(self, most: int | None) -> int | None:
        """The number of solutions, up to `most`, if it has a quicker way to that than listing them."""

    def best(self, sign: int) -> Values | None:
        """The solution with the least `sign * objective`."""

    def others(self, unseen: Sequence[int]) -> list[Values]:
        """Some solutions, if there are any, in which a variable is among its `unseen` positions. Those only shrink."""


def python_constraint_problem(model: ConstraintModel, solver: PropagatingSolver) -> Problem:
    conditions, accepts = [each.relaxed for each in model.conditions], model.accepts if model.can_fail else None
    return new_problem(Numbering(model.keys, model.domains), conditions, accepts, solver)


class _PythonConstraint:
    def __init__(self, model: ConstraintModel, run: Run) -> None:
        self._model, self._run = model, run

    def _found_by(self, solver: PropagatingSolver) -> Iterator[Values]:
        model = self._model
        if model.keys:
            return (list(each.values()) for each in python_constraint_problem(model, solver).getSolutionIter())
        # The library never solves a problem that has no variables, but the empty assignment may be a solution.
        return iter([[]] if all(each.relaxed.value(()) for each in model.conditions) and model.accepts(()) else [])

    def solutions(self) -> Generator[Values, None, None]:
        model, seen = self._model, set[Value]()
        for values in self._found_by(PropagatingSolver(self._run)):
            if model.distinct:
                if (key := model.distinction(values)) in seen:
                    continue
                seen.add(key)
            refund(_STEPS_A_SOLUTION + 5 * len(values))
            yield values

    def count(self, most: int | None) -> int | None:
        return None

    def best(self, sign: int) -> Values | None:
        model = self._model
        assert model.objective
        solver = OptimizingSolver(model.objective, sign, lambda at: model.score(model.values(at)), self._run)
        return next(self._found_by(solver), None)

    @cached_property
    def _novelty(self) -> NoveltySearch:
        model = self._model
        sizes, conditions = [len(each.values) for each in model.domains], [each.relaxed for each in model.conditions]
        return NoveltySearch(sizes, conditions, model.accepts, self._run)

    def others(self, unseen: Sequence[int]) -> list[Values]:
        return [] if (found := self._novelty.another(unseen)) is None else [self._model.values(found)]


@cache
def cpsat_obstacle() -> str | None:
    """Why CP-SAT cannot be used here, if it cannot."""
    try:
        import_module("solver.engines.constraints.cpsat.solver_thread")
    except (ImportError, OSError, AttributeError) as error:
        return f"the `ortools` package cannot be loaded ({str(error).splitlines()[0]})"
    return None


@cache
def has_cpsat() -> bool:
    """Whether CP-SAT can be used. Warns once if it cannot."""
    if obstacle := cpsat_obstacle():
        why = f"warning: {obstacle}, so constraints are solved without CP-SAT, which is slower on hard puzzles"
        warnings.warn(PuzzleWarning(why), stacklevel=1)
    return not obstacle


class _CpSat:
    def __init__(self, model: ConstraintModel, run: Run) -> None:
        if obstacle := cpsat_obstacle():
            raise PuzzleError(f"there is no `cpsat` engine here: {obstacle}", mend="use `--engine auto`")
        from solver.engines.constraints.cpsat.search import Search

        spend(_steps_for_words(model))
        self._model, self._packing = model, packing_of(model)
        self._search = Search(model, self._packing, run)

    def solutions(self) -> Generator[Values, None, None]:
        with closing(self._search.solutions()) as found:
            for packing in found:
                yield from map(self._model.values, ticking(self._packing.copies_of(packing)))

    def count(self, most: int | None) -> int | None:
        if (copies := self._packing.copies) == 1:
            return None
        with closing(self._search.solutions()) as found:
            count = copies * sum(1 for _ in islice(found, None if most is None else -(-most // copies)))
        return count if most is None else min(count, most)

    def best(self, sign: int) -> Values | None:
        return None if (found := self._search.best(sign)) is None else self._model.values(found)

    def others(self, unseen: Sequence[int]) -> list[Values]:
        if (found := self._search.another(unseen)) is None:
            return []
        # Like pieces take each other's places in turn.
        groups = [each.variables for each in self._packing.groups]
        turned = [list(found) for _ in range(max(map(len, groups), default=1))]
        for turn, at in enumerate(turned):
            for group in groups:
                for place, variable in enumerate(group):
                    at[variable] = found[group[(place + turn) % len(group)]]
        return list(map(self._model.values, turned))


ENGINES: dict[str, Callable[[ConstraintModel, Run], SolutionFinder]] = {
    "constraint": _PythonConstraint,
    "cpsat": _CpSat,
}


def first_of(engine: SolutionFinder, most: int) -> list[Values]:
    with closing(engine.solutions()) as found:
        return list(islice(found, most))


def begin(name: str) -> Run:
    """Starts the record of a search on constraints."""
    return current().begin(name, "constraint", "choices")


def search_constraints(
    model: ConstraintModel,
    engine: str,
    run: Run,
    work: Callable[[SolutionFinder], T],
    counts_many: bool = False,
    first: str = "",
) -> T:
    """Gives `work(finder)` for the chosen engine. It may be cancelled and run again on another, which `run` names.

    `auto` gives each engine a budget in turn. CP-SAT spends it slowly unless it has to guess terms. If all run out,
    they go again with more. `first` may name the one to begin with. `native` only counts, so here it is `auto` too.
    """
    run.unencoded = []
    if engine in ENGINES:
        run.engine = engine
        return work(ENGINES[engine](model, run))
    is_candidate = isinstance(current(), BudgetLimits)
    names = sorted(_in_order(model, counts_many), key=lambda name: name != first)
    if is_candidate or not (model.has_pieces or counts_many):
        names.remove("cover")  # a generator must give the same puzzles where there is no compiler
    steps = (_FIRST_STEPS_OF_MANY if is_candidate else _FIRST_STEPS) + _steps_for_words(model)
    return by_turns([_Turns(name, model, run, work) for name in names], run, steps)


def _in_order(model: ConstraintModel, counts_many: bool) -> list[str]:
    """Python goes first unless it would mostly be exchanging like pieces, or still setting up their placements."""
    pieces = [domain for domain in model.domains if domain.member_type]
    if len(pieces) - len(set(pieces)) > _FEW_REPEATS:
        return ["cover", "cpsat", "constraint"]
    if sum(len(each.values) for each in pieces) > _FEW_PLACEMENTS:
        # CP-SAT is the slowest at listing solutions.
        return ["cover", "constraint", "cpsat"] if counts_many else ["cover", "cpsat", "constraint"]
    return ["constraint", "cover", "cpsat"]


def _cover_finder(model: ConstraintModel, run: Run) -> SolutionFinder:
    """Raises `CannotAnswer` unless the model is an exact cover."""
    from solver.engines.constraints.packing.covers import cover_of

    if (whole := cover_of(model)) is None:
        raise CannotAnswer("the problem is not an exact cover")
    from solver.queries.cover_engine import CoverFinder

    return CoverFinder(whole, run)


def count_as_cover(model: ConstraintModel, run: Run, most: int | None) -> int | None:
    """The number of solutions, if the model is an exact cover and the search meets few dead ends."""
    if isinstance(current(), BudgetLimits):
        return None
    with suppress(CannotAnswer, Exhausted), budget(_FIRST_STEPS):
        count = _cover_finder(model, run).count(most)
        run.engine = "cover"
        return count
    return None


class _Turns(Engine[T]):
    """An engine that takes turns with others. It keeps its finder, so CP-SAT goes on from where it was."""

    def __init__(self, name: str, model: ConstraintModel, run: Run, work: Callable[[SolutionFinder], T]) -> None:
        self.name, self._model, self._run, self._work = name, model, run, work
        self._finder: SolutionFinder | None = None

    def answer(self) -> T:
        if self._finder is None:
            if self.name == "cpsat" and (current().free_memory() < _MEMORY_FOR_CPSAT or not has_cpsat()):
                raise CannotAnswer("CP-SAT cannot be loaded")
            self._finder = ENGINES.get(self.name, _cover_finder)(self._model, self._run)
        return self._work(self._finder)


def _steps_for_words(model: ConstraintModel) -> int:
    """The extra cost of word lists to CP-SAT, which needs a literal for each word and a clause for each letter."""
    long = {at for at, domain in enumerate(model.domains) if len(domain.values) > _MANY_WORDS and not domain.span}
    views = [view for each in model.conditions for view in each.relaxed.views if view.variable in long] if long else []
    return _STEPS_A_WORD * sum(len(view.table.values) for view in views)


def problem(scope: Scope) -> Problem:
    """A python-constraint problem with the file's variables and constraints."""
    return python_constraint_problem(ConstraintModel(scope), PropagatingSolver())
