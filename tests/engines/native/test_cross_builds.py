"""Each kernel links for the systems that the README names. Only linking is tried here."""

import pytest

import solver
from solver.engines.native import searching
from solver.engines.native.toolchain import Compilation, library_command
from tests.support.paths import ROOT

TARGETS = [
    ("win32", "x86_64-windows-gnu"),
    ("win32", "aarch64-windows-gnu"),
    ("darwin", "aarch64-macos"),
    ("linux", "aarch64-linux-gnu"),
]


def searches():
    scope = solver.load(ROOT / "puzzles/dice/courtyard.yaml")._instance.scope
    return searching.search_job(scope, (scope.rulebook.queries["route"],), {}, False).program().source.text


def counting():
    from solver.engines.native.counting import counting_job

    scope = solver.loads("{variables: {x: {in: range(3)}}, queries: {all: {find: solutions}}}")._instance.scope
    return counting_job(scope, scope.rulebook.queries["all"], {}).program().source.text


@pytest.mark.cross
@pytest.mark.parametrize(("system", "target"), TARGETS)
def test_each_kernel_links(system, target):
    sources = {
        "entry_0": searches(),
        "shared_exchange": counting(),
        "resume_search": '#include "engines/planner/kernel/kernel.hpp"\n',
        "new_index": '#include "engines/words/kernel.hpp"\n',
    }
    for name, source in sources.items():
        assert name.encode() in Compilation(library_command(system, target), source, "rules.so", system).result()
