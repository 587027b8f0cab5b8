"""A judge's output. Compiled code answers a run of cases, and Python any case at which that stops."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from solver.base.errors import PuzzleError
from solver.base.limits import Run, current
from solver.core.operations import each
from solver.engines.interface import Engine, SimpleEngine
from solver.engines.native.engine import NativeEngine
from solver.language.expressions.reader import Expression
from solver.language.lints import run_lints
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.queries.instance import Instance
from solver.queries.judge.cases import CaseReader
from solver.queries.kinds.value import value_of
from solver.queries.planning import Attempt, PlannerEngine, attempts_for
from solver.queries.route_search import warn_of_estimate
from solver.queries.scheduler import first_answer, uninterrupted
from solver.values.base import Value, kind, text

if TYPE_CHECKING:
    from solver.engines.native.program import NativeJob, Program
    from solver.engines.native.wire import Message

_MOST_FAILURES = 3  # after which each query is left to choose its own engine
_ENDLESS = 1 << 62


def output_lines(puzzle: Instance, given: str, name: str = "<stdin>", engine: str = "auto") -> Iterator[str]:
    """The judge's output for the input text `given`, a line at a time, as cases are answered."""
    output = _Output(cases := CaseReader(puzzle, given, name, engine))
    run_lints(cases.whole_input)
    while not output.is_done:
        try:
            output.advance()
        finally:
            lines, output.lines = output.lines, []
            yield from lines  # even if a later case went wrong


class _Output:
    def __init__(self, cases: CaseReader) -> None:
        self.lines: list[str] = []
        self.is_done = False
        self._cases = cases
        self._kept: list[Value] = []  # of each case so far, for `last`
        self._run = Run("print", "python", "")
        scope, book = cases.whole_input, cases.whole_input.rulebook
        # Joint moves are built for each case's sizes, and only Python reads a notation or makes checks.
        reads_notation = book.notation and any(each.kind == "replay" for each in book.queries.values())
        is_compiled = scope.engine in ("auto", "native") and not (book.has_joint_moves or reads_notation or book.checks)
        self._failures_left = _MOST_FAILURES if is_compiled else 0
        self._case: tuple[Scope | None, int] | None = None  # the next, if Python has read it, and where it ends
        self._planner = PlannerEngine(self._attempts, self._answer_one, beside=["native"], run=self._run)

    def advance(self) -> None:
        """Answers at least one more case, or finds that there is none."""
        cases, scope = self._cases, self._cases.whole_input
        if not self._failures_left or (cases.total is not None and cases.number > cases.total):
            return self._answer_one()
        engines: list[Engine[None]] = [
            SimpleEngine("python", self._answer_one),
            NativeEngine(scope.rulebook, cases.judge, self._run, self._job, self._natively),
        ]
        if scope.engine == "auto" and not scope.is_plain:
            engines.append(self._planner)
        first_answer(engines, self._run, "native" if scope.engine == "native" else "", covers=True)
        if self._run.obstacle:
            self._failures_left = 0
        return None

    def _add(self, lines: Value, kept: Value, position: int) -> None:
        if self._cases.judge.ending:
            self._kept.append(kept)
        if self._cases.number > 1 and self._cases.judge.between is not None:
            self.lines.append(self._cases.judge.between)
        self.lines += lines
        self._cases.pass_to(position)
        self._case = None
        self._planner.restart()

    def _read(self) -> tuple[Scope | None, int]:
        self._case = self._case or (self._cases.read(), self._cases.tokens.position)
        return self._case

    def _attempts(self) -> list[Attempt]:
        """The planner's attempts at the case that compiled code is on. Python finds their plans in the case's scope."""
        judge = self._cases.judge
        with suppress(PuzzleError):
            if (scope := self._read()[0]) is not None:
                return attempts_for(scope, frozenset[str]().union(*(each.names for each in judge.of_each_case())))
        return []

    def _answer_one(self) -> None:
        cases, ending = self._cases, self._cases.judge.ending
        scope, end = self._read()
        if scope is None:
            self.is_done = True
            if ending:
                self.lines += printed_lines(cases.whole_input, "last", ending.output, {ending.local: tuple(self._kept)})
            return cases.finish()
        try:
            lines = printed_lines(scope, "print", cases.judge.output, NO_LOCALS)
            kept = value_of(scope, "keep", ending.kept, NO_LOCALS) if ending else None
        except PuzzleError as error:
            error.context.append(f"in case {cases.number} of {cases.name}")
            raise
        return self._add(lines, kept, end)

    def _job(self) -> "NativeJob":
        from solver.engines.native.judge_typing import judge_job

        if not any(run is self._run for run in current().runs):
            current().runs.append(self._run)
        return judge_job(self._cases.whole_input, self._cases.tokens.text, self._place)

    def _place(self) -> tuple[int, int, int]:
        cases = self._cases
        return cases.start, cases.number, _ENDLESS if cases.total is None else min(cases.total, _ENDLESS)

    def _natively(self, job: "NativeJob", program: "Program") -> None:
        from solver.engines.native.library_call import NativeFallback

        def on_print(message: "Message", position: int) -> None:
            lines, kept = message.read(program.source.results[0].parts[0])
            self._add(lines, kept, position)

        self._run.unit = "states"
        try:
            job.run(program, self._run, on_print=on_print)
        except NativeFallback as obstacle:
            self._failures_left -= 1
            current().runs.append(Run(f"case {self._cases.number}", "python", "", obstacle=str(obstacle)))
        finally:
            book = self._cases.whole_input.rulebook
            if self._run.rests_on_estimate:
                for query in filter(book.must_test_estimate, book.queries.values()):
                    warn_of_estimate(book, query)
        uninterrupted(self._answer_one)


def printed_lines(scope: Scope, key: str, output: Expression, local: Locals) -> list[str]:
    """The lines that `print` or `last` gives, as `key` says."""
    try:
        value = value_of(scope, key, output, local)
        return [_line(item) for item in (each(value) if isinstance(value, tuple | frozenset) else [value])]
    except PuzzleError as error:
        raise error.at(output.place) from None


def _line(value: Value) -> str:
    if callable(value):
        raise PuzzleError(f"cannot print {kind(value)}", mend="call it, with its arguments in parentheses")
    return " ".join(map(_line, each(value))) if isinstance(value, tuple | frozenset) else text(value)
