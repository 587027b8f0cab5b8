"""Files on one rulebook share its compiled rules, and nothing else."""

import pytest

import solver

RULES = "needs: {n: int}\nqueries: {twice: {value: 2 * n}}\n"


def test_files_that_give_data_share_their_rules(write):
    write(RULES, "rules.yaml")
    one, other = (solver.load(write(f"title: t{n}\nrules: rules.yaml\ngiven: {{n: {n}}}", f"{n}.yaml")) for n in (1, 2))
    assert one._instance.rulebook.caches is other._instance.rulebook.caches
    assert [(each.title, each.ask("twice")) for each in (one, other)] == [("t1", 2), ("t2", 4)]


def test_a_changed_rulebook_is_seen(write):
    path = write("rules: rules.yaml\ngiven: {n: 5}")
    for factor in 2, 3:
        write(RULES.replace("2", str(factor)), "rules.yaml")
        assert solver.load(path).ask("twice") == 5 * factor


def test_each_load_gives_its_own_warnings_and_errors(write):
    write(RULES + "given: {flag: True}\nlet: {used: flag}", "rules.yaml")
    for _ in range(2):
        with pytest.warns(solver.PuzzleWarning, match="True"):
            solver.load(write("rules: rules.yaml\ngiven: {n: 5}"))
    with pytest.raises(solver.PuzzleError, match="no such query"):
        solver.load(write("rules: rules.yaml\ngiven: {n: 5}\nexpect: {thrice: 15}"))
