"""Every judge rulebook, on the cases in the folder of its name."""

import pytest

import solver
from solver.queries.judge.output import output_lines
from tests.support.paths import ROOT

CASES = ROOT / "tests/cases"
RULEBOOKS = sorted((CASES.parent.parent / "rules" / "judge").glob("*.yaml"))
each_rulebook = pytest.mark.parametrize("rulebook", RULEBOOKS, ids=lambda path: path.stem)


@each_rulebook
@pytest.mark.filterwarnings("error::solver.PuzzleWarning")
def test_answers(rulebook):
    cases = sorted((CASES / rulebook.stem).glob("*.in"))
    assert cases, f"put small cases in tests/cases/{rulebook.stem}/"
    problem = solver.load(rulebook.stem)
    for case in cases:
        printed = "\n".join(output_lines(problem._instance, case.read_text(), case.name, engine="networkx"))
        assert printed.splitlines() == case.with_suffix(".out").read_text().splitlines(), case.name


@each_rulebook
def test_says_what_it_is(rulebook):
    book = solver.load(rulebook)._instance.rulebook
    assert book.title
    assert book.about.endswith(".")
    assert book.judge.url.startswith("http")


def test_the_rotation_game_takes_the_first_best_pulls_in_the_alphabet():
    problem = solver.load(CASES.parent.parent / "benchmarks" / "problems" / "poj-2286.yaml")
    given = """
        1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3
        1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3
        1 1 2 2 1 1 2 2 2 1 3 2 2 3 1 3 2 3 3 1 3 3 1 3
        1 3 3 1 1 3 2 2 2 1 1 2 2 1 1 2 2 2 3 1 3 3 3 3
        0
    """
    assert list(output_lines(problem._instance, given)) == ["AC", "2", "DDHH", "2", "EF", "2", "No moves needed", "2"]


def test_every_folder_of_cases_has_a_rulebook():
    assert {folder.name for folder in CASES.iterdir()} <= {rulebook.stem for rulebook in RULEBOOKS}
