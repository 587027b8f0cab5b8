"""Moves in phases, and ways to lose."""

import pytest

import solver
from solver.engines.graphs.states import StateSpace
from tests.support.compiled import assert_agree
from tests.support.random_phases import Program


@pytest.mark.parametrize("seed", range(60))
def test_phases_mean_what_the_same_statements_mean_in_python(seed):
    program = Program(seed)
    space = StateSpace(solver.loads(program.text)._instance.scope)
    states = list(space.starts)
    for state in states:
        found = [(after, score) for after, _, _, score, _, _ in space.outcomes(state)]
        assert found == list(program.successors(state))
        states += [after for after, _ in found if after not in states and len(states) < 8]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_compiled_phases_agree_with_python(seed):
    puzzle = solver.loads(Program(seed).text)._instance
    for query in puzzle.queries:
        assert_agree(puzzle, query)
