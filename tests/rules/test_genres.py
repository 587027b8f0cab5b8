"""The pencil genres: their counts against brute force on small random puzzles, their checks, and `.non` files."""

import random
import warnings
from collections import Counter
from contextlib import suppress
from itertools import combinations, groupby, pairwise, permutations, product

import networkx
import pytest

import solver
from solver.formats import non
from tests.formats.test_formats_fuzz import damaged
from tests.support.in_process import quick_cli  # noqa: F401

STEPS = (1, 0), (0, 1), (-1, 0), (0, -1)


def cells(width, height):
    return [(x, y) for y in range(height) for x in range(width)]


def subsets(items):
    return [set(each) for size in range(len(items) + 1) for each in combinations(items, size)]


def beside(x, y):
    return [(x + dx, y + dy) for dx, dy in STEPS]


def pieces(chosen):
    return list(networkx.connected_components(networkx.grid_2d_graph(4, 4).subgraph(chosen)))


def rows_of(signs, width, height, gap=""):
    return [gap.join(str(signs.get((x, y), ".")) for x in range(width)) for y in range(height)]


def some(chance, clues, share):
    return {key: clue for key, clue in clues.items() if chance.random() < share}


# Each gives a random puzzle's data, and the number of its solutions.


def nonogram(chance):
    def clues(ink):
        lines = [[(x, y) in ink for x in range(3)] for y in range(3)]
        return [[len(list(run)) for on, run in groupby(line) if on] for line in [*lines, *zip(*lines, strict=True)]]

    every = [clues(ink) for ink in subsets(cells(3, 3))]
    wanted = chance.choice(every[:130])
    return {"rows": wanted[:3], "columns": wanted[3:]}, every.count(wanted)


def slitherlink(chance):
    def numbers(loop):
        edges = {frozenset(pair) for pair in pairwise([*loop, loop[0]])}
        corners = {(x, y): [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)] for x, y in cells(3, 2)}
        return {cell: sum(frozenset(side) in edges for side in pairwise(each)) for cell, each in corners.items()}

    every = [numbers(loop) for loop in networkx.simple_cycles(networkx.grid_2d_graph(4, 3))]
    clues = some(chance, chance.choice(every), 0.4)
    return {"grid": rows_of(clues, 3, 2)}, sum(clues.items() <= each.items() for each in every)


def nurikabe(chance):
    def fits(land):
        sea = set(cells(3, 3)) - land
        has_pool = any({(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)} <= sea for x, y in sea)
        is_numbered = all([clues[c] for c in island if c in clues] == [len(island)] for island in pieces(land))
        return is_numbered and not has_pool and len(pieces(sea)) < 2

    clues = {cell: chance.randint(1, 4) for cell in chance.sample(cells(3, 3), chance.randint(1, 2))}
    return {"grid": rows_of(clues, 3, 3, " ")}, sum(
        clues.keys() <= land and fits(land) for land in subsets(cells(3, 3))
    )


def masyu(chance):
    def pearls(loop):
        around = zip(loop[-1:] + loop, loop[1:] + loop[:1], strict=False)
        turns = [a[0] != b[0] and a[1] != b[1] for a, b in around]
        near = [before or after for before, after in zip(turns[-1:] + turns, turns[1:] + turns[:1], strict=False)]
        return {cell: "WB"[turn] for cell, turn, other in zip(loop, turns, near, strict=True) if turn != other}

    every = [pearls(loop) for loop in networkx.simple_cycles(networkx.grid_2d_graph(4, 4))]
    clues = some(chance, chance.choice(every), 0.4) | some(chance, {(1, 2): "B", (0, 0): "W"}, 0.15)
    return {"grid": rows_of(clues, 4, 4)}, sum(clues.items() <= each.items() for each in every)


def hashi(chance):
    def water(a, b):
        return set(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1))) - {a, b}

    islands = sorted(
        chance.choice([[(0, 0), (2, 0), (0, 2), (2, 2)], [(1, 0), (0, 1), (2, 1), (1, 2), (0, 0), (2, 2)]])
    )
    pairs = [(a, b) for a, b in combinations(islands, 2) if a[0] == b[0] or a[1] == b[1]]
    plans = [
        [p for p, n in zip(pairs, ns, strict=True) for _ in range(n)] for ns in product(range(3), repeat=len(pairs))
    ]
    clues = Counter(end for pair in chance.choice(plans) for end in pair)
    count = sum(
        networkx.is_connected(networkx.Graph(plan))
        and not any(water(*p) & water(*q) for p, q in combinations({*plan}, 2))
        for plan in plans
        if Counter(end for pair in plan for end in pair) == clues and len(clues) == len(islands)
    )
    return ({"grid": rows_of(clues, 3, 3)}, count) if len(clues) == len(islands) else hashi(chance)


def skyscrapers(chance):
    def printed(rows):
        frame = {(x + 1, y + 1): rows[y][x] for x, y in cells(3, 3)}
        for n in (1, 2, 3):
            for start, (dx, dy) in zip([(0, n), (n, 0), (4, n), (n, 4)], STEPS, strict=True):
                line = [frame[start[0] + k * dx, start[1] + k * dy] for k in (1, 2, 3)]
                frame[start] = sum(height == max(line[: k + 1]) for k, height in enumerate(line))
        return frame

    squares = product(permutations((1, 2, 3)), repeat=3)
    every = [printed(rows) for rows in squares if all(len(set(column)) == 3 for column in zip(*rows, strict=True))]
    clues = some(chance, chance.choice(every), 0.1) | some(chance, chance.choice(every), 0.05)
    return {"grid": rows_of(clues, 5, 5, " ")}, sum(clues.items() <= each.items() for each in every)


def tents(chance):
    trees = chance.sample(cells(4, 3), 3)
    spots = ([c for c in beside(*tree) if c in cells(4, 3) and c not in trees] for tree in trees)
    apart = (
        p for p in product(*spots) if all(abs(a[0] - b[0]) > 1 or abs(a[1] - b[1]) > 1 for a, b in combinations(p, 2))
    )
    rows = [chance.choice([".", ".", 1]) for _ in range(3)]
    count = sum(
        all(n in (".", sum(c[1] == y for c in camp)) for y, n in enumerate(rows)) for camp in {*map(frozenset, apart)}
    )
    return {"grid": rows_of(dict.fromkeys(trees, "T"), 4, 3), "rows": rows, "columns": ["."] * 4}, count


def hidato(chance):
    hole, *others = chance.sample(cells(4, 2), 8)
    clues = dict(zip(others[:2], chance.sample(range(1, 8), 2), strict=True))
    paths = (path for path in permutations(others) if all(path[n - 1] == cell for cell, n in clues.items()))
    count = sum(all(abs(a[0] - b[0]) < 2 for a, b in pairwise(path)) for path in paths)
    return {"grid": rows_of(clues | {hole: "#"}, 4, 2, " ")}, count


@pytest.mark.parametrize("genre", [nonogram, slitherlink, nurikabe, masyu, hashi, skyscrapers, tents, hidato])
@pytest.mark.slow
def test_counts_agree_with_brute_force(genre):
    chance, counts = random.Random(1), set()
    query = "{find: solutions" + ", distinct: tent" * (genre is tents) + "}"
    rules = solver.loads(f"rules: {genre.__name__}\nqueries: {{every: {query}}}")
    for _ in range(12):
        data, count = genre(chance)
        assert rules.given(**data).ask("every").count == count, data
        counts.add(count)
    assert len(counts) > 1


def test_two_pairings_of_the_same_tents_are_one_solution():
    ring = solver.load("tents").given(grid=[".T.", "T.T", ".T."], rows=[2, 0, 2], columns=[2, 0, 2])
    assert ring.ask("check").unique


@pytest.mark.parametrize(
    ("rulebook", "data", "words"),
    [
        ("slitherlink", {"grid": "3x\n.."}, "'x', in row 1 and column 2"),
        ("slitherlink", {"grid": "3 2\n..."}, "ragged"),
        ("masyu", {"grid": "W.\n.o"}, "'o', in row 2"),
        ("hashi", {"grid": "1.9"}, "'9', in row 1"),
        ("nurikabe", {"grid": "10.\n..."}, "put spaces between"),
        ("hidato", {"grid": "1 .\n. 5"}, "from 1 to 4"),
        ("hidato", {"grid": "1 .\n. 1"}, "given twice"),
        ("skyscrapers", {"grid": "1..\n...\n..."}, "each corner"),
        ("skyscrapers", {"grid": ".2.\n...\n..."}, "from 1 to 1"),
        ("skyscrapers", {"grid": "...\n..."}, "not 3 by 2"),
        ("tents", {"grid": "T.", "rows": [1], "columns": [1]}, "need 1 and 2 numbers"),
        ("tents", {"grid": "T.", "rows": [-1], "columns": [0, 1]}, "a number of tents"),
        ("nonogram", {"rows": [1]}, "`columns` are needed"),
        ("nonogram", {"rows": [[-1]], "columns": [1]}, "-1, in row 1"),
    ],
)
def test_unsound_data_is_refused(rulebook, data, words):
    with pytest.raises(solver.PuzzleError, match=words):
        solver.load(rulebook).given(**data).ask("check")


NON = (
    'title "Cup &amp; lid"\nwidth 3\nheight 4\n\nrows\n3\n0\n1,1\n3\n\ncolumns\n1,2\n1,1\n1,2\n\ngoal "111000101111"\n'
)
CUP = ("###", "...", "#.#", "###")


@pytest.mark.parametrize(
    ("rows", "columns"),
    [([[3], [], [1, 1], [3]], [[1, 2], [1, 1], [1, 2]]), ([3, 0, "1 1", 3], "\n1,2\n1, 1\n1\t2\n"), (NON, None)],
)
def test_clues_may_be_lists_or_text(rows, columns):
    data = {"rows": rows} | ({"columns": columns} if columns else {})
    assert solver.load("nonogram").given(**data).ask("solved") == CUP


@pytest.mark.parametrize(
    "text",
    [
        NON,
        NON.replace("\n0\n", "\n\n"),
        NON.replace("\n", "\n\n"),
        NON.replace("\n", " \r\n").replace(",", " "),
        NON.replace("width 3\nheight 4\n", "by 'x'\n").replace("rows", "rows 4").replace("columns", "Columns 3"),
    ],
)
def test_a_non_file(text, write):
    [puzzle] = solver.load("nonogram").read(write(text, "cup.non"))
    assert (puzzle.title, puzzle.ask("solved")) == ("Cup & lid", CUP)


def test_blank_clues_at_either_end_are_counted_against_the_size():
    [found] = non.read(["width 2", "height 3", "rows", "", "1", "", "", "columns", "1", ""], "")
    assert (found.rows, found.implies) == (["0", "1", "0"], {"columns": ("1\n0\n",)})


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("1,1\n3", "1a,1b\n3", ":8:1: this clue has a colour"),
        ("1,1\n3", "1.5\n3", ":8:2: a clue is the lengths"),
        ("height 4", "height 5", ":5:1: `height` is 5, but `rows` has 4 clues"),
        ("height 4", "height four", ":3:1: `height` takes a whole number"),
        ("columns\n", "colums\n", ":12:1: this clue is under neither"),
        ("goal", "width 3\ngoal", ":16:1: `width` is given twice"),
    ],
)
def test_a_faulty_non_file(cli, write, old, new, words):
    result = cli("solve", "nonogram", write(NON.replace(old, new), "cup.non"))
    assert (result.returncode, words in result.stderr) == (2, True), result.stderr


def test_a_goal_that_does_not_fit_fails(cli, write):
    result = cli("test", "nonogram", write(NON.replace('"111000', '"110000'), "cup.non"))
    assert (result.returncode, "`goal` does not fit" in result.stdout) == (1, True)


def test_a_pack_is_imported_with_both_sets_of_clues(cli, write, tmp_path):
    pack = write(f"{NON}====\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n", "two.nonpack")
    assert cli("import", "nonogram", pack, "-o", tmp_path / "out").returncode == 0
    assert [solver.load(path).ask("solved") for path in sorted((tmp_path / "out").iterdir())] == [CUP, ("#",)]


def test_damaged_non_files_raise_only_our_errors(write):
    chance, rules, answered = random.Random(2), solver.load("nonogram"), 0
    for _ in range(100):
        with suppress(solver.PuzzleError), warnings.catch_warnings(action="ignore"):
            answered += len([each.ask("check") for each in rules.read(write(damaged(chance, NON), "cup.non"))])
    assert 0 < answered < 100
