"""Asking one loaded file's queries or running its case, on each engine, and comparing with what is expected."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from solver.base import files
from solver.base.errors import LimitReached, Place, PuzzleError, describe
from solver.base.limits import ResourceLimits, Run
from solver.engines.constraints.model.effort import Exhausted, budget
from solver.language.lints import run_lints
from solver.language.parts import Expectation
from solver.queries.expectations import differences
from solver.queries.instance import Instance
from solver.queries.judge.cases import judge_of
from solver.queries.judge.output import output_lines
from solver.queries.judge.recorded import first_difference
from solver.queries.puzzle_files import FilePuzzle
from solver.tools.suite import changes, cross_check, recorded_answers, recording
from solver.tools.suite.arbitrary import is_arbitrary
from solver.tools.suite.changes import Loss
from solver.tools.suite.job_files import shown_path
from solver.tools.suite.jobs import Correction, Job, Mismatch, Outcome, Result, Settings
from solver.tools.suite.slowdowns import visited_in
from solver.values.base import Value, brief

_MOST_SHOWN = 20
# What `--update` says when it records a loss.
_RECORDED_LOSSES = {
    Loss.SOLUTION: "there is no solution",
    Loss.UNIQUENESS: "the solution is no longer unique",
    Loss.SOLVED: "the puzzle is no longer solved",
    Loss.LEGAL: "the moves are no longer legal",
}


class Tests:
    """The tests of one loaded file, which share its answers."""

    def __init__(self, job: Job, puzzle: Instance, settings: Settings, stamp: str = "") -> None:
        self.job, self.puzzle, self.stamp, self.settings = job, puzzle, stamp, settings
        self.book = puzzle.rulebook
        self.has_warned = False
        self._runs: dict[str, list[Run]] = {}  # by the engine that was asked for

    def limits(self) -> ResourceLimits:
        return ResourceLimits(self.settings.time_limit, self.settings.memory_limit)

    @contextmanager
    def noting_runs(self, result: Result, engine: str) -> Iterator[None]:
        """Applies the limits, and notes the searches that are made. The result has the most that an engine visited."""
        with self.limits() as limits:
            first = len(limits.runs)
            try:
                yield
            finally:
                self._runs.setdefault(engine, []).extend(runs := limits.runs[first:])
                result.visited = dict(Counter(result.visited) | visited_in(runs))

    def searches_behind(self, name: str, engine: str) -> list[Value]:
        """The answers of the searches that were made for a query."""
        scope = self.puzzle.scope_on(engine)
        return [scope[each] for each in cross_check.searches_behind(self.book, frozenset([name])) if each in scope]

    def run(self, result: Result) -> None:
        if self.job.member:
            self.test_member(result, self.job.member)
            return
        if self.job.judge:
            self.test_case(result)
        else:
            try:
                self.test_query(result)
            except PuzzleError as error:
                raise error.at(self.book.queries[result.name].place) from None
        if result.outcome is Outcome.FAILED and not self.has_warned:
            # A comparison that never holds is often why an answer is wrong.
            self.has_warned = True
            with suppress(LimitReached), self.limits():
                run_lints(self.puzzle.scope, self.puzzle.expectations)

    def on_each_engine(
        self, result: Result, names: frozenset[str], attempt: Callable[[str], tuple[Value, list[Mismatch]]]
    ) -> dict[str, Value]:
        """What each engine answered. The result gains their mismatches, and a message if a limit stopped one."""
        is_cross_check = self.settings.cross_check
        engines = cross_check.engines_for(self.book, names) if is_cross_check else [self.settings.engine]
        answers, stops, found = {}, [], dict[str, tuple[Mismatch, list[str]]]()
        for engine in engines:
            try:
                most_steps = cross_check.MOST_STEPS if is_cross_check and engine != "auto" else None
                with self.noting_runs(result, engine), budget(most_steps):
                    answers[engine], mismatches = attempt(engine)
            except Exhausted:
                if engine == engines[-1] and not answers:  # all have run out, so one goes on with no budget
                    engines.append("auto")
                continue
            except LimitReached as error:
                stops.append(f"{error} (on {engine})" if is_cross_check else str(error))
                continue
            except PuzzleError as error:
                if len(engines) > 1:
                    error.context.append(f"on the {engine} engine")
                raise
            for mismatch in mismatches:
                found.setdefault(mismatch.message, (mismatch, []))[1].append(engine)
        result.engines = list(answers)
        if is_cross_check:
            reached = self.book.reach(names)
            result.engines = [each for each in answers if cross_check.took_part(each, self._runs[each], reached)]
        result.mismatches = [
            replace(mismatch, only_on=f" (on {', '.join(by)})") if len(by) < len(answers) else mismatch
            for mismatch, by in found.values()
        ]
        result.remarks = "\n".join(stops)
        result.outcome = Outcome.FAILED if found else Outcome.STOPPED if stops else Outcome.PASSED
        return {} if stops else answers

    def test_query(self, result: Result) -> None:
        name = result.name
        expectation = self.book.expect.get(name)

        def attempt(engine: str) -> tuple[Value, list[Mismatch]]:
            value = self.puzzle.ask(name, engine=engine)
            if expectation is None:
                return value, []
            searches = partial(self.searches_behind, name, engine)
            return value, changes.mismatches(name, value, expectation.value, expectation.place_of, searches)

        answers = self.on_each_engine(result, frozenset([name]), attempt)
        are_agreed = self.compare_engines(result, name, list(answers))
        if are_agreed and self.settings.update and answers and (expectation is None or result.mismatches):
            with self.limits():
                is_one_of_many = is_arbitrary(self.puzzle.scope_on(next(iter(answers))), name)
            if is_one_of_many:
                why = f"`{name}` shows one of several solutions, and another engine or version may show another"
                if expectation is None:
                    result.outcome, result.remarks = Outcome.SKIPPED, f"not recorded: {why}"
                else:
                    result.remark(f"not updated: {why}\n  expect a cost or a count instead")
                return
            if expectation is None:
                result.outcome, result.remarks = Outcome.FAILED, f"{name}: nothing expected yet"
            try:
                with self.limits():
                    data = recording.new_expectation(list(answers.values()), expectation)
                    warning = self.loss(name, expectation, next(iter(answers))) if expectation else None
                result.correction = Correction(data, self.stamp, warning)
            except PuzzleError as error:
                result.remark(f"not updated: {error}")

    def test_member(self, result: Result, member: FilePuzzle) -> None:
        """A puzzle must meet what its file records and, unless that says otherwise, have a solution."""
        if (name := recorded_answers.main_query(self.book)) is None:
            mend = "record the answers with `puzzle import`, and test those"
            raise PuzzleError("no query of these rules looks for a solution", self.book.place, mend)

        def attempt(engine: str) -> tuple[Value, list[Mismatch]]:
            value = self.puzzle.ask(name, engine=engine)
            found = list(recorded_answers.unmet_claims(self.puzzle, member, name, value))
            if not member.known and recording.has_no_solution(value):
                found.append(Mismatch(member.place, f"{name}.found", True, False, "this puzzle has no solution"))
            return value, found

        self.compare_engines(result, name, list(self.on_each_engine(result, frozenset([name]), attempt)))

    def compare_engines(self, result: Result, name: str, engines: list[str]) -> bool:
        """Whether they agree. If not, the result fails."""
        with self.limits():
            disagreements = list(self.disagreements(name, engines))
        if disagreements:
            result.outcome = Outcome.FAILED
            result.remark("\n".join(disagreements[:_MOST_SHOWN]))
        return not disagreements

    def loss(self, name: str, old: Expectation, engine: str) -> str | None:
        """A warning, if correcting the expectation would record that the puzzle has been broken."""
        value = self.puzzle.scope_on(engine)[name]
        lost = changes.loss(value, list(differences(value, old.value)), self.searches_behind(name, engine))
        if lost is None:
            return None
        mend = "if that was not meant, mend the puzzle and restore its `expect`"
        return describe(f"{old.place_of(())}: warning: `{name}` now records that {_RECORDED_LOSSES[lost]}", None, mend)

    def disagreements(self, name: str, engines: list[str]) -> Iterator[str]:
        """Where engines differ on the query, or on a search that it used, even in fields that nothing expects."""
        for engine in engines[1:]:
            one, other = self.puzzle.scope_on(engines[0]), self.puzzle.scope_on(engine)
            searches = cross_check.searches_behind(self.book, frozenset([name]))
            is_open = any(
                cross_check.chose_differently(one[each], other[each])
                for each in searches
                if each in one and each in other
            )
            for each in dict.fromkeys(searches if is_open else [*searches, name]):
                if each in one and each in other:
                    for disagreement in cross_check.disagreements(each, (engines[0], engine), one[each], other[each]):
                        yield describe(f"the engines disagree: {disagreement}", self.book.queries[each].place)

    def test_case(self, result: Result) -> None:
        job, checker = self.job, self.settings.checker
        if job.answer is None and not self.settings.update and not checker:
            mend = "put its answer in a .out or .ans file beside it, record one with `--update`, or pass `--checker`"
            raise PuzzleError("this case has no answer", Place(job.file, 1), mend)
        shown = shown_path(job, job.answer or job.path.with_suffix(".out"))
        with self.limits():
            given = files.decode(files.read_bytes(job.path), job.file)
            content = files.read_bytes(job.answer) if job.answer else b""
            expected = files.decode(content, shown)

        def attempt(engine: str) -> tuple[str, list[Mismatch]]:
            output = "".join(line + "\n" for line in output_lines(self.puzzle, given, job.file, engine))
            if checker:
                if (said := checker.complaint(job.path, job.answer, output)) is None:
                    return output, []
                return output, [Mismatch(Place(job.file, 1), "output", expected, output, f"wrong answer: {said}")]
            if not job.answer or not (difference := first_difference(expected, output)):
                return output, []
            line, wanted, got = difference
            sides = ["no more lines" if side is None else brief(side, 300) for side in (wanted, got)]
            message = "expected {}, got {}".format(*sides)
            grids = changes.output_grids(expected, output, line)
            return output, [Mismatch(Place(shown, line), f"line {line}", wanted, got, message, grids=grids)]

        names = frozenset().union(*(each.names for each in judge_of(self.puzzle).expressions()))
        outputs = set(self.on_each_engine(result, names, attempt).values())
        if checker:  # it may accept several outputs, and what it rejects must not be recorded
            return
        if len(outputs) > 1 and (result.mismatches or not job.answer):
            result.outcome = Outcome.FAILED
            result.remark("the engines disagree")
        elif self.settings.update and outputs and (result.mismatches or not job.answer):
            if not job.answer:
                result.outcome, result.remarks = Outcome.FAILED, f"{shown}: nothing expected yet"
            result.correction = Correction(outputs.pop(), files.stamp_of(content))
