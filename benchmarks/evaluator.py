"""The Python evaluator beside the same code in plain CPython, in CPU time.

    python benchmarks/evaluator.py [NAME...]

An expression is run as the same text on both sides. A move generator is set beside one written by hand, on tuples
and dicts, and both list the successors of the same states. Every pair of results is checked to be equal.
"""

import json
import random
import sys
from collections.abc import Callable, Iterator
from itertools import combinations, permutations
from statistics import geometric_mean
from time import process_time
from typing import Any

import solver
from solver.base.limits import ResourceLimits
from solver.core.evaluator.evaluator import Evaluator
from solver.engines.graphs.states import StateSpace
from solver.language.scope import Scope
from solver.values.base import frozen

rng = random.Random(1)
DATA = {
    "n": 40,
    "numbers": [rng.randrange(1000) for _ in range(200)],
    "tiles": rng.sample(range(16), 16),
    "few": range(5),
    "grid": [[rng.randrange(10) for _ in range(12)] for _ in range(12)],
    "points": [(rng.randrange(30), rng.randrange(30)) for _ in range(40)],
    "words": ["".join(rng.choices("abcdefgh", k=rng.randint(3, 8))) for _ in range(80)],
    "prices": {letter: rng.randrange(50) for letter in "abcdefgh"},
}
FUNCTIONS = {
    "apart(a, b)": "abs(a[0] - b[0]) + abs(a[1] - b[1])",
    "collatz(k)": "k // 2 if k % 2 == 0 else 3 * k + 1",
}
EXPRESSIONS = {
    "arithmetic": "sum(i * i % 7 + i // 3 for i in range(n * 10))",
    "arithmetic on data": "[(x * x + 3 * x) % n for x in numbers if x % 3]",
    "primes": "[p for p in range(2, n * 5) if all(p % d for d in range(2, p))]",
    "estimate": "sum(abs(i // 4 - t // 4) + abs(i % 4 - t % 4) for i, t in enumerate(tiles) if t)",
    "nested lists": "[[grid[y][x] + grid[x][y] for x in range(12)] for y in range(12)]",
    "transpose": "[list(column) for column in zip(*grid)]",
    "pairs": "[(x + dx, y + dy) for x, y in points for dx, dy in [(0, 1), (1, 0)] if 0 <= x + dx < n]",
    "slices": "[tiles[:i] + tiles[i:j][::-1] + tiles[j:] for i, j in combinations(range(8), 2)]",
    "sets": "len({x % n for x in numbers} & {x // n for x in numbers} | {t for t in tiles if t > 3})",
    "set of pairs": "sum((y, x) in seen for seen in [set(points)] for x, y in seen)",
    "dicts": "{w: sum(prices[c] for c in w) for w in words}",
    "dict items": "[k for k, v in {x: x % n for x in numbers}.items() if prices.get('a', 0) < v]",
    "text": "[w[1:] + w[0].upper() for w in words if not w.startswith('a') and 'b' in w]",
    "joined text": "' '.join(f'{i}:{w}' for i, w in enumerate(words)).replace('a', 'b').split()",
    "functions": "sum(collatz(collatz(x)) for x in numbers) + max(apart(p, points[0]) for p in points)",
    "keys": "[min(points, key=lambda p: apart(p, (n, 3))), sorted(words, key=lambda w: (len(w), w))]",
    "min and max": "sum(max(a, b) - min(a, b) for a, b in zip(numbers, numbers[1:]))",
    "queens": "sum(all(abs(p[i] - p[j]) != j - i for j in range(5) for i in range(j)) for p in permutations(few))",
}
MAP = ["".join(rng.choices(".#", (5, 1), k=30)) for _ in range(30)]
MAP[15] = "." * 30
WALLS = {(x, y): value for y, row in enumerate(MAP) for x, value in enumerate(row)}
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
SIZE = (7, 11, 17)


def jugs(water):
    for a, b in permutations(range(3), 2):
        amount = min(water[a], SIZE[b] - water[b])
        if amount > 0:
            after = list(water)
            after[a] = water[a] - amount
            after[b] = water[b] + amount
            yield (tuple(after),), 1, ("pour", a, b)


def sliding(tiles, gap):
    for step in (-3, -1, 1, 3):
        to = gap + step
        if 0 <= to < 9 and (to // 3 == gap // 3 or to % 3 == gap % 3):
            after = list(tiles)
            after[gap] = tiles[to]
            after[to] = 0
            yield (tuple(after), to), 1, ("slide", step)


def counters(x, y):
    yield ((x * 3 + y) % 1009, y), 1, ("a",)
    yield (x, (y * 5 + x) % 1009), x % 3, ("b",)


def lights(lit):
    for i in range(10):
        yield (lit ^ frozenset({i, (i + 1) % 10, (i + 3) % 10}),), 1, ("press", i)


def letters(word):
    for i in range(len(word) - 1):
        if word[i] != word[i + 1]:
            yield (word[:i] + word[i + 1] + word[i] + word[i + 2 :],), 1, ("swap", i)


def stock(held):
    for name in held:
        if held[name] < 9:
            yield ({**held, name: held[name] + 1},), 1, ("buy", name)


def towers(pegs):
    for a, b in permutations(range(3), 2):
        if pegs[a] and (not pegs[b] or pegs[a][-1] < pegs[b][-1]):
            after = list(pegs)
            after[a] = pegs[a][:-1]
            after[b] = (*pegs[b], pegs[a][-1])
            yield (tuple(after),), 1, ("move", a, b)


def walk(at):
    for dx, dy in STEPS:
        to = (at[0] + dx, at[1] + dy)
        if WALLS.get(to, "#") != "#":
            yield (to,), 1, ("step", dx, dy)


def move(clauses: str, condition: str | None, then: dict[str, str], **let: str) -> dict[str, Any]:
    parts = {"for": clauses, "let": let, "if": condition, "then": then}
    return {key: part for key, part in parts.items() if part}


# The start, the moves, and the same moves by hand.
MOVES = {
    "jugs": (
        {"water": "([0, 0, 17])"},
        [
            move(
                "a, b in permutations(range(3), 2)",
                "amount > 0",
                {"water[a]": "water[a] - amount", "water[b]": "water[b] + amount"},
                amount="min(water[a], size[b] - water[b])",
            )
        ],
        jugs,
    ),
    "sliding tiles": (
        {"tiles": "range(9)", "gap": 0},
        [
            move(
                "step in [-3, -1, 1, 3]",
                "0 <= to < 9 and (to // 3 == gap // 3 or to % 3 == gap % 3)",
                {"tiles[gap]": "tiles[to]", "tiles[to]": "(0)", "gap": "(to)"},
                to="gap + step",
            )
        ],
        sliding,
    ),
    "two counters": (
        {"x": 1, "y": 1},
        [{"then": {"x": "(x * 3 + y) % 1009"}}, {"then": {"y": "(y * 5 + x) % 1009"}, "cost": "x % 3"}],
        counters,
    ),
    "set as state": (
        {"lit": "set()"},
        [move("i in range(10)", None, {"lit": "lit ^ {i, (i + 1) % 10, (i + 3) % 10}"})],
        lights,
    ),
    "text as state": (
        {"word": "('abcdefg')"},
        [
            move(
                "i in range(len(word) - 1)",
                "word[i] != word[i + 1]",
                {"word": "word[:i] + word[i + 1] + word[i] + word[i + 2 :]"},
            )
        ],
        letters,
    ),
    "dict as state": (
        {"held": "dict.fromkeys('abcd', 0)"},
        [move("name in held", "held[name] < 9", {"held[name]": "held[name] + 1"})],
        stock,
    ),
    "lists of lists": (
        {"pegs": "([reversed(range(6)), [], []])"},
        [
            move(
                "a, b in permutations(range(3), 2)",
                "pegs[a] and (not pegs[b] or pegs[a][-1] < pegs[b][-1])",
                {"pegs[a]": "pegs[a][:-1]", "pegs[b]": "pegs[b] + [pegs[a][-1]]"},
            )
        ],
        towers,
    ),
    "board walk": (
        {"at": "board.cell(15, 15)"},
        [move("d in board.directions", "board[to] != '#'", {"at": "(to)"}, to="at + d")],
        walk,
    ),
}
Pair = tuple[Callable[[], Any], Callable[[], Any]]


def scope_of(**sections: Any) -> Scope:
    return solver.loads(json.dumps(sections, indent=1))._instance.scope


def expression_scope(text: str) -> Scope:
    """The data are parameters, so that no part of the work can be kept from one run for the next."""
    return scope_of(let={**FUNCTIONS, f"run({', '.join(DATA)})": f"({text})"})


def move_scope(state: dict[str, Any], moves: list[Any]) -> Scope:
    let = {"size": f"{SIZE}", "board": f"square({MAP})"}
    return scope_of(let=let, state=state, moves={f"m{i}": each for i, each in enumerate(moves)})


def expression_pair(text: str) -> Pair:
    names: dict[str, Any] = {"combinations": combinations, "permutations": permutations}
    for head, body in {**FUNCTIONS, f"run({', '.join(DATA)})": text}.items():
        exec(f"def {head}: return {body}", names)
    ours, theirs, data = expression_scope(text)["run"], names["run"], [*map(frozen, DATA.values())]
    plain = [dict(each) if isinstance(each, dict) else each for each in data]
    assert ours(*data) == frozen(theirs(*plain)), text
    return lambda: ours(*data), lambda: theirs(*plain)


def move_pair(state: dict[str, Any], moves: list[Any], by_hand: Callable[..., Iterator[Any]]) -> Pair:
    space = StateSpace(move_scope(state, moves))
    states = list(space.starts)
    for each in states:
        if len(states) < 300:
            states += dict.fromkeys(after for after, _, _ in space.successors(each) if after not in states)
    framed = [(space.scope, space.frame(each), *each) for each in states]
    plain = [[tuple(v) if isinstance(v, tuple) else dict(v) if isinstance(v, dict) else v for v in s] for s in states]

    def run(generator: Callable[..., Iterator[Any]], arguments: list[Any]) -> list[Any]:
        return [list(generator(*each)) for each in arguments]

    ours, theirs = run(space._moves, framed), run(by_hand, plain)
    assert [[step[:2] for step in steps] for steps in ours] == [[step[:2] for step in steps] for steps in theirs]
    return lambda: run(space._moves, framed), lambda: run(by_hand, plain)


def seconds(*runs: Callable[[], Any]) -> list[float]:
    """The least CPU time of each, from rounds that take turns so that a busy machine treats them alike."""
    best = [float("inf")] * len(runs)
    for _ in range(7):
        for at, run in enumerate(runs):
            began, count = process_time(), 0
            while (spent := process_time() - began) < 0.015:
                run(), run(), run()
                count += 3
            best[at] = min(best[at], spent / count)
    return best


def building() -> float:
    """The time to turn every rule above from its core tree into a Python function."""
    lets = [expression_scope(text).rulebook for text in EXPRESSIONS.values()]
    graphs = [move_scope(state, moves).rulebook for state, moves, _ in MOVES.values()]

    def build() -> None:
        for book in lets:
            Evaluator(book.varying, book.parameters).expression(book.lets["run"].core, ())
        for book in graphs:
            Evaluator(book.varying, book.parameters).successors(book.rules, [*book.state], [*book.moves])

    return seconds(build)[0] / (len(lets) + len(graphs))


def main(wanted: list[str]) -> None:
    ratios = []
    print(f"{'':20}{'evaluator':>12}{'CPython':>12}{'ratio':>8}")
    for name in wanted or [*EXPRESSIONS, *MOVES]:
        with ResourceLimits(time_limit=600):
            ours, theirs = seconds(*(move_pair(*MOVES[name]) if name in MOVES else expression_pair(EXPRESSIONS[name])))
        ratios.append(ours / theirs)
        print(f"{name:20}{ours * 1e6:9.1f} µs{theirs * 1e6:9.1f} µs{ratios[-1]:7.1f}x")
    print(f"{'geometric mean':44}{geometric_mean(ratios):7.1f}x")
    print(f"building a function takes {building() * 1e3:.2f} ms on average")


if __name__ == "__main__":
    main(sys.argv[1:])
