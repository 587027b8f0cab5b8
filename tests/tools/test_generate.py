"""`puzzle generate`. What it makes is checked by searches that are written here."""

import os
import re
import signal
import subprocess
from collections import Counter
from itertools import permutations, product
from random import Random
from textwrap import dedent

import pytest
import yaml

import solver
from solver.engines.native import counting
from solver.language import generate_section
from solver.tools.generate.candidates import Candidates
from tests.support.authoring import error_of, puzzle
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import PUZZLE, ROOT

GENERATORS = ROOT / "puzzles" / "generators"
WALK = """
needs: {map: rows}
let: {board: square(map)}
state: {at: board.find('S')}
moves:
  walk:
    for: d in board.directions
    if: board[at + d] != '#'
    then: {at: at + d}
goal: board[at] == 'G'
queries:
  route: {find: shortest}
"""
MAZE = """
generate:
  vary:
    map:
      size: 5x5
      signs: {S: 1, G: 1, '#': 4..10}
  require:
    long: route.cost >= 14
"""
NUMBERS = "needs: {n: int}\nqueries: {q: {value: n}}\n"
QUICK = ("--engine", "networkx")


def made(text, count=1, **options):
    return list(solver.loads(text).generate(count, engine="networkx", **options))


def shortfall(text, count=1, **options):
    with pytest.raises(solver.LimitReached) as caught:
        made(text, count, **options)
    return str(caught.value)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def walked(rows):
    floor = {(x, y): sign for y, row in enumerate(rows.split()) for x, sign in enumerate(row) if sign != "#"}
    layer, cost = {cell for cell in floor if floor[cell] == "S"}, 0
    while layer and "G" not in [floor.pop(cell) for cell in layer]:
        layer = {(x + dx, y + dy) for x, y in layer for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))} & floor.keys()
        cost += 1
    return cost if layer else None


def test_levels_meet_the_requirements_and_pass_as_a_suite(cli, write, tmp_path):
    write(WALK, "walk.yaml")
    path = write(f"title: 'A: maze'\nrules: walk.yaml\n{MAZE}", "maze.yaml")
    assert cli("generate", path, "--count", 4, "-o", tmp_path / "pack", *QUICK).returncode == 0
    levels = [yaml.safe_load(text) for _, text in sorted(contents(tmp_path / "pack").items())]
    assert [each["title"] for each in levels] == [f"A: maze {n}" for n in (1, 2, 3, 4)]
    for level in levels:
        assert level["rules"] == "../walk.yaml"
        assert level["expect"]["route"]["cost"] == walked(level["given"]["map"]) >= 14
    assert cli("test", tmp_path / "pack", *QUICK).stdout.splitlines()[-1].startswith("4 passed")


def test_it_improves_where_drawing_would_not_do():
    """One draw in 2**40 is all ones."""
    text = "needs: {bits: list}\ngenerate:\n  vary: {bits: {one_of: range(2), size: 40}}\n  require: "
    for condition in ("sum(bits) == 40", "all(bit == 1 for bit in bits)", "39 < sum(bits) < 50 or sum(bits) < -99"):
        assert made(text + condition)[0].given == {"bits": (1,) * 40}


@pytest.mark.slow
def test_the_seed_alone_settles_the_files(cli, write, tmp_path):
    """The budget is so tight that many candidates go over it."""
    tight = "  budget: 150\n  maximize: route.cost\n  patience: 40\n"
    path = write("rules: rolling-die" + MAZE + tight)
    ways = {"a": QUICK, "b": ("--engine", "native"), "c": ("--jobs", 2, *QUICK), "d": ("--seed", 2, *QUICK)}
    for name, options in ways.items():
        assert cli("generate", path, "--count", 3, "-o", tmp_path / name, *options).returncode == 0
    cli("generate", write(path.read_text().replace("150", "9999")), "--count", 3, "-o", tmp_path / "e", *QUICK)
    a, b, c, d, e = (contents(tmp_path / name) for name in "abcde")
    assert d != a == b == c != e


def test_a_runaway_costs_only_its_budget():
    text = """
        needs: {stride: int}
        state: {n: 0}
        moves: {go: {then: {n: n + stride}}}
        goal: n == 7
        queries: {route: {find: shortest}}
        generate:
          vary: {stride: {one_of: 'range(1, 9)'}}
          require: route.found
          budget: 50
          restarts: 12
    """
    assert {each.given["stride"] for each in made(dedent(text), 2)} == {1, 7}
    assert "went over the `budget` of 50" in shortfall(dedent(text).replace("n == 7", "n < 0") + "  patience: 1")


def every_level(text):
    found = []
    with pytest.raises(solver.LimitReached, match="repeated another"):
        found.extend(solver.loads(text).generate(1000))
    return found


def test_no_level_is_a_turn_or_a_mirror_of_another():
    """Two marks go on a 3x3 square in 8 ways. On a rhombus of hexagons they take a side, or either diagonal."""
    squares = "needs: {map: rows}\ngenerate: {restarts: 100, vary: {map: {size: 3x3, signs: {x: 2}}}}"
    assert len(every_level(squares)) == 8
    hexagons = squares.replace("size: 3x3", "board: ['??', '??']") + "\nlet:\n  board: hexagonal(map, 'odd_row')"
    assert len(every_level(hexagons)) == 3


def test_other_files_are_left_alone_and_a_second_run_adds_new_levels(cli, write, tmp_path):
    path = write(WALK + MAZE.replace("14", "8"), "maze.yaml")
    write("mine", "pack/maze-002.yaml")
    for _ in range(2):
        assert cli("generate", path, "--count", 2, "-o", tmp_path / "pack", *QUICK).returncode == 0
    files = contents(tmp_path / "pack")
    assert files.pop("maze-002.yaml") == "mine"
    assert sorted(files) == [f"maze-00{n}.yaml" for n in (3, 4, 5, 6)]
    assert len({yaml.safe_load(text)["given"]["map"] for text in files.values()}) == 4
    assert {yaml.safe_load(text)["rules"] for text in files.values()} == {"../maze.yaml"}


IMAGES = {
    "left_right": [lambda x, y: (4 - x, y)],
    "top_bottom": [lambda x, y: (x, 4 - y)],
    "both": [lambda x, y: (4 - x, y), lambda x, y: (x, 4 - y)],
    "diagonal": [lambda x, y: (y, x)],
    "half_turn": [lambda x, y: (4 - x, 4 - y)],
    "quarter_turn": [lambda x, y: (4 - y, x)],
}


def walk_of(text, steps=150):
    """The data of a long run of changes."""
    candidates, chance = Candidates(puzzle(text)._instance.scope, "auto"), Random(1)
    candidate = candidates.first(chance)
    for _ in range(steps):
        yield candidates.data_in(candidates.scope_of(candidate))
        candidate = candidates.changed(candidate, chance)


@pytest.mark.parametrize("symmetry", generate_section.SYMMETRIES)
def test_changes_keep_the_counts_the_fixed_cells_and_the_symmetry(symmetry):
    text = f"""
        needs: {{map: rows}}
        generate:
          vary:
            map:
              board: ['X???X', '?????', '?????', '?????', 'X???X']
              signs: {{S: 1, $: 3, '#': 4..9}}
              symmetry: {symmetry}
              symmetric: '#'
    """
    boards = {data["map"] for data in walk_of(text)}
    for board in boards:
        rows, counts = board.split(), Counter(board)
        walls = {(x, y) for x, y in product(range(5), repeat=2) if rows[y][x] == "#"}
        assert (counts["S"], counts["$"], rows[0][::4], rows[4][::4]) == (1, 3, "XX", "XX") and 4 <= len(walls) <= 9
        assert all({image(*cell) for cell in walls} == walls for image in IMAGES[symmetry])
    assert len(boards) > 100 and len({board.count("#") for board in boards}) > 1


def test_zones_borders_and_rows_that_end_in_a_space():
    text = """
        needs: {map: rows, yard: rows, heights: list}
        generate:
          vary:
            map: {board: ['a??', 'a??'], fill: ' ', signs: {x: 1..}, zones: {a: {S: 1}}}
            yard: {size: 4x3, border: '#', signs: {o: 1}}
            heights: {size: 2x2, fill: 0, signs: {10: 1}}
    """
    found = list(walk_of(text))
    assert all(re.fullmatch("[S ][x ]{2}" * 2, "".join(each["map"])) for each in found)
    assert {each["yard"] for each in found} == {"####\n#o.#\n####\n", "####\n#.o#\n####\n"}
    assert {tuple(sorted(sum(each["heights"], ()))) for each in found} == {(0, 0, 0, 10)}


def test_orders_choices_and_derived_data():
    text = """
        needs: {word: text, grid: list, twice: int}
        generate:
          vary:
            word: {order: ('abc')}
            grid: {order: range(4), size: 2x2}
            half: {one_of: [3, 5]}
          derive: {twice: 2 * half}
    """
    found = list(walk_of(text, 500))
    assert {each["word"] for each in found} == set(map("".join, permutations("abc")))
    assert {sum(each["grid"], ()) for each in found} == set(permutations(range(4)))
    assert {each["twice"] for each in found} == {6, 10}


@pytest.mark.parametrize(("key", "best"), [("maximize", (1, 2, 3, 4, 5)), ("minimize", (5, 4, 3, 2, 1))])
def test_an_objective_is_pursued(key, best):
    vary = "needs: {row: list}\ngenerate:\n  patience: 200\n  vary: {row: {order: 'range(1, 6)'}}\n"
    (level,) = made(f"{vary}  {key}: sum(i * n for i, n in enumerate(row))")
    assert (level.given["row"], level.objective) == (best, sum(i * n for i, n in enumerate(best)))


UNITS = [[(x, y) for x in range(4)] for y in range(4)] + [[(x, y) for y in range(4)] for x in range(4)]
UNITS += [list(product((x, x + 1), (y, y + 1))) for x in (0, 2) for y in (0, 2)]


def grids(rows=()):
    if any(len(seen := [rows[y][x] for x, y in unit if y < len(rows)]) != len(set(seen)) for unit in UNITS):
        return []
    return ["".join(rows)] if rows[3:] else [g for row in permutations("1234") for g in grids((*rows, "".join(row)))]


@pytest.fixture(scope="module")
def fillings():
    every = grids()
    return lambda clues: sum(bool(re.fullmatch(clues, grid)) for grid in every)


def small_sudokus(more="", count=4):
    text = (GENERATORS / "sudoku.yaml").read_text().replace("9x9", "4x4").replace("reveal:", f"{more}\n      reveal:")
    return ["".join(level.given["clues"].split()) for level in made(text, count)]


def test_clues_leave_one_solution_and_none_is_to_spare(fillings):
    for clues in small_sudokus(count=8):
        assert fillings(clues) == 1
        assert all(fillings(f"{clues[:at]}.{clues[at + 1 :]}") > 1 for at in range(16) if clues[at] != ".")


def test_clues_keep_a_count_and_a_symmetry(fillings):
    for clues in small_sudokus("count: 8\n      symmetry: half_turn"):
        hidden = [sign == "." for sign in clues]
        assert (fillings(clues), sum(hidden), hidden) == (1, 8, hidden[::-1])
    assert {(fillings(clues), clues.count(".")) for clues in small_sudokus("count: 0..4")} == {(1, 12)}


def test_a_clue_that_may_go_only_after_another_is_tried_again():
    text = """
        needs: {row: list}
        generate:
          vary:
            row: {size: 6, blank: 0, reveal: 'range(1, 7)'}
          require: row[0] == 1 and all(a or not b for a, b in zip(row, row[1:]))
    """
    assert made(dedent(text))[0].given == {"row": (1, 0, 0, 0, 0, 0)}


def test_a_clue_is_searched_again_if_hiding_another_changed_the_rules():
    """With only the first hidden there are two solutions, but with both hidden there is one."""
    text = """
        needs: {shown: list}
        variables: {x: {in: range(2)}}
        constraints: {few: 'x == 0 or shown == [0, 1]'}
        queries: {check: {find: solutions, limit: 2}}
        generate:
          vary:
            shown: {size: 2, blank: 0, reveal: [1, 1]}
          require: check.unique
    """
    assert {made(dedent(text), seed=seed)[0].given["shown"] for seed in range(8)} == {(0, 0)}


def test_a_clue_that_only_the_budget_kept_is_not_called_needed():
    text = (GENERATORS / "sudoku.yaml").read_text().replace("9x9", "4x4")
    text = text.replace("digit", "['1234', '3412', '2143', '4321']") + "  budget: 1\n  patience: 1\n  restarts: 1"
    assert "showing that no clue is to spare failed most" in shortfall(text)


@pytest.mark.slow
def test_a_seed_gives_the_same_levels_whether_or_not_compiled_code_counts(monkeypatch):
    text = (GENERATORS / "sudoku.yaml").read_text().replace("9x9", "6x6")
    counts, counted = [], counting.counted
    monkeypatch.setattr(counting, "counted", lambda *given: counts.append(1) or counted(*given))
    monkeypatch.setattr("solver.engines.native.engine._SECONDS_BEFORE_BUILDING", 0)
    compiled = made(text, 5)
    assert counts
    monkeypatch.setattr("solver.engines.native.engine._SECONDS_BEFORE_LOOKING", 10**9)
    counts.clear()
    assert [each.given for each in made(text, 5)] == [each.given for each in compiled]
    assert not counts


def test_loops_are_left_to_cpsat_and_stay_the_same_from_run_to_run(monkeypatch):
    monkeypatch.setattr("solver.queries.constraint_engines._FIRST_STEPS_OF_MANY", 1)
    monkeypatch.setattr("solver.queries.random_solution._FEW_CHOICES", -1000)
    text = """
        rules: slitherlink
        generate:
          vary:
            grid:
              size: 3x2
              reveal: dict((c, sum(line[side] for side in board.sides(c))) for c in board.cells)
          require: check.unique
    """
    first, again = (made(dedent(text), 2) for _ in range(2))
    assert [each.given for each in first] == [each.given for each in again]
    assert [each.puzzle.ask("check", engine="constraint").count for each in first] == [1, 1]


def test_unsound_data_is_never_a_level():
    text = NUMBERS + "checks: {even: {that: n % 2 == 0}}\ngenerate:\n  vary: {n: {one_of: range(10)}}\n  maximize: n"
    with pytest.warns(solver.PuzzleWarning, match="at the rules' `checks`"):
        assert made(text)[0].given == {"n": 8}


def test_with_nothing_found_it_names_the_requirement_and_the_nearest(cli, write, tmp_path):
    require = "  require:\n    odd: n % 2 == 1\n    large: q > 20\n  restarts: 3\n  patience: 100"
    done = cli(
        "generate", write(f"{NUMBERS}generate:\n  vary: {{n: {{one_of: range(11)}}}}\n{require}"), "-o", tmp_path
    )
    assert done.returncode == 3
    assert "`large` (q > 20) failed most" in done.stderr and "the nearest had q = 9:\n    n: 9" in done.stderr


def test_an_error_in_every_candidate_is_a_mistake_in_the_file():
    text = NUMBERS + "generate:\n  vary: {n: {one_of: range(99)}}\n  require: n // 0 > 1"
    assert error_of(made, text).place.line == 5


def test_a_time_limit_keeps_the_best_so_far(cli, write, tmp_path):
    path = write(f"{NUMBERS}generate:\n  vary: {{n: {{one_of: range(9)}}}}\n  maximize: n\n  patience: 999999999")
    done = cli("generate", path, "--count", 2, "--time-limit", 0.6, "-o", tmp_path / "o")
    assert (done.returncode, done.stderr.split(":")[0]) == (3, "stopped by the time limit of 0.6 s")
    assert [yaml.safe_load(text)["given"] for text in contents(tmp_path / "o").values()] == [{"n": 8}]


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.slow
def test_ctrl_c_keeps_what_was_found(cli, write, tmp_path, jobs):
    command = [PUZZLE, "generate", write(WALK + MAZE), "--count", "9999", "--jobs", jobs, "-o", tmp_path / "o", *QUICK]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert (child.communicate(timeout=60)[1], child.returncode) == ("interrupted\n", 130)
    assert re.search(r"(?m)^[1-9]\d* passed in", cli("test", tmp_path / "o", *QUICK).stdout)


def test_python_yields_each_level_as_it_is_found(cli, write, tmp_path):
    path = write(WALK + MAZE)
    level = next(solver.load(path).generate(10**9, seed=5, engine="networkx"))
    assert level.puzzle.ask("route").cost == walked(level.given["map"])
    cli("generate", path, "--seed", 5, "-o", tmp_path / "a", *QUICK)
    assert level.save(tmp_path / "b").name == "puzzle-001.yaml"
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert solver.load(made(WALK + MAZE, seed=5)[0].save(tmp_path / "c")).ask("route").cost == walked(
        level.given["map"]
    )
    assert "`count` must be" in error_of(solver.load(path).generate, 0).message


@pytest.mark.parametrize(
    "given", ["given: {walls: 3, finish: 2}\nqueries: {far: {find: reachable}}", "given: {walls: &n 3}\nlet: {n: *n}"]
)
def test_a_level_has_the_data_and_the_queries_that_it_needs(cli, write, tmp_path, given):
    vary = "generate: {vary: {map: {size: 3x3, signs: {S: 1, G: 1, '#': walls}}}, require: route.found}"
    path = write(f"rules: rolling-die\n{given}\n{vary}")
    assert cli("check", path).returncode == 0
    assert cli("generate", path, "--set", "walls=1", "-o", tmp_path / "o", *QUICK).returncode == 0
    level = yaml.safe_load(contents(tmp_path / "o")["puzzle-001.yaml"])
    assert level["given"].pop("map").count("#") == 1
    is_copied = "far" in given
    assert (level["rules"], level["given"]) == (("rolling-die", {"finish": 2}) if is_copied else ("../puzzle.yaml", {}))
    assert cli("test", tmp_path / "o", *QUICK).stdout.startswith(f"{1 + is_copied} passed")


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("{}", "needs something under `vary`"),
        ("{vary: {mop: {size: 2x2, signs: {S: 1}}}}", "no data named `mop`"),
        ("{vary: {board: {one_of: [1]}}}", "only data can vary"),
        ("{vary: {map: {signs: {S: 1}}}}", "either `size` or `board`"),
        ("{vary: {map: {size: 2x2}}}", "needs one of"),
        ("{vary: {map: {size: 2x2, signs: {S: 5}}}}", "need 5 cells, and 4 may vary"),
        ("{vary: {map: {size: 2x2, signs: {S: 1-3}}}}", "is not a count"),
        ("{vary: {map: {size: 2x2, signs: {S: 3..1}}}}", "no number is from"),
        ("{vary: {map: {size: 2x2, signs: {S: -1}}}}", "is not a count"),
        ("{vary: {map: {size: 2x2, signs: {.: 1}}}}", "has no count"),
        ("{vary: {map: {size: 2x2, signs: {S: len(map)}}}}", "has no value yet"),
        ("{vary: {map: {size: 2x2, signs: {S: 3}, symmetry: both}}}", "no way was found"),
        ("{vary: {map: {size: 2x3, signs: {S: 1}, symmetry: diagonal}}}", "needs a square"),
        ("{vary: {map: {size: 99999x99999, signs: {S: 1}}}}", "too large"),
        ("{vary: {map: {size: 0x2, signs: {S: 1}}}}", "`size` is a width"),
        ("{vary: {map: {board: [S.G], signs: {x: 1}}}}", "no cell that may vary"),
        ("{vary: {map: {size: 2x2, reveal: 3}}}", "`reveal` gives"),
        ("{vary: {map: {size: 2x2, reveal: ('abc')}}}", "not a cell of `map`"),
        ("{vary: {map: {one_of: []}}}", "has no values"),
        ("{vary: {map: {one_of: [1], fill: x}}}", "does not go with"),
        ("{vary: {map: {one_of: [1]}}, patience: 5}", "must be rows"),
        ("{vary: {map: {order: range(3), size: 2x2}}}", "4 cells, and `order` 3 pieces"),
        ("{vary: {map: {order: ('SG')}}, require: rout.found}", "unknown name `rout`"),
        ("{vary: {map: {order: ('SG')}}, require: route.count > 1}", "has no field `count`"),
        ("{vary: {map: {order: ('SG')}}, require: at.x > 1}", "has no value here"),
        ("{vary: {map: {order: ('SG')}}, maximize: route.moves}", "must be an integer"),
        ("{vary: {map: {order: ('SG')}}, budget: 1e6}", "whole number"),
        ("\n  vary:\n    map:\n      size: 2x2\n      signs:\n        S: 1\n        #: 1..2\n", "as a comment"),
    ],
)
def test_mistakes_are_placed(section, message):
    error = error_of(made, f"{WALK}generate: {section}")
    assert message in error.message
    assert error.place.line > WALK.count("\n")


def test_other_commands_know_a_generator_for_what_it_is(cli, tmp_path):
    assert cli("check", GENERATORS).returncode == 0
    assert "`puzzle generate`" in cli("solve", GENERATORS / "sokoban.yaml").stderr
    assert "cannot be given" in cli("generate", GENERATORS / "sokoban.yaml", "--set", "map=@", "-o", tmp_path).stderr
    assert "no `generate` section" in cli("generate", "sokoban", "-o", tmp_path).stderr


def test_the_minefields_that_ship_have_one_solution():
    text = (GENERATORS / "minefield.yaml").read_text().replace("7x7", "4x3").replace("10..14", "3")
    for level in made(text.replace("rules/", f"{GENERATORS.as_posix()}/rules/"), 3):
        cells = {(x, y): sign for y, row in enumerate(level.given["clues"].split()) for x, sign in enumerate(row)}
        free = [cell for cell in cells if cells[cell] == "."]
        layouts = (
            [cell for cell, bit in zip(free, bits, strict=True) if bit] for bits in product((0, 1), repeat=len(free))
        )
        numbers = [(x, y, int(sign)) for (x, y), sign in cells.items() if sign != "."]
        fitting = [
            mines
            for mines in layouts
            if all(n == sum(abs(a - x) < 2 and abs(b - y) < 2 for a, b in mines) for x, y, n in numbers)
        ]
        assert list(map(len, fitting)) == [3]


def test_every_key_is_documented():
    page = (ROOT / "docs" / "generating.md").read_text("utf-8")
    assert [
        key
        for key in (*generate_section.GENERATE, *generate_section.VARY, *generate_section.SYMMETRIES)
        if f"`{key}`" not in page
    ] == []
