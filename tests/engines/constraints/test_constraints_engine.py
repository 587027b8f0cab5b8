"""The search and its propagators on tiny integer models, with no YAML."""

import operator
from itertools import product
from random import Random

import pytest

from solver.base.limits import Run
from solver.engines.constraints.model import terms
from solver.engines.constraints.model.tables import Table, bitset, members
from solver.engines.constraints.propagation.backtracking import Backtracking
from solver.engines.constraints.propagation.branch_and_bound import optimum
from solver.engines.constraints.propagation.domains import Levels
from solver.engines.constraints.propagation.network import Network, propagators

SIZES = [4, 4, 4, 3, 2]
EVERY = list(product(*map(range, SIZES)))
SHARED = Table([-1, 0, 1, 2])


def view(random, variable=None):
    variable = random.randrange(len(SIZES)) if variable is None else variable
    if SIZES[variable] == 4 and random.random() < 0.5:
        return terms.View(variable, SHARED)
    return terms.View(variable, Table([random.randint(-3, 3) for _ in range(SIZES[variable])]))


def number(random, depth):
    def some():
        return [number(random, depth - 1) for _ in range(random.randint(2, 3))]

    match random.randrange(6) if depth else 0:
        case 1:
            return terms.Sum(1, [(random.choice([1, -1, 2, -3]), part) for part in some()])
        case 2:
            return terms.Extreme(random.choice([min, max]), some())
        case 3:
            return terms.Arithmetic(operator.mul, *some()[:2])
        case 4:
            return terms.Cases([test := condition(random, depth - 1), terms.Not(test)], some()[:2])
        case 5:
            return condition(random, depth - 1)
    return view(random)


def condition(random, depth):
    match random.randrange(6 if depth else 4):
        case 0:
            return terms.AllDifferent([number(random, random.randrange(depth + 1)) for _ in range(3)])
        case 1:
            rows = [[random.randint(-1, 2) for _ in range(3)] for _ in range(25)]
            return terms.Member([view(random) for _ in range(3)], terms.Listing(rows))
        case 4:
            return terms.Not(condition(random, depth - 1))
        case 5:
            return terms.Junction(random.random() < 0.5, [condition(random, depth - 1) for _ in range(2)])
    return terms.Within(number(random, depth), low := random.randint(-3, 2), low + random.choice([0, 1, 5]))


def search(sizes, conditions):
    return sorted(Backtracking(sizes, propagators(conditions), Run()).solutions())


@pytest.mark.parametrize("patience", [150, 2])
def test_solutions_and_optima_against_brute_force(monkeypatch, patience):
    monkeypatch.setattr("solver.engines.constraints.propagation.backtracking._FIRST_PATIENCE", patience)
    for seed in range(patience * 1000, patience * 1000 + 100):
        random = Random(seed)
        conditions = [condition(random, 2) for _ in range(2)]
        wanted = [at for at in EVERY if all(each.value(at) for each in conditions)]
        assert search(SIZES, conditions) == wanted, seed
        objective, sign = number(random, 2), random.choice([1, -1])
        best = optimum(SIZES, conditions, objective, sign, objective.value, Run())
        assert (best in wanted) if wanted else best is None, seed
        assert all(sign * objective.value(best) <= sign * objective.value(at) for at in wanted), seed


def test_a_value_that_only_one_variable_can_take_goes_to_it():
    table, domains = Table("abc"), [0b011, 0b011, 0b111]
    network = Network(3, propagators([terms.AllDifferent([terms.View(v, table) for v in range(3)])]))
    assert network.propagate(domains, [0]) is None
    assert domains == [0b011, 0b011, 0b100]


@pytest.mark.parametrize("values", [[1, 2, 2, 5, 9], [9, 5, 2, 2, 1], [2, 9, -1, 2, 5]])
def test_levels(values):
    levels = Levels(Table(values))
    for domain in range(1, 32):
        chosen = [values[position] for position in members(domain)]
        assert levels.ends[domain] == (min(chosen), max(chosen))
    for low, high in product(range(-2, 11), repeat=2):
        assert levels.between(low, high) == bitset([at for at, value in enumerate(values) if low <= value <= high])
