"""A random solution of a puzzle's constraints, which is the same for the same seed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from solver.base.limits import Run
from solver.core.tree import Constant, Global, apply
from solver.engines.constraints.model.connectivity import Graph, parts_within
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.tables import members
from solver.engines.constraints.model.terms import Term
from solver.engines.constraints.propagation.backtracking import Backtracking, Solution
from solver.engines.constraints.propagation.domains import Domains
from solver.engines.constraints.propagation.network import Propagator, propagators
from solver.engines.constraints.propagation.python_constraint import Accepts, PropagatingSolver
from solver.language.data import Datum
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import ENGINE
from solver.language.scope import Frame, Scope
from solver.queries import answer
from solver.queries.budget import OverBudget, at_most
from solver.queries.constraint_engines import begin, has_cpsat, python_constraint_problem
from solver.values.records import Record

_FEW_CHOICES = 200
_MOST_PREFERENCES = 24


class _RandomSolver(PropagatingSolver):
    def __init__(self, run: Run, rng: Random) -> None:
        super().__init__(run)
        self._rng = rng

    def _search(
        self, sizes: Sequence[int], conditions: Sequence[Term], others: Sequence[Propagator], accepts: Accepts, run: Run
    ) -> Iterator[Solution]:
        search = Backtracking(sizes, [*others, *propagators(conditions)], run)
        search.prefer = self._any_value_first
        return filter(accepts, search.solutions())

    def _any_value_first(self, domains: Domains, variable: int) -> list[int]:
        first = 1 << self._rng.choice(list(members(domains[variable])))
        return [first, domains[variable] ^ first]


def _by_random_choices(model: ConstraintModel, rng: Random) -> Record | None:
    found = python_constraint_problem(model, _RandomSolver(begin("reveal"), rng)).getSolution()
    return None if found is None else model.record(list(found.values()))


def _by_random_preferences(model: ConstraintModel, scope: Scope, rng: Random) -> Record | None:
    """CP-SAT makes its own choices, so it is asked to give as many as it can of some variables a random value."""
    free = [at for at, domain in enumerate(model.domains) if len(domain.values) > 1]
    preferences = []
    for at in rng.sample(free, min(len(free), _MOST_PREFERENCES)):
        key = model.keys[at]
        variable = Global(key) if isinstance(key, str) else apply("[]", Global(key[0]), Constant(key[1]))
        preferences.append(apply("==", variable, Constant(rng.choice(model.domains[at].values))))
    place = scope.rulebook.place
    options = {"maximize": Expression(apply("sum", apply("[,]", *preferences)), place)}
    found: Record | None = answer(
        scope.with_data({ENGINE: Datum("cpsat")}), Query("reveal", place, "solution", options=options)
    ).values
    return found


def _has_pieces(model: ConstraintModel) -> bool:
    """Whether something must hang together. Random choices then give a tiny loop or wall, and leave the rest bare."""
    seen = set[Term]()
    return any(isinstance(part, Graph) for each in model.conditions for part in parts_within(each.relaxed, seen))


def random_solution(scope: Scope, seed: int) -> Frame | None:
    """Python tries random choices first. If it needs too many, CP-SAT is given random preferences."""
    model = ConstraintModel(scope)
    model.drop_guarded_values()
    found, is_known = None, False
    if not _has_pieces(model):
        with suppress(OverBudget), at_most(_FEW_CHOICES + 2 * len(model.domains)):
            found, is_known = _by_random_choices(model, Random(seed)), True
    if not is_known:
        random = Random(seed)
        found = _by_random_preferences(model, scope, random) if has_cpsat() else _by_random_choices(model, random)
    return None if found is None else Frame(scope, found._items().items())
