"""Every example in the README and in docs/ runs, and every public name is documented.

A `yaml` block is a whole file, which must load and meet its `expect`; a first line `# name.yaml` saves it. A `pycon`
block is a doctest. A `console` block has `$ ` commands, each followed by its output, where `...` matches anything.
The blocks of one page run in order, in a folder that holds a copy of puzzles/.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import solver
from solver.cli import COMMANDS
from solver.core.attributes import EXPOSED_TYPES
from solver.core.table import BUILTINS
from solver.language import keys, layers, query_kinds
from solver.queries.expectations import differences
from tests.support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    text = page.read_text("utf-8")
    return [(text.count("\n", 0, m.start()) + 1, m[2], dedent(m[3])) for m in FENCED.finditer(text)]


def run_yaml(text):
    named = re.match(r"# ([\w./-]+\.ya?ml)\n", text)
    path = Path(named[1] if named else ".example.yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    try:
        puzzle = solver.load(path)
        for name, expectation in puzzle._instance.expectations.items():
            yield from (each.describe(name) for each in differences(puzzle.ask(name), expectation.value))
    except solver.PuzzleError as error:
        yield str(error)


def run_console(text):
    environment = {**os.environ, "PYTHONUNBUFFERED": "1", "COLUMNS": "80"}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), environment["PATH"]])
    before, *examples = re.split(r"^\$ ", text, flags=re.MULTILINE)
    if before:
        yield "a console block starts with `$ `"
    for example in examples:
        command, expected = re.split(r"(?<!\\)\n", example, maxsplit=1)
        streams = {"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        printed = subprocess.run(command, shell=True, **streams, encoding="utf-8", env=environment, timeout=120).stdout
        wanted, got = (re.sub(r" +$", "", each, flags=re.MULTILINE).strip("\n") for each in (expected, printed))
        if not re.fullmatch(".*".join(map(re.escape, wanted.split("..."))), got, re.DOTALL):
            yield f"$ {command}\n{printed}-- but the page has --\n{expected}"


def run_pycon(text, names):
    report = []
    test = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.append, clear_globs=False)
    names.update(test.globs)
    return report


def failures(page):
    names = {}
    runners = {"yaml": run_yaml, "console": run_console, "pycon": lambda text: run_pycon(text, names)}
    for line, language, text in blocks(page):
        if language not in (*runners, "text", "sh", "toml", "json", "python"):
            yield f"{page.name}:{line}: the block needs a language; `text` is never run"
        yield from (f"{page.name}:{line}: {fault}" for fault in runners.get(language, lambda _: ())(text))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    monkeypatch.chdir(tmp_path)
    if found := list(failures(page)):
        pytest.fail("\n\n".join(found), pytrace=False)


def test_a_wrong_example_of_each_kind_is_caught(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wrong = [
        "yaml\nqueries: {q: {value: 1}}\nexpect: {q: 2}",
        "yaml\nqeries: 1",
        "pycon\n>>> 1\n2",
        "console\n$ echo a\nb",
    ]
    right = ["yaml\n# a.yaml\ntitle: A", "console\n$ cat a.yaml\n...\ntitle: A", "pycon\n>>> x = 1", "pycon\n>>> x\n1"]
    assert len(list(failures(write("".join(f"```{block}\n```\n" for block in wrong), "page.md")))) == len(wrong)
    assert list(failures(write("".join(f"```{block}\n```\n" for block in right), "page.md"))) == []


def links(page):
    prose = re.sub(r"`[^`]*`", "", FENCED.sub("", page.read_text("utf-8")))
    return re.findall(r"\]\((?!\w+:)([^)\s]+)", prose)


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    assert [link for link in links(page) if not resolves(link, page)] == []


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    assert sorted({f"docs/{page.name}" for page in pages} - set(links(readme))) == []


def spans():
    return [span for page in PAGES for span in re.findall(r"`([^`]+)`", FENCED.sub("", page.read_text("utf-8")))]


TABLES = (
    keys.FILE,
    keys.NEED,
    keys.STATE,
    keys.MOVE,
    keys.VARIABLE,
    keys.JUDGE,
    query_kinds.OPTIONS,
    layers.SHOW,
    layers.LEGEND,
)
TABLES += (keys.GAME,)
NAMES = {
    "built-ins": set(BUILTINS),
    "attributes": {name for owner in EXPOSED_TYPES for name in owner._exposed},
    "keys": {key for table in TABLES for key in table},
    "queries": {name for kind, details in query_kinds.KINDS.items() for name in (kind, *details.fields)},
}


@pytest.mark.parametrize("group", NAMES)
def test_every_name_is_documented(group):
    assert sorted(NAMES[group] - set(re.findall(r"\w+", " ".join(spans())))) == []


def test_every_command_is_documented():
    assert sorted(set(COMMANDS) - set(re.findall(r"\bpuzzle (\w+)", "\n".join(spans())))) == []
