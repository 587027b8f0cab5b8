"""What a task still tells the page when one of its searches runs out of time. The clock is the test's own."""

from types import SimpleNamespace

import pytest

import solver
from solver.base import limits
from solver.base.errors import LimitReached
from solver.tools.studio import setting
from solver.tools.studio.folder import Folder
from solver.tools.studio.task_context import Limits, TaskContext

SECONDS = 10


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(limits, "monotonic", lambda: clock.now)
    return clock


def context_for(folder, send):
    return TaskContext(Folder(folder), Limits(SECONDS, 1000), SimpleNamespace(send=send, poll=lambda: False), [])


def test_a_search_that_uses_all_its_time_leaves_time_for_the_rest(tmp_path, clock):
    context = context_for(tmp_path, lambda _: None)
    with context.fresh_limits():
        with pytest.raises(LimitReached), context.fresh_limits():
            clock.now += SECONDS + 1
            limits.current().check()
        limits.current().check()
        clock.now += SECONDS + 1
        with pytest.raises(LimitReached):
            limits.current().check()


def test_a_conflict_is_shown_before_the_search_for_a_smaller_one(tmp_path, clock, write):
    puzzle = solver.load(write("rules: sudoku\ngiven:\n  clues: [12.., ..3., ..4., ...1]\n"))
    sent = []

    def send(message):
        sent.append(message)
        if message["kind"] == "conflict":
            clock.now += SECONDS + 1

    setting.examine(context_for(tmp_path, send), puzzle._instance)
    [conflict] = [each["clues"] for each in sent if each["kind"] == "conflict"]
    assert sorted(tuple(each["at"]) for each in conflict) == [
        (0, 0),
        (1, 0),
        (2, 1),
    ]  # box 1 has no place for a 3
    assert "these clues conflict" in sent[-1]["lines"][0]
    assert "has a solution" not in "".join(sent[-1]["lines"])  # there was no time to find that out
