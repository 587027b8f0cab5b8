"""What is forced, and which clues are to blame or to spare, against lists of all solutions."""

from itertools import combinations
from random import Random

import pytest

import solver
from solver.queries import candidates
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

QUERIES = "queries: {every: {find: solutions}, so_far: {find: candidates}, blame: {find: clues}}\n"
SUDOKU = solver.loads(f"rules: sudoku\n{QUERIES}")
SOLVED = "1234341221434321"
pytestmark = pytest.mark.filterwarnings("ignore::solver.PuzzleWarning")


def rows(cells):
    return ["".join(cells[y * 4 : y * 4 + 4]) for y in range(4)]


def assert_candidates(puzzle, engine):
    found, every = puzzle.ask("so_far", engine=engine), solver.plain(puzzle.ask("every").all, full=True)
    assert found.found == bool(every)
    for name, family in solver.plain(found.values).items() if every else ():
        for key, values in family.items():
            assert sorted(map(str, values)) == sorted({str(each[name][key]) for each in every})


@pytest.mark.parametrize("engine", ["constraint", "cpsat"])
@pytest.mark.parametrize("listed", [1, 64])
def test_candidates_are_the_values_of_all_solutions(engine, listed, monkeypatch):
    monkeypatch.setattr(candidates, "_MOST_LISTED", listed)
    for seed in range(8):
        chance = Random(seed)
        assert_candidates(SUDOKU.given(clues=rows(chance.choices("1234.", (1, 1, 1, 1, 16), k=16))), engine)
    assert_candidates(solver.loads(f"rules: slitherlink\ngiven: {{grid: ['3..', '.1.', '...']}}\n{QUERIES}"), engine)
    ships = "given: {grid: ['....', '....', '...~'], rows: ['.', 0, '.'], columns: [2, ., ., .], fleet: [2, 1, 1]}"
    assert_candidates(solver.loads(f"rules: battleships\n{ships}\n{QUERIES}"), engine)


def count(cells):
    return SUDOKU.given(clues=rows(cells)).ask("every").count


def labels(cells, places):
    return tuple(f"clues r{at // 4 + 1}c{at % 4 + 1}: {cells[at]}" for at in places)


@pytest.mark.parametrize("seed", range(6))
def test_the_conflict_is_a_smallest_one_and_spare_clues_are_all_that_can_go(seed):
    chance = Random(seed)
    shown = sorted(chance.sample(range(16), 7))
    cells = [SOLVED[at] if at in shown else "." for at in range(16)]

    def only(places):
        return [cells[at] if at in places else "." for at in range(16)]

    spare = [at for at in shown if count(cells) == 1 == count(only(set(shown) - {at}))]
    assert SUDOKU.given(clues=rows(cells)).ask("blame").spare == labels(cells, spare)
    while count(cells):
        cells[chance.choice(shown)] = chance.choice("1234")
    found = SUDOKU.given(clues=rows(cells)).ask("blame")
    size = len(found.conflict)
    assert found.conflict in [labels(cells, each) for each in combinations(shown, size) if not count(only(each))]
    assert all(count(only(each)) for each in combinations(shown, size - 1))
    assert found.culprits == labels(cells, [at for at in shown if count(only(set(shown) - {at}))])


def test_items_of_lists_and_numbers_within_a_cell_are_clues(cli, write, tmp_path):
    text = """
        rules: variant-sudoku
        given:
          clues: ['....', '....', '....', '...1']
          thermometers: [r1c1 r1c2 r1c3 r1c4, r3c1 r3c2]
          black_dots: [r1c2 r1c3]
    """
    assert "  thermometers: r1c1 r1c2 r1c3 r1c4\n  black_dots: r1c2 r1c3\n" in cli("analyze", write(text)).stdout
    cli("show", write(text), "-o", tmp_path / "a.svg")
    assert "These 2 clues conflict" in (tmp_path / "a.svg").read_text()
    kakuro = solver.loads(f"rules: {ROOT}/puzzles/logic/kakuro.yaml\nqueries: {{blame: {{find: clues}}}}")
    assert any("the " in each for each in kakuro.ask("blame").spare)


def test_with_no_clues_to_take_away_the_rules_are_named_in_words(cli, write):
    found = cli("analyze", write("rules: nonogram\ngiven: {rows: [[2], [0]], columns: [[0], [2]]}")).stdout
    assert "these rules conflict:\n  the runs of ink in row 1 are 2\n  the runs of ink in column 1 are none" in found


def test_a_puzzle_that_is_not_unique_shows_what_is_forced(cli, write, tmp_path):
    path = write("rules: sudoku\ngiven: {clues: ['1234', '3412', '....', '....']}")
    for command in ("solve", "analyze"):
        assert "24  13  24  13" in cli(command, path).stdout.partition("what is forced")[2]
    cli("show", path, "-o", tmp_path / "a.svg")
    assert "What is forced" in (tmp_path / "a.svg").read_text()


BROKEN = "rules: sudoku\ngiven: {clues: ['12..', '..3.', '.1..', '3...']}\nqueries: {blame: {find: clues}}"


def test_a_conflict_says_if_it_is_not_proved_smallest(cli, write, monkeypatch):
    assert solver.loads(BROKEN).ask("blame").smallest is True
    assert "smaller set" not in cli("analyze", write(BROKEN)).stdout
    monkeypatch.setattr("solver.queries.blame._MOST_SOLVES", 1)
    assert solver.loads(BROKEN).ask("blame").smallest is False
    assert "smaller set" in cli("analyze", write(BROKEN)).stdout


def test_a_limit_leaves_what_the_analysis_has_found(cli, write, monkeypatch):
    def stop(*_):
        raise solver.LimitReached("stopped by the time limit")

    monkeypatch.setattr("solver.queries.blame.Blame.culprits_among", stop)
    result = cli("analyze", write(BROKEN))
    assert (result.returncode, "stopped" in result.stderr) == (3, True)
    assert "no solution\nthese clues conflict" in result.stdout


def test_rules_in_conflict_have_one_account_with_its_cells(cli, write):
    text = """
        let: {board: "square(width=10, height=2)"}
        variables:
          bit: {for: c in board.cells, in: "[c.y * c.x % 2]"}
        constraints:
          half: all(sum(bit[c] for c in row) == 5 for row in board.rows)
        queries: {blame: {find: clues}}
    """
    account = "no solution\nthese rules conflict:\n  half (r1c1–r1c10)\n"
    assert cli("analyze", write(text)).stdout.endswith(account)
    assert "half (r1c1–r1c10)" in cli("solve", write(text)).stdout


def test_a_hidden_item_of_a_list_is_no_clue():
    text = """
        given: {barred: [0, '.', 2]}
        variables: {x: {in: range(3)}}
        constraints: {not_barred: {for: n in barred if n != '.', that: x != n}}
        queries: {blame: {find: clues}}
    """
    found = solver.loads(text).ask("blame")
    assert (found.count, found.spare) == (2, ())
