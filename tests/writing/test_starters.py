"""`puzzle new`, and shell completion."""

import re
import warnings

import pytest
import yaml
from click.shell_completion import ShellComplete

import solver
from solver.cli import COMMANDS
from solver.cli import puzzle as command_line
from solver.language.documents import built_in_folder, built_in_names
from solver.writing.starters import starter

RULEBOOKS = [name for name in built_in_names() if not name.startswith("judge/")]


@pytest.mark.parametrize("name", RULEBOOKS)
def test_a_starter_solves_as_it_is(name):
    book = solver.load(name)._instance.rulebook
    text, missing = starter(book, name)
    assert missing == [], f"add example data in rules/starters/{name}.yaml"
    assert all(re.search(rf"^  # {need}\b", text, re.MULTILINE) for need in book.needs)
    puzzle = solver.loads(text)
    assert puzzle.queries
    for query in puzzle.queries:
        with warnings.catch_warnings(action="error", category=solver.PuzzleWarning):
            answer = puzzle.ask(query)
        assert answer not in (None, ())
        assert all(getattr(answer, "_fields", {}).get(field, True) for field in ("found", "count", "legal"))


@pytest.mark.parametrize("name", RULEBOOKS)
def test_a_default_that_is_uncommented_is_the_default(name):
    book = solver.load(name)._instance.rulebook
    text = starter(book, name)[0]
    opened = solver.loads(re.sub(r"^  # (\w+: (?:[-\d\[{']|null$|\w+$).*)", r"  \1", text, flags=re.MULTILINE))
    values = [
        {key: datum.value for key, datum in each._instance.scope.data.items()} for each in (opened, solver.loads(text))
    ]
    assert values[0] == values[1]


def test_every_example_has_its_rulebook():
    assert {path.stem for path in (built_in_folder() / "starters").glob("*.yaml")} <= {*RULEBOOKS, "own-rules"}


def test_a_judge_problem_gives_a_copy_of_its_rules():
    for name in set(built_in_names()) - set(RULEBOOKS):
        text = starter(solver.load(name)._instance.rulebook, name)[0]
        assert "puzzle judge" in text
        assert yaml.safe_load(text) == yaml.safe_load((built_in_folder() / f"{name}.yaml").read_text("utf-8"))


def test_no_rulebook_gives_rules_of_ones_own(cli):
    assert solver.loads(cli("new").stdout).ask("route").cost == 5


def test_a_users_rulebook_gets_its_defaults_and_placeholders(cli, write, tmp_path):
    needs = "needs:\n  n: int\n  more:\n    default:\n    - 1\n    - 2\n"
    write(f"rules: rolling-die\n{needs}queries:\n  q:\n    value: n + sum(more)\n", "my rules.yaml")
    result = cli("new", "my rules.yaml", cwd=tmp_path)
    assert "no example of n:" in result.stderr
    puzzle = solver.load(write(result.stdout.replace("# more:", "more:").replace("# - 1", "- 7")))
    assert (puzzle.ask("q"), puzzle.ask("route").found) == (7, True)


@pytest.mark.parametrize("data", ["given: {lexicon: words.txt}", "needs: {lexicon: {type: path, default: words.txt}}"])
def test_a_word_list_is_still_found_from_the_starters_folder(cli, write, tmp_path, data):
    write("cat\n", "words.txt")
    write("cot\ncut\n", "rules/words.txt")
    write(f"rules: word-pattern\n{data}\nqueries: {{all: {{value: list(words)}}}}", "rules/mine.yaml")
    text = cli("new", "rules/mine.yaml", cwd=tmp_path).stdout.replace("# lexicon: ", "lexicon: ")
    assert solver.load(write(text)).ask("all") == ("COT", "CUT")


def test_anchors_and_aliases_are_written_out(cli, write, tmp_path):
    given = "given:\n  a: &x\n    k: [1, '2', 'a, b']\n  b: *x\n  c: {<<: *x, n: &n -3}\n  d: *n\n"
    rules = write(given + "queries: {q: {value: [a, b, c, d]}}", "mine.yaml")
    text = cli("new", "mine.yaml", cwd=tmp_path).stdout
    assert "  d: -3\n" in text
    assert solver.load(write(text)).ask("q") == solver.load(rules).ask("q")


def completions(*words):
    found = ShellComplete(command_line, {}, "puzzle", "_PUZZLE_COMPLETE").get_completions(list(words[:-1]), words[-1])
    return [item.value if item.type == "plain" else item.type for item in found]


def test_commands_rulebooks_options_and_files_complete():
    assert completions("an") == ["analyze"]
    assert completions("s") == [name for name in COMMANDS if name.startswith("s")]
    assert completions("new", "rolling-d") == completions("rules", "rolling-d") == ["rolling-die"]
    assert completions("judge", "aoj-129") == ["aoj-1290"]
    assert completions("show", "x.yaml", "--uns") == ["--unsolved"]
    assert completions("new", "./my") == ["file"]
    assert all(completions(name, "") == ["file"] for name in ("solve", "check", "show", "play", "analyze", "graph"))
