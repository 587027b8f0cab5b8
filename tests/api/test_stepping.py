"""Stepping through a puzzle from Python, held equal to the searches."""

import json
import pickle
from fractions import Fraction

import networkx
import pytest

import solver
from tests.support.paths import ROOT

MAZE = solver.load("rolling-die").given(map=["S...", ".#..", "...G"])
QUEUE = """
state:
  queue: dict(a=1, b=2)
moves:
  turn: {then: {queue: dict(reversed(queue.items()))}}
goal: list(queue)[0] == 'b'
"""
DICE = """
state: {total: 0}
moves:
  throw:
    for: sides in [2, 3]
    if: total < 5
    chance: pips in range(1, sides + 1)
    weight: pips
    then: {total: total + pips}
    score: 10 * pips
  pass: {then: {total: 5}, cost: 4}
score: -total
"""


def explored(puzzle):
    graph, waiting = networkx.MultiDiGraph(), list(puzzle.starts)
    graph.add_nodes_from(waiting)
    for state in waiting:
        graph.add_node(state, start=state in puzzle.starts, goal=puzzle.is_goal(state))
        for move in puzzle.moves(state):
            if move.state not in graph:
                waiting.append(move.state)
            graph.add_edge(state, move.state, label=move.label, cost=move.cost, move=move.name)
    return graph


@pytest.mark.parametrize("engine", ["networkx", "native"])
@pytest.mark.parametrize("puzzle", [MAZE, solver.loads(DICE), solver.loads(QUEUE)], ids=["maze", "dice", "queue"])
def test_stepping_finds_the_graph(puzzle, engine):
    graph, stepped = puzzle.graph(engine=engine), explored(puzzle)
    assert networkx.utils.graphs_equal(graph, stepped)
    assert networkx.utils.graphs_equal(graph.reverse(), stepped.reverse())
    assert dict(graph.pred) == dict(stepped.pred)


def test_a_graph_can_be_changed_like_any_other():
    graph, (start,) = MAZE.graph(), MAZE.starts
    after = MAZE.moves(start)[0].state
    graph[start][after][0]["label"] = "changed"
    assert [label for *_, label in graph.edges(data="label")].count("changed") == 1
    assert (start, after, "changed") in graph.in_edges(after, data="label")


def test_equal_states_that_the_rules_tell_apart_stay_apart():
    puzzle = solver.loads(QUEUE + "queries: {route: {find: shortest}}")
    for graph in (puzzle.graph(), pickle.loads(pickle.dumps(puzzle.graph()))):
        assert [(list(state.queue), goal) for state, goal in graph.nodes(data="goal")] == [
            (["a", "b"], False),
            (["b", "a"], True),
        ]
        assert graph.nodes[puzzle.ask("route").final]["goal"]


@pytest.mark.parametrize("engine", ["networkx", "native"])
def test_a_query_from_each_state_gives_its_distance_to_a_goal(engine):
    graph = MAZE.graph()
    left = networkx.multi_source_dijkstra_path_length(graph.reverse(), set(filter(MAZE.is_goal, graph)))
    for state in graph:
        route = MAZE.ask("route", start=state, engine=engine)
        assert (route.cost, route.states[0]) == (left[state], state)
    assert MAZE.ask("route").states[0] == MAZE.starts[0]


def test_a_given_state_replaces_the_querys_own_start():
    puzzle = solver.loads("""
state: {n: 0}
moves: {up: {if: n < 9, then: {n: n + 1}}}
queries:
  each: {find: shortest, for: 'end in [5, 7]', start: {n: 1}, goal: n == end}
  total: {value: 'each[0].cost'}
""")
    assert [route.cost for route in puzzle.ask("each", start=puzzle.state(n=4))] == [1, 3]
    with pytest.raises(solver.PuzzleError, match="has no start"):
        puzzle.ask("total", start=puzzle.starts[0])


def test_outcomes_have_their_probability_and_score():
    puzzle = solver.loads(DICE)
    moves = puzzle.moves(puzzle.starts[0])
    assert [(each.choice, each.probability, each.score, each.state.total) for each in moves] == [
        *(("throw 2", Fraction(pips, 3), 10 * pips, pips) for pips in (1, 2)),
        *(("throw 3", Fraction(pips, 6), 10 * pips, pips) for pips in (1, 2, 3)),
        ("pass", 1, 0, 5),
    ]
    assert (moves[1].label, moves[-1].cost, puzzle.score(moves[1].state)) == ("throw 2 2", 4, -2)


@pytest.mark.parametrize(
    "name", ["sokoban-storeroom", "eight-puzzle", "hanoi", "rush-hour-gridlock", "courtyard", "endgame"]
)
def test_a_state_comes_back_from_json_and_from_a_pickle(name):
    puzzle = solver.load(next(ROOT.glob(f"puzzles/*/{name}.yaml")))
    state = puzzle.starts[0]
    for turn in range(6):
        onward = [(move.label, move.state) for move in puzzle.moves(state)]
        for copy in (puzzle.state(**json.loads(json.dumps(solver.plain(state)))), pickle.loads(pickle.dumps(state))):
            assert (copy, hash(copy)) == (state, hash(state))
            assert [(move.label, move.state) for move in puzzle.moves(copy)] == onward
        if not onward:
            break
        assert pickle.loads(pickle.dumps(puzzle.moves(state)[0])) in puzzle.moves(state)
        state = onward[turn % len(onward)][1]


def test_keys_and_directions_come_back_from_plain_data():
    puzzle = solver.loads("let: {b: square('ab')}\nstate:\n  way: east\n  marks: dict.fromkeys(b.cells, 0)")
    state = puzzle.state(way="north", marks={"(1, 0)": 4, (0, 0): 3})
    assert (state.way, [(cell.x, n) for cell, n in state.marks.items()]) == (solver.Direction.NORTH, [(1, 4), (0, 3)])
    with pytest.raises(solver.PuzzleError, match="is text, not a cell"):
        puzzle.state(marks={"(7, 0)": 1})


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda: MAZE.moves({"at": (0, 0)}), "not a state"),
        (lambda: MAZE.is_goal(solver.loads(DICE).starts[0]), "not a state"),
        (lambda: MAZE.moves(MAZE.given(map=["S.G"]).starts[0]), "another board"),
        (lambda: MAZE.state(at=(9, 9)), "off the board"),
        (lambda: MAZE.state(cub=1), "did you mean `cube`"),
        (lambda: solver.loads("state: {n: {start: 0, in: range(3)}}").state(n=3), "breaks its promise"),
        (lambda: solver.load("sliding-tiles").given(start="1 2 0 3").state(tiles=[[1, 2]]), "shape"),
        (lambda: solver.load("sudoku").given(clues=["1..."] + ["...."] * 3).starts, "no `state`"),
        (lambda: solver.load("rolling-die").starts, "`map` is needed"),
    ],
)
def test_misuse_is_our_own_error(misuse, words):
    with pytest.raises(solver.PuzzleError, match=words):
        misuse()


def test_a_state_cannot_be_changed():
    with pytest.raises(AttributeError):
        MAZE.starts[0].at = (1, 0)


def test_a_move_is_a_value_that_can_be_sent():
    puzzle = solver.loads(DICE)
    first, second, *_ = puzzle.moves(puzzle.starts[0])
    assert {first, second} == set(puzzle.moves(puzzle.starts[0])[:2]) and first != second
    sent = json.loads(json.dumps(solver.plain({second})))[0]
    assert (sent["label"], sent["probability"], puzzle.state(**sent["state"])) == ("throw 2 2", 2 / 3, second.state)
    back = pickle.loads(pickle.dumps(second))
    assert (back.probability, back.state) == (Fraction(2, 3), second.state)
    assert isinstance(back, solver.Move) and back in {second} and back != first


def test_a_lost_state_says_why():
    puzzle = solver.loads("state: {at: 0}\nmoves:\n  hop: {then: {at: at + 1}}\ngoal: at == 4\nlose: {wet: at == 1}")
    (hop,) = puzzle.moves(puzzle.starts[0])
    assert (puzzle.loss(puzzle.starts[0]), puzzle.loss(hop.state), puzzle.moves(hop.state)) == (None, "wet", [])


CHANGING = """
let: {b: square('abc')}
state: {at: b.find('a'), key: false, seen: set(), held: null, n: 0}
moves:
  step:
    then: {at: at + east, seen: 'seen | {at}', held: at, n: "'many' if n == 999 else n + 1"}
"""


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"key": "false"}, "is text, not true or false"),
        ({"key": 2}, "is a number"),
        ({"at": "1,0"}, "is text, not a cell"),
        ({"at": [1, 0, 0]}, "not a cell"),
        ({"at": [99, 99]}, "off the board"),
        ({"seen": [1, 0]}, "1 is a number, not a cell"),
        ({"seen": [[9, 9]]}, "off the board"),
        ({"held": "1,0"}, "not a cell"),
        ({"n": "3"}, "not a number"),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused(change, words):
    with pytest.raises(solver.PuzzleError, match=f"^`{next(iter(change))}` cannot take .*{words}"):
        solver.loads(CHANGING).state(**change)


def test_a_variable_takes_the_kinds_that_it_holds_later():
    puzzle = solver.loads(CHANGING)
    state = puzzle.state(seen=[[1, 0]], held=[2, 0], n="many", key=1)
    assert ([cell.x for cell in state.seen], state.held.x, state.n) == ([1], 2, "many") and state.key is True


def test_text_takes_the_case_that_the_rules_give_their_data():
    ladder = solver.load("word-ladder").given(start="cat", target="cot", lexicon=["cat", "cot"])
    assert ladder.is_goal(ladder.state(word="cot"))
    mixed = solver.loads("given: {s: a}\nstate: {w: s.upper()}\nmoves: {add: {then: {w: w + 'b'}}}")
    assert mixed.state(w="Ab") == mixed.moves(mixed.starts[0])[0].state
