"""Games of two players, on both engines, against plain minimax and known theory. `GAMES=2000` tries more."""

import json
import os
import random
from functools import reduce
from itertools import count, product
from operator import xor

import pytest

import solver
from solver.base.limits import ResourceLimits
from tests.support.authoring import error_of, puzzle
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

pytestmark = pytest.mark.slow

ENGINES = ("networkx", "native")
GALLERY = ROOT / "puzzles/games"
# The game is data, so one build serves them all.
ANY_GRAPH = """
needs: {targets: list, sides: list, ends: list, idle: list, bound: int}
state: {at: 0}
moves:
  go: {for: 'n, to in enumerate(targets[at])', then: {at: to}, label: n}
game:
  players: ['A', 'B']
  won: ends[at] == 'win'
  lost: ends[at] == 'loss'
  drawn: ends[at] == 'draw'
%s
queries:
  q: {find: outcome, within: bound if bound >= 0 else null}
"""
BY_TURN = "  turn: ('AB'[sides[at]])\n  winner: ends[at] if ends[at] in ['A', 'B'] else null\n  stuck: idle[at]"
TAKE_AWAY = """
needs: {size: int}
state: {left: size}
moves:
  take: {for: 'n in [1, 2, 3]', if: n <= left, then: {left: left - n}, label: n}
game: {stuck: win}
queries:
  q: {find: outcome}
"""


def random_game(seed, alternates):
    rng = random.Random(seed)
    size = rng.choice([2, 5, 12, 30, 30, 100, 100, 1500])
    reach, back = rng.choice([3, 8, size]), rng.choice([0, 0, 0.02, 0.4])
    width, ending = rng.choice([2, 3, 5]), rng.choice([0, 0.03, 0.2])

    def targets(at):
        steps = [rng.randint(-reach, 0) if rng.random() < back else rng.randint(1, reach) for _ in range(width)]
        return [at + step for step in steps[: rng.randint(rng.random() > ending, width)] if 0 <= at + step < size]

    words = ["win", "loss", "draw", *["A", "B"] * (not alternates)]
    return {
        "targets": [targets(at) or [1] * (at == 0) for at in range(size)],
        "sides": rng.choices([0, 1], k=size),
        "ends": [rng.choice(words) if rng.random() < ending else "none" for _ in range(size)],
        "idle": ["loss"] * size if alternates else rng.choices(words[:3], [3, 3, 1], k=size),
        "bound": rng.choice([-1, -1, -1, 0, 1, 2, 3, 6, 25, 10**6, 10**12]),
    }


def minimax(data, alternates):
    """The whole answer, by the definition: who wins within 0 moves, then within 1, and so on."""
    bound = data["bound"] if data["bound"] >= 0 else None
    start = 0, 0 if alternates else data["sides"][0]

    def after(at, side):
        moves = data["targets"][at] if data["ends"][at] == "none" else []
        return [(to, 1 - side if alternates else data["sides"][to]) for to in moves]

    moves, waiting, wins = {}, [start], {}  # a win is the winner, and the number of moves
    for position in waiting:
        if position not in moves:
            moves[position] = after(*position)
            waiting += moves[position]
    for at, side in (position for position, options in moves.items() if not options):
        word = data["idle"][at] if data["ends"][at] == "none" else data["ends"][at]
        if word != "draw":
            wins[at, side] = {"win": side, "loss": 1 - side, "A": 0, "B": 1}[word], 0
    left = [position for position in moves if moves[position]]
    for length in count(1):
        found = {}
        for position in left:
            winners, side = {wins.get(each, [None])[0] for each in moves[position]}, position[1]
            if side in winners or winners == {1 - side}:
                found[position] = side if side in winners else 1 - side, length
        if not found:
            break
        wins |= found
        left = [position for position in left if position not in found]

    def merit(position, side, most):
        winner, length = wins.get(position, (None, 0))
        if winner is None or (most is not None and length > most):
            return 0, 0
        return (1, -length) if winner == side else (-1, length)

    def merits(position, most):
        return [merit(each, position[1], None if most is None else most - 1) for each in moves[position]]

    sign, length = merit(start, start[1], bound)
    first, line, labels = merits(start, bound), [start], []
    while (sign or bound is None) and (options := merits(line[-1], None)):
        if line[-1][0] in [at for at, _ in line[:-1]]:
            break
        labels.append(options.index(max(options)))
        line.append(moves[line[-1]][labels[-1]])
    return {
        "result": {1: "win", -1: "loss", 0: "draw" if bound is None else "undecided"}[sign],
        "winner": "AB"[wins[start][0]] if sign else None,
        "length": abs(length) if sign else None,
        "best_moves": tuple(str(n) for n, each in enumerate(first) if each == max(first)),
        "winning_moves": tuple(str(n) for n, each in enumerate(first) if each[0] == 1),
        "moves": tuple(map(str, labels)),
        "states": [at for at, _ in line],
        "final": line[-1][0],
    }


def asked(game, engine, query="q"):
    """All the fields, from the engine named and no other."""
    with ResourceLimits() as watch:
        found = game.ask(query, engine=engine)._items(full=True)
    assert {(run.engine, run.obstacle) for run in watch.runs} == {(engine.replace("networkx", "python"), None)}
    return found


@pytest.mark.parametrize("alternates", [True, False])
def test_random_games_agree_with_minimax(alternates):
    rules, results = solver.loads(ANY_GRAPH % ("" if alternates else BY_TURN)), set()
    for seed in range(int(os.environ.get("GAMES", "80"))):
        wanted = minimax(data := random_game(seed, alternates), alternates)
        results.add(wanted["result"])
        for engine in ENGINES:
            found = asked(rules.given(**data), engine)
            found |= {"states": [each.at for each in found["states"]], "final": found["final"].at}
            assert found == wanted, (seed, engine)
    assert results == {"win", "loss", "draw", "undecided"}


@pytest.mark.parametrize(("engine", "size"), [("networkx", 2000), ("native", 100_000)])
def test_a_game_too_long_for_recursion(engine, size):
    """Whoever takes the last counter loses, so the winner leaves one more than a multiple of four."""
    found = asked(puzzle(TAKE_AWAY).given(size=size), engine)
    assert (found["winner"], found["length"], found["best_moves"]) == ("first", size // 2, ("3",))
    assert (len(found["moves"]), found["final"].left) == (size // 2, 0)


def test_nim_follows_boutons_rule():
    nim = solver.load(GALLERY / "nim.yaml")
    for piles in product(range(4), range(1, 5), [2, 6]):
        total = reduce(xor, piles)
        winning = [f"{n - (n ^ total)} from {name}" for name, n in zip("ABC", piles, strict=True) if n ^ total < n]
        found = nim.given(sizes=piles).ask("play", engine="networkx")
        assert (found.result, list(found.winning_moves)) == ("win" if total else "loss", winning)


@pytest.mark.parametrize(("name", "query"), [("dots-and-boxes", "play"), ("mate-in-two", "in_two")])
def test_engines_agree_on_board_games(name, query):
    game = solver.load(GALLERY / f"{name}.yaml")
    assert asked(game, "native", query) == asked(game, "networkx", query)


def test_an_endless_game_is_listed_only_as_far_as_its_win():
    chase = puzzle("""
        state: {gap: 61, hunting: true}
        moves:
          go:
            for: n in ([2, 0, -2] if hunting else [-1, 0, 1])
            then: {gap: gap + n, hunting: not hunting}
        game: {players: [true, false], turn: hunting, winner: true if gap <= 0 else null}
        queries: {q: {find: outcome}}
    """)
    found = chase.ask("q", engine="networkx", time_limit=60)
    assert (found.winner, found.length) == (True, 119)  # each round gains 1, and the last leap 2


def test_only_the_fields_that_the_file_reads_are_found_at_once():
    game = puzzle(TAKE_AWAY + "  who: {value: q.winner}\n").given(size=400)
    with ResourceLimits() as watch:
        assert game.ask("who", engine="networkx") == "first"
        assert game.ask("q", engine="networkx").length == 200
    quick, whole = (run.visited for run in watch.runs)
    assert quick < whole


def test_a_field_that_is_found_later_keeps_the_time_limit():
    game = puzzle("""
        state: {n: 0}
        moves: {stop: {if: n == 0, then: {n: -1}}, go_on: {if: n >= 0, then: {n: n + 1}}}
        game: {}
        queries: {q: {find: outcome}}
    """)
    found = game.ask("q", engine="networkx", time_limit=0.3)
    assert (found.length, found.best_moves) == (1, ("stop",))
    with pytest.raises(solver.LimitReached):
        _ = found.winning_moves


@pytest.mark.parametrize("engine", ENGINES)
def test_a_judge(cli, engine):
    """One row is too small to win on; X has three in a column; X makes a three that is open at both ends."""
    four = "3\n4 1\n....\n4 4\n....\nX...\nXO..\nXOO.\n5 2\n.OO..\n.XX..\n"
    rules = ROOT / "benchmarks/problems/connect-four.yaml"
    done = cli("judge", rules, "--engine", engine, "-v", stdin=four)
    assert done.stdout == "DRAW\nX 1\nX 3\n"
    assert "not native" not in done.stderr


def test_json_and_pictures_have_the_line(cli, tmp_path):
    answers = json.loads(cli("solve", GALLERY / "nim.yaml", "play", "--json").stdout)["answers"]
    assert list(answers["play"]) == ["result", "winner", "length", "best_moves", "moves", "states", "final"]
    assert answers["play"]["final"] == {"piles": [0, 0, 0]}
    assert cli("show", GALLERY / "mate-in-two.yaml", "-o", page := tmp_path / "mate.html").returncode == 0
    assert "White wins in 3 moves" in page.read_text() and "Move 1 of 3: a1-a6" in page.read_text()


def test_a_finished_game_has_no_moves_for_other_queries():
    moves = "['a1', 'b1', 'a2', 'b2', 'a3', 'b3']"
    game = solver.loads(f"rules: {GALLERY}/noughts-and-crosses.yaml\nqueries: {{q: {{find: replay, moves: {moves}}}}}")
    for engine in ENGINES:
        found = game.ask("q", engine=engine)
        assert (found.legal, len(found.moves)) == (False, 5)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("game:", "`game` must be a map"),
        ("game: {turn: left % 2}", "`turn` needs `players`"),
        ("game: {winner: null}", "`winner` needs `turn`"),
        ("game: {lose: left == 0}", "did you mean `lost`?"),
        ("game: {lost: }", "`lost` is empty"),
        ("game: {stuck: lose}", "`lose`"),
        ("game: {stuck: left}", "`stuck` must be 'win', 'loss' or 'draw', not "),
        ("game: {players: [1, 1]}", "`players` must be a list of two different values, not (1, 1)"),
        ("game: {players: [left, 1]}", "the state variable `left` has no value here"),
        ("game: {players: [0, 1], turn: left}", "`turn` must be one of the `players`, not 5"),
        ("game: {players: [0, 1], turn: 0, winner: ('me')}", "one of the `players`, or null, not 'me'"),
        ("game: null", "an `outcome` query needs a `game`"),
        ("moves: {take: {then: {left: 0}, cost: 2}}", "cannot have costs"),
        ("state: {left: {starts: [1, 2]}}", "a game has one start, and there are 2"),
        ("queries: {q: {find: outcome, within: -1}}", "`within`"),
    ],
)
def test_mistakes_are_named_and_placed(write, game, message):
    write(TAKE_AWAY, "rules.yaml")
    path = write(f"rules: rules.yaml\ngiven: {{size: 5}}\n{game}\n")
    error = error_of(lambda: solver.load(path).ask("q", engine="networkx"))
    assert message in str(error)
    assert ".yaml:" in str(error)


def test_a_mistake_deep_in_a_compiled_search_names_its_state():
    game = puzzle(TAKE_AWAY.replace("{stuck: win}", "{lost: 1 // (left - 7) == 2}")).given(size=10**5)
    with ResourceLimits(time_limit=60) as watch:
        assert "in the state left = 7" in str(error_of(game.ask, "q", engine="native"))
    assert watch.runs[-1].engine == "native"
