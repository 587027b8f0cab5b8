"""The scheduler, with engines that only pretend to work."""

import pytest

from solver.base.errors import OutOfMemory
from solver.base.limits import ResourceLimits, Run, tick
from solver.engines.interface import CannotAnswer, Engine, SimpleEngine
from solver.queries.scheduler import first_answer


class Late(Engine):
    """Ready at the second check of the limits."""

    def __init__(self, name, work):
        self.name, self.work, self.checks, self.ending = name, work, 0, None

    def answer(self):
        return self.work()

    def prepare(self, running, seconds):
        self.checks += seconds > 0
        return self.checks > 1

    def stand_down(self, running, seconds, is_answered):
        self.ending = running, is_answered


def endless():
    while True:
        tick()


def raising(error):
    def work():
        raise error

    return work


def answered(*engines, **options):
    with ResourceLimits(time_limit=20):
        return first_answer(engines, run := Run(), **options), run.engine, run.obstacle


def test_a_quick_engine_is_not_overtaken():
    native = Late("native", endless)
    assert (answered(SimpleEngine("python", lambda: 1), native), native.ending) == (
        (1, "python", None),
        ("python", True),
    )


def test_an_engine_that_is_ready_takes_over():
    assert answered(SimpleEngine("python", endless), Late("native", lambda: 2)) == (2, "native", None)


def test_the_earlier_engine_starts_again_if_a_later_one_cannot_answer():
    turns = iter([endless, lambda: 3])
    assert answered(SimpleEngine("python", lambda: next(turns)()), Late("native", raising(CannotAnswer("no")))) == (
        3,
        "python",
        "no",
    )


def test_a_later_engine_is_tried_when_memory_runs_out():
    python = SimpleEngine("python", raising(OutOfMemory("full")))
    assert answered(python, Late("native", lambda: 4))[:2] == (4, "native")
    with pytest.raises(OutOfMemory):
        answered(python, Late("native", raising(CannotAnswer("no"))))


def test_a_question_that_covers_another_compiles_both():
    inner = Late("native", endless)
    outer = SimpleEngine("python", lambda: first_answer([SimpleEngine("python", endless), inner], Run()))
    assert (answered(outer, Late("native", lambda: 5), covers=True)[0], inner.checks) == (5, 0)
