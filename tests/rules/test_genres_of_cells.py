"""Genres of shading, rooms and numbers: their counts against brute force on small random puzzles, and their checks."""

import random
from functools import cache
from itertools import combinations, pairwise, permutations, product

import networkx
import pytest

import solver
from tests.rules.test_genres import STEPS, beside, cells, pieces, rows_of, some, subsets

SQUARE, OBLONG = cells(3, 3), cells(4, 3)
RING = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)


def ray(cell, step, within):
    after = cell[0] + step[0], cell[1] + step[1]
    return [after, *ray(after, step, within)] if after in within else []


def sight(cell, within):
    return [each for step in STEPS for each in ray(cell, step, within)]


def touch(chosen):
    return any(near in chosen for cell in chosen for near in beside(*cell))


def has_block(chosen):
    return any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= chosen for x, y in chosen)


def random_rooms(chance, board, count):
    room = {cell: number for number, cell in enumerate(chance.sample(board, count))}
    while len(room) < len(board):
        cell = chance.choice(sorted(room))
        if (near := chance.choice(beside(*cell))) in board:
            room.setdefault(near, room[cell])
    return room, [{cell for cell in board if room[cell] == number} for number in range(count)]


@cache
def scattered():
    """The shadings of the oblong in which no two cells touch, and the rest is in one piece."""
    return [dark for dark in subsets(OBLONG) if not touch(dark) and len(pieces(set(OBLONG) - dark)) == 1]


def loops(board):
    return networkx.simple_cycles(networkx.grid_2d_graph(4, 4).subgraph(board))


def clued(chance, every, share):
    """Some of the clues of one of the solutions, and how many solutions have them."""
    clues = some(chance, chance.choice(every), share) if every else {}
    return clues, sum(clues.items() <= each.items() for each in every)


# Each gives a random puzzle's data, and the number of its solutions.


def akari(chance):
    black = chance.sample(SQUARE, 2)
    white = set(SQUARE) - set(black)
    lit = (lamps for lamps in subsets(white) if all((c in lamps) == lamps.isdisjoint(sight(c, white)) for c in white))
    clues, count = clued(chance, [{c: len(lamps & set(beside(*c))) for c in black} for lamps in lit], 0.5)
    return {"grid": rows_of(dict.fromkeys(black, "#") | clues, 3, 3)}, count


def hitori(chance):
    number = {cell: chance.randint(1, 4) for cell in OBLONG}
    twins = [{a, b} for a in OBLONG for b in sight(a, OBLONG) if number[a] == number[b]]
    return {"grid": rows_of(number, 4, 3)}, sum(all(pair & dark for pair in twins) for dark in scattered())


def kakuro(chance):
    def sums(a, b, c, d):
        return {(1, 0): f"{a + c}\\", (2, 0): f"{b + d}\\", (0, 1): f"\\{a + b}", (0, 2): f"\\{c + d}", (2, 2): d}

    fills = [(a, b, c, d) for a, b, c, d in product(range(1, 10), repeat=4) if a != b != d != c != a]
    clues, count = clued(chance, [sums(*fill) for fill in fills], 0.8)
    unknown = {(0, 0): "#", (1, 0): "?\\", (2, 0): "#", (0, 1): "\\?", (0, 2): "#"}
    return {"grid": rows_of(unknown | clues, 3, 3, " ")}, count


def star_battle(chance):
    room, _ = random_rooms(chance, cells(5, 5), 5)
    apart = (xs for xs in permutations(range(5)) if all(abs(a - b) > 1 for a, b in pairwise(xs)))
    return {"rooms": rows_of(room, 5, 5)}, sum(len({room[x, y] for y, x in enumerate(xs)}) == 5 for xs in apart)


def heyawake(chance):
    def is_short(white):
        runs = ([cell, *ray(cell, step, white)] for cell in white for step in STEPS)
        return all(sum(room[a] != room[b] for a, b in pairwise(run)) < 2 for run in runs)

    room, rooms = random_rooms(chance, OBLONG, 4)
    every = [{max(r): len(r & dark) for r in rooms} for dark in scattered() if is_short(set(OBLONG) - dark)]
    clues, count = clued(chance, every, 0.4)
    return {"grid": rows_of(clues, 4, 3), "rooms": rows_of(room, 4, 3)}, count


def yajilin(chance):
    clue, way = chance.choice(OBLONG), chance.randrange(4)
    free = set(OBLONG) - {clue}
    seen = set(ray(clue, STEPS[way], OBLONG))
    every = [{clue: f"{len(seen - {*loop})}{'ESWN'[way]}"} for loop in loops(free) if not touch(free - {*loop})]
    clues, count = clued(chance, every, 0.8)
    return {"grid": rows_of({clue: "?"} | clues, 4, 3, " ")}, count


@cache
def fillominoes():
    def fits(size):
        return all(len(group) == n for n in {*size.values()} for group in pieces(c for c in size if size[c] == n))

    links, found = [(a, b) for a in cells(3, 2) for b in beside(*a) if a < b and b in cells(3, 2)], []
    for joined in subsets(links):
        graph = networkx.Graph([*joined, *zip(cells(3, 2), cells(3, 2), strict=True)])
        size = {cell: len(group) for group in networkx.connected_components(graph) for cell in group}
        if size not in found and fits(size):
            found.append(size)
    return found


def fillomino(chance):
    clues, count = clued(chance, fillominoes(), 0.25)
    return {"grid": rows_of(clues, 3, 2)}, count


def shikaku(chance):
    def cuts(left):
        boxes = ({(min(left)[0] + x, min(left)[1] + y) for x, y in cells(w + 1, h + 1)} for w, h in OBLONG)
        fitting = (box for box in boxes if box <= left and [clues[c] for c in box & {*clues}] in (["?"], [len(box)]))
        return sum(cuts(left - box) for box in fitting) if left else 1

    clues = {cell: chance.choice(["?", "?", "?", 2, 3, 4]) for cell in chance.sample(OBLONG, 4)}
    return {"grid": rows_of(clues, 4, 3)}, cuts(set(OBLONG))


def numberlink(chance):
    a, b, c, d = chance.sample(OBLONG, 4)
    ways = (networkx.all_simple_paths(networkx.grid_2d_graph(4, 3), *ends) for ends in ((a, b), (c, d)))
    count = sum({*one}.isdisjoint(other) for one, other in product(*ways))
    return {"grid": rows_of({a: 1, b: 1, c: "B", d: "B"}, 4, 3)}, count


def lits(chance):
    def shape(four):
        return sorted((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 for a, b in combinations(four, 2))

    room, rooms = random_rooms(chance, cells(4, 4), 2)
    if min(map(len, rooms)) < 4:
        return lits(chance)
    fours = ([{*four} for four in combinations(each, 4) if len(pieces(four)) == 1] for each in rooms)
    count = sum(shape(a) != shape(b) and len(pieces(a | b)) == 1 and not has_block(a | b) for a, b in product(*fours))
    return {"rooms": rows_of(room, 4, 4)}, count


def tapa(chance):
    def clue(x, y, wall):
        ring = sorted(n for n, (dx, dy) in enumerate(RING) if (x + dx, y + dy) in wall)
        runs = networkx.connected_components(networkx.cycle_graph(8).subgraph(ring))
        return "".join(sorted((str(len(run)) for run in runs), reverse=True)) or "0"

    walls = [wall for wall in subsets(SQUARE) if len(pieces(wall)) < 2 and not has_block(wall)]
    clues, count = clued(chance, [{c: clue(*c, wall) for c in SQUARE if c not in wall} for wall in walls], 0.35)
    return {"grid": rows_of(clues, 3, 3, " ")}, count


def shakashaka(chance):
    def is_rectangle(area):
        corners = [(2 * x + 1, 2 * y + 1) for x, y, _ in area]
        corners += [(2 * x + int(tip[0]), 2 * y + int(tip[1])) for x, y, side in area for tip in tips[side]]
        xs, ys, ups, downs = zip(*((x, y, x + y, x - y) for x, y in corners), strict=True)
        upright, tilted = ((max(a) - min(a)) * (max(b) - min(b)) for a, b in ((xs, ys), (ups, downs)))
        return len(area) in (upright, tilted / 2)

    def fits(dark):
        wedges = networkx.Graph([((*c, a), (*c, b)) for c in white for a, b in pairwise("NESWN")])
        wedges.add_edges_from(pair for x, y in white for pair in across(x, y) if pair[1][:2] in white)
        wedges.remove_nodes_from((*c, side) for c, sides in zip(white, dark, strict=True) for side in sides)
        return all(map(is_rectangle, networkx.connected_components(wedges)))

    def across(x, y):
        return [((x, y, "E"), (x + 1, y, "W")), ((x, y, "S"), (x, y + 1, "N"))]

    tips = {"N": ("00", "20"), "E": ("20", "22"), "S": ("02", "22"), "W": ("00", "02")}
    black = chance.choice(cells(3, 2))
    white = [cell for cell in cells(3, 2) if cell != black]
    fills = filter(fits, product(["", "NW", "NE", "SE", "SW"], repeat=5))
    every = [
        {black: sum(sides != "" for c, sides in zip(white, dark, strict=True) if c in beside(*black))} for dark in fills
    ]
    clues, count = clued(chance, every, 0.5)
    return {"grid": rows_of({black: "#"} | clues, 3, 2)}, count


def views(white):
    return {cell: 1 + len(sight(cell, white)) for cell in sorted(white)}


def cave(chance):
    caves = (white for white in subsets(SQUARE) if len(pieces(white)) < 2)
    open_walls = (white for white in caves if {(1, 1)} not in pieces(set(SQUARE) - white))
    clues, count = clued(chance, list(map(views, open_walls)), 0.3)
    return {"grid": rows_of(clues, 3, 3)}, count


def kurodoko(chance):
    clues, count = clued(chance, [views(set(OBLONG) - dark) for dark in scattered()], 0.2)
    return {"grid": rows_of(clues, 4, 3)}, count


def ripple_effect(chance):
    def fits(number):
        return all(number[b] != n for a, n in number.items() for step in STEPS for b in ray(a, step, number)[:n])

    room, rooms = random_rooms(chance, cells(4, 2), 2)
    fills = product(*([dict(zip(r, ns, strict=True)) for ns in permutations(range(1, len(r) + 1))] for r in rooms))
    clues, count = clued(chance, [a | b for a, b in fills if fits(a | b)], 0.3)
    return {"grid": rows_of(clues, 4, 2), "rooms": rows_of(room, 4, 2)}, count


def country_road(chance):
    def fits(loop):
        entries = sorted(room[b] for a, b in pairwise([*loop, loop[0]]) if room[a] != room[b])
        off = set(OBLONG) - set(loop)
        return entries == [0, 1, 2] and all(room[a] == room[b] for a in off for b in beside(*a) if b in off)

    room, rooms = random_rooms(chance, OBLONG, 3)
    clues, count = clued(
        chance, [{min(r): len(r & {*loop}) for r in rooms} for loop in loops(OBLONG) if fits(loop)], 0.3
    )
    return {"grid": rows_of(clues, 4, 3), "rooms": rows_of(room, 4, 3)}, count


@cache
def latin_squares():
    squares = [()]
    for _ in range(4):
        squares = [
            (*rows, row)
            for rows in squares
            for row in permutations((1, 2, 3, 4))
            if all(a != b for above in rows for a, b in zip(above, row, strict=True))
        ]
    return [{f"r{y + 1}c{x + 1}": rows[y][x] for x, y in cells(4, 4)} for rows in squares]


def variant_sudoku(chance):
    def differ(*groups):
        return lambda d: all(len({d[c] for c in group}) == len(group) for group in groups)

    def name(x, y):
        return f"r{y + 1}c{x + 1}"

    def areas(rows):
        return differ(*([name(x, y) for x, y in cells(4, 4) if rows[y][x] == letter] for letter in "abcd"))

    jumps = [(name(*a), name(*b)) for a, b in combinations(cells(4, 4), 2) if abs((a[0] - b[0]) * (a[1] - b[1])) == 2]
    cage, jigsaw = ["r2c2", "r2c3", "r3c3"], ["aaab", "cabb", "ccdb", "cddd"]
    rules = [
        ({"cages": {" ".join(cage): 7}}, lambda d: sorted(d[c] for c in cage) == [1, 2, 4]),
        ({"cages": {" ".join(cage): "?"}}, differ(cage)),
        ({"thermometers": ["r1c1 r2c2 r2c3"]}, lambda d: d["r1c1"] < d["r2c2"] < d["r2c3"]),
        ({"arrows": ["r4c1 r3c2 r2c3"]}, lambda d: d["r4c1"] == d["r3c2"] + d["r2c3"]),
        ({"white_dots": ["r1c2 r1c3"]}, lambda d: d["r1c2"] - d["r1c3"] in (1, -1)),
        ({"black_dots": ["R3C4, R4C4"]}, lambda d: {d["r3c4"], d["r4c4"]} in ({1, 2}, {2, 4})),
        ({"diagonals": True}, differ([name(n, n) for n in range(4)], [name(3 - n, n) for n in range(4)])),
        ({"knights": True}, differ(*jumps)),
    ]
    boxes = chance.choice([({}, areas(["aabb", "aabb", "ccdd", "ccdd"]))] * 2 + [({"regions": jigsaw}, areas(jigsaw))])
    chosen = [boxes, chance.choice(rules[:2]), *chance.sample(rules[2:], 1)]
    data = {key: value for each, _ in chosen for key, value in each.items()}
    return {"clues": ["...."] * 4, **data}, sum(all(holds(d) for _, holds in chosen) for d in latin_squares())


GENRES = [akari, hitori, kakuro, star_battle, heyawake, yajilin, fillomino, shikaku, numberlink, lits, tapa]
GENRES += [shakashaka, cave, kurodoko, ripple_effect, country_road, variant_sudoku]


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.slow
def test_counts_agree_with_brute_force(genre):
    chance, counts = random.Random(1), set()
    rules = solver.loads(f"rules: {genre.__name__.replace('_', '-')}\nqueries: {{every: {{find: solutions}}}}")
    for _ in range({shakashaka: 4, variant_sudoku: 24}.get(genre, 10)):
        data, count = genre(chance)
        assert rules.given(**data).ask("every").count == count, data
        counts.add(count)
    assert len(counts) > 1


def test_a_fillomino_group_with_no_clue_may_be_larger_than_any_clue():
    grid = "2 2 . . . . . .\n1 . . . . . . 1"
    hidden = solver.loads("rules: fillomino\nconstraints: {large: 'number[2, 0] == 12'}")
    assert hidden.given(grid=grid).ask("check").unique


@pytest.mark.parametrize(
    ("rulebook", "data", "words"),
    [
        ("akari", {"grid": ".5\n.."}, "'5', in row 1 and column 2"),
        ("cave", {"grid": "10.\n..."}, r"1 to 999, '\.', '\?'; put spaces between"),
        ("kakuro", {"grid": "# 3\\\n\\46 ."}, "sums of up to 45"),
        ("kakuro", {"grid": "# 3\\4\n# ."}, "this sum has no white cell"),
        ("heyawake", {"grid": "..", "rooms": "aab"}, "`grid` has another size"),
        ("star-battle", {"rooms": "aa\naa"}, "as many rooms as rows"),
        ("lits", {"rooms": "aab\naab"}, "under 4 cells"),
        ("numberlink", {"grid": "1.1\n2.."}, "not one of a pair"),
        ("yajilin", {"grid": "2 .\n. ."}, "a number and N, E, S or W"),
        ("tapa", {"grid": "9 .\n. ."}, "for each run that fits"),
        ("variant-sudoku", {"cages": {"r1c1 r1c10": 3}}, "from r1c1 to r9c9"),
        ("variant-sudoku", {"thermometers": ["r1c1 r1c3"]}, "each touching the one before"),
        ("variant-sudoku", {"white_dots": ["r1c1 r2c2"]}, "share a side"),
        ("variant-sudoku", {"regions": ["a" * 9] * 9}, "9 connected regions"),
    ],
)
def test_unsound_data_is_refused(rulebook, data, words):
    with pytest.raises(solver.PuzzleError, match=words):
        solver.load(rulebook).given(**data).ask("check")
