"""The planner against plain search. PLANNER_SEEDS=2000 runs it for longer."""

import os
import warnings
from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest

from solver import PuzzleError, PuzzleWarning
from solver.base.limits import ResourceLimits
from solver.engines.graphs.routes import replay
from solver.engines.graphs.states import StateSpace
from solver.engines.planner import planner, projections
from solver.engines.planner.grounding import state_variables
from solver.engines.planner.grounding.rounds import Grounder
from solver.engines.planner.task import CONSTANT, CannotPlan
from solver.queries.instance import loads
from tests.support.random_puzzles import anything, positions, random_puzzle, rings, sliders, stacks, towers

pytestmark = pytest.mark.slow

COUNT = int(os.environ.get("PLANNER_SEEDS", "63"))
FIRST = int(os.environ.get("PLANNER_FIRST_SEED", "0"))
SEEDS = range(FIRST, FIRST + COUNT)


def finished(work):
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value


def holds(cube, point):
    return all(mask >> point[variable] & 1 for variable, mask in cube.items())


def applied(operator, point):
    new = {to: table[0 if source == CONSTANT else point[source]] for to, (source, table) in operator.effects.items()}
    return tuple(new.get(variable, value) for variable, value in enumerate(point))


def grounding_of(text):
    """Holds the task against the rules in some states that they reach, and says how that ended."""
    space = StateSpace(loads(text).scope)
    try:
        task = finished((grounder := Grounder(space)).task())
    except CannotPlan:
        return "refused"
    if grounder.rearranged:  # which only the analysis proves
        return "assumed"
    waiting = list(space.starts)
    for state in islice(waiting, 60):
        point = task.point_of(state)
        try:
            moves, is_goal, _ = list(space.successors(state)), space.is_goal(state), space.estimate(state)
        except PuzzleError:
            assert any(holds(fault, point) for fault in task.faults), (text, state)
            return "faulty"
        ground = Counter(
            (applied(each, point), each.cost) for each in task.operators if holds(each.precondition, point)
        )
        assert ground == Counter((task.point_of(after), cost) for after, cost, _ in moves), (text, state)
        assert is_goal == any(holds(goal, point) for goal in task.goals), (text, state)
        waiting += [after for after in dict.fromkeys(after for after, _, _ in moves) if after not in waiting]
    return "equal"


def test_ground_operators_do_what_any_rules_do():
    ends = Counter(grounding_of(random_puzzle(seed, anything)) for seed in SEEDS[: COUNT // 2])
    assert ends["equal"] > COUNT // 8 and ends["faulty"] > 0, ends


def summary(puzzle, query, engine):
    """What all engines must agree on. A route must also be one."""
    try:
        with warnings.catch_warnings(category=PuzzleWarning, action="ignore"):
            answer = puzzle.ask(query, engine=engine)
    except PuzzleError as error:
        return error.message
    if query == "routes":
        return answer.cost, answer.count
    if answer.found:
        space = StateSpace(puzzle.scope)
        space.starts = [tuple(answer.states[0]._fields.values())]
        route = replay(space, answer.moves)
        assert (route.legal, space.is_goal(route.final), route.cost) == (True, True, answer.cost)
    return answer.found if query == "some" else (answer.cost, answer.states if query.startswith("by") else None)


@pytest.fixture
def notes(monkeypatch):
    """Makes every search of a contest run to its end, and agree. Gives all that the planner says it did."""

    def contest(contenders):
        results = []
        for each in contenders:
            results.append((each, (yield from each.begin(each))))
            said[f"ran {each.name}"] += 1
        assert len({result.route is None for _, result in results}) == 1
        return results[turn[0] % len(results)]

    said, turn = Counter(), [0]
    monkeypatch.setattr(planner, "contest", contest)
    return said, turn


def compare(text, said, turn):
    plain = loads(text)
    wanted = {query: summary(plain, query, "networkx") for query in plain.queries}
    for turn[0] in range(2):
        puzzle = loads(text)
        for query in puzzle.queries if turn[0] else ("route", "near", "some"):
            with ResourceLimits(time_limit=100) as watch:
                assert summary(puzzle, query, "planner") == wanted[query], (text, query, watch.runs)
            said.update(note.partition(":")[0].partition(",")[0] for run in watch.runs for note in run.notes)
            if watch.runs[0].engine != "planner" or not watch.runs[0].visited:  # no search, so the rest are alike
                return


def test_each_technique_gives_the_answers_of_plain_search(notes):
    for seed in SEEDS:
        compare(random_puzzle(seed), *notes)
    wanted = [
        *("ran search from both ends", "ran A*", "ran beam search", "ran search from the start"),
        *("parity", "permutation group", "sum modulo 2", "reachability", "dead ends", "interchangeable pieces"),
        *(
            "estimate from neighbours",
            "estimate from copies with one piece",
            "estimate from tables of 2 smaller copies",
        ),
        "all routes cost the same",
        "values that the goal does not tell apart are taken as one",
    ]
    assert [each for each in wanted if not notes[0][each]] == [], notes[0]


def test_rules_of_no_kind_give_the_answers_and_errors_of_plain_search(notes):
    for seed in SEEDS[: COUNT // 4]:
        compare(random_puzzle(seed + 10**6, anything), *notes)
    assert notes[0]["not planned"] > 0


@pytest.mark.parametrize(
    ("kind", "note"),
    [(rings, "ran search from both ends"), (positions, "pieces that are kept as positions are taken place by place")],
)
def test_other_spellings_give_the_answers_of_plain_search(notes, kind, note):
    for seed in SEEDS[: COUNT // 9]:
        compare(random_puzzle(seed, kind), *notes)
    assert notes[0][note]


@pytest.mark.parametrize("kind", [stacks, towers])
def test_stacks_that_are_cut_into_items_give_the_answers_of_plain_search(notes, monkeypatch, kind):
    monkeypatch.setattr(state_variables, "MOST_VALUES", 8)  # so that a stack has too many to be taken whole
    ends = Counter(grounding_of(random_puzzle(seed, kind)) for seed in SEEDS[: COUNT // 6])
    assert ends["equal"] > COUNT // 12, ends
    for seed in SEEDS[: COUNT // 12]:
        compare(random_puzzle(seed, kind), *notes)
    assert notes[0]["ran search from both ends"]


@pytest.mark.parametrize("kind", [sliders, positions, anything, None])
def test_an_estimate_from_projections_never_falls_by_more_than_a_move_costs(monkeypatch, kind):
    monkeypatch.setattr(projections, "_USEFUL_MOVES", 0)
    informed = 0
    for seed in SEEDS[: COUNT // 3]:
        puzzle = loads(text := random_puzzle(seed, kind))
        book, query = puzzle.rulebook, puzzle.rulebook.queries["route"]
        if not (estimate := finished(projections.projected_estimate(StateSpace(puzzle.scope, query)))):
            continue
        query = projections.guided_query(book, query, estimate.pieces, estimate.is_additive)
        space = StateSpace(puzzle.scope, query, {projections.TABLES: estimate.tables})
        waiting = list(space.starts)
        informed += space.estimate(waiting[0]) > 0
        with suppress(PuzzleError):
            for state in islice(waiting, 150):
                assert not (space.is_goal(state) and space.estimate(state)), (text, state)
                for after, cost, _ in space.successors(state):
                    assert space.estimate(state) <= cost + space.estimate(after), (text, state)
                    waiting += [after] if after not in waiting else []
    assert informed > (COUNT // 6 if kind is sliders else 0)


@pytest.mark.parametrize(("side", "others"), [(20, ""), (100, ", steps: 0")])
def test_a_projection_is_not_tried_where_it_would_be_most_of_the_search(side, others):
    puzzle = loads(f"""
let: {{board: "square(width={side}, height={side})"}}
state: {{at: "board.cell(0, 0)"{others}}}
moves: {{walk: {{for: d in board.directions, if: at + d in board, then: {{at: at + d}}}}}}
goal: at == ({side - 1}, 0)
queries: {{route: {{find: shortest}}}}
""")
    assert list(projections.projected_estimate(StateSpace(puzzle.scope, puzzle.rulebook.queries["route"]))) == []
