"""Every judge rulebook, on the cases in the folder of its name."""

from pathlib import Path

import pytest

import solver
from solver.judge.cases import output_lines

CASES = Path(__file__).parent / "cases"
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


def test_every_folder_of_cases_has_a_rulebook():
    assert {folder.name for folder in CASES.iterdir()} <= {rulebook.stem for rulebook in RULEBOOKS}
