"""Running one job's tests. Whatever goes wrong becomes a result, so it cannot stop the others."""

import hashlib
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from time import perf_counter

from solver.base import files
from solver.base.errors import LimitReached, Place, PuzzleError, PuzzleWarning, describe
from solver.base.limits import ResourceLimits
from solver.engines.constraints.model.effort import Exhausted, budget
from solver.language.documents import Document, document_of, read_document
from solver.language.lints import run_lints
from solver.language.parts import Expectation
from solver.language.shared_rules import load_rulebook
from solver.queries.expectations import Difference, differences
from solver.queries.instance import Instance
from solver.queries.judge.cases import judge_of
from solver.queries.judge.output import output_lines
from solver.queries.judge.recorded import first_difference
from solver.queries.puzzle_files import FilePuzzle
from solver.tools.suite import cross_check, recorded_answers, recording
from solver.tools.suite.arbitrary import is_arbitrary
from solver.tools.suite.jobs import UNRECORDED, Correction, Job, Mismatch, Outcome, Result, Settings, name_test
from solver.tools.suite.keywords import chooser
from solver.values.base import Value, brief
from solver.values.records import plain

_MOST_SHOWN = 20


def stamp_of(content: bytes) -> str:
    """A hash that tells one version of a file from another."""
    return hashlib.sha256(content).hexdigest()


def read_job(job: Job) -> tuple[Document, bytes]:
    """The job's puzzle or judge rulebook, and the bytes that it was read from."""
    path = job.judge or job.path
    name = _shown(job, path) if job.judge else job.file
    content = files.read_bytes(path)
    return document_of(files.decode(content, name), name, path), content


def open_puzzle(document: Document) -> Instance:
    return Instance.of(load_rulebook(document))


def rules_of(job: Job) -> Instance:
    """The rulebook of a collection's puzzle, which is loaded and compiled once for all the puzzles of one run."""
    assert job.rules
    return _rules(job.rules, job.run)


@lru_cache(maxsize=1)
def _rules(path: Path, run: str) -> Instance:
    return open_puzzle(read_document(path))


def expected_names(document: Document) -> list[str]:
    """The tests of a file, found without loading its rules."""
    section = document.sections.get("expect")
    return list(document.source.entries(section.value, "`expect`")) if section else []


def _shown(job: Job, path: Path) -> str:
    """A neighbour of the job's file, named from where the user stands. A worker may stand elsewhere."""
    if path.parent not in job.path.parents:
        return str(path)
    return os.path.normpath(Path(job.file).parent / os.path.relpath(path, job.path.parent))


@contextmanager
def recording_outcome(result: Result) -> Iterator[None]:
    """Puts the time, the warnings and any error of the block in the result."""
    began = perf_counter()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PuzzleWarning)
        try:
            yield
        except PuzzleError as error:
            result.outcome, result.message = Outcome.BAD_INPUT, str(error)
        except (LimitReached, MemoryError) as error:
            result.outcome, result.message = Outcome.STOPPED, str(error) or "stopped: the machine has no more memory"
        except Exception as error:
            result.outcome, result.message = Outcome.CRASHED, f"a fault in Puzzlewright itself: {error!r}"
    result.warnings += dict.fromkeys(str(each.message) for each in caught if each.category is PuzzleWarning)
    result.seconds += perf_counter() - began


def run_job(job: Job, settings: Settings) -> Iterator[Result]:
    """The result of each of the job's tests that the settings choose."""

    def is_chosen(name: str) -> bool:
        return chooser(settings.keywords)(name_test(job.file, name))

    whole = Result(job, job.name)
    if job.verdict:
        whole.outcome, whole.message = job.verdict
        if whole.outcome.is_trouble or is_chosen(""):
            yield whole
        return
    if (job.judge or job.member) and not is_chosen(job.name):
        return
    if job.member:
        with recording_outcome(whole):
            Tests(job, rules_of(job).with_member(job.member), settings).test_member(whole, job.member)
        yield whole
        return
    with recording_outcome(whole), ResourceLimits(settings.time_limit, settings.memory_limit):
        document, content = read_job(job)
        names = [job.name] if job.judge else expected_names(document)
        if not settings.update and not any(map(is_chosen, names or [""])):
            return
        tests = Tests(job, open_puzzle(document), settings, stamp_of(content))
        fresh = recording.unrecorded(tests.puzzle.scope) if settings.update and not job.judge else []
    if whole.outcome.is_trouble:
        yield whole
        return
    if not names and not fresh and not job.has_cases and is_chosen(""):
        is_judge = tests.puzzle.rulebook.judge is not None
        yield Result(job, "", Outcome.SKIPPED, "no cases were found for it" if is_judge else "it has no `expect`")
    for name in filter(is_chosen, [*names, *fresh]):
        if job.only is None or job.only == (UNRECORDED if name in fresh else name):
            result = Result(job, name, seconds=whole.seconds, warnings=whole.warnings)
            whole.seconds, whole.warnings = 0, []  # the first test pays for loading
            with recording_outcome(result):
                tests.run(result)
            yield result


class Tests:
    """The tests of one loaded file, which share its answers."""

    def __init__(self, job: Job, puzzle: Instance, settings: Settings, stamp: str = "") -> None:
        self.job, self.puzzle, self.stamp, self.settings = job, puzzle, stamp, settings
        self.book = puzzle.rulebook
        self.has_warned = False

    def limits(self) -> ResourceLimits:
        return ResourceLimits(self.settings.time_limit, self.settings.memory_limit)

    def run(self, result: Result) -> None:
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
                with self.limits(), budget(cross_check.MOST_STEPS if is_cross_check and engine != "auto" else None):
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
        result.mismatches = [mismatch for mismatch, _ in found.values()]
        lines = [
            describe(each.message + (f" (on {', '.join(by)})" if len(by) < len(answers) else ""), each.place)
            for each, by in list(found.values())[:_MOST_SHOWN]
        ]
        if len(found) > _MOST_SHOWN:
            lines.append(f"and {len(found) - _MOST_SHOWN:,} more differences")
        result.message = "\n".join([*lines, *stops])
        result.outcome = Outcome.FAILED if found else Outcome.STOPPED if stops else Outcome.PASSED
        return {} if stops else answers

    def test_query(self, result: Result) -> None:
        name = result.name
        expectation = self.book.expect.get(name)

        def attempt(engine: str) -> tuple[Value, list[Mismatch]]:
            value = self.puzzle.ask(name, engine=engine)
            if expectation is None:
                return value, []
            return value, [_mismatch(name, expectation, each) for each in differences(value, expectation.value)]

        answers = self.on_each_engine(result, frozenset([name]), attempt)
        are_agreed = self.compare_engines(result, name, list(answers))
        if are_agreed and self.settings.update and answers and (expectation is None or result.mismatches):
            with self.limits():
                is_one_of_many = is_arbitrary(self.puzzle.scope_on(next(iter(answers))), name)
            if is_one_of_many:
                why = f"`{name}` shows one of several solutions, and another engine or version may show another"
                if expectation is None:
                    result.outcome, result.message = Outcome.SKIPPED, f"not recorded: {why}"
                else:
                    result.message += f"\nnot updated: {why}\n  expect a cost or a count instead"
                return
            result.outcome, result.message = Outcome.FAILED, result.message or f"{name}: nothing expected yet"
            try:
                with self.limits():
                    data = recording.new_expectation(list(answers.values()), expectation)
                    warning = self.loss(name, expectation, next(iter(answers))) if expectation else None
                result.correction = Correction(data, self.stamp, warning)
            except PuzzleError as error:
                result.message += f"\nnot updated: {error}"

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
            result.message = "\n".join(filter(None, [result.message, *disagreements[:_MOST_SHOWN]]))
        return not disagreements

    def loss(self, name: str, old: Expectation, engine: str) -> str | None:
        """A warning, if correcting the expectation would record that the puzzle has been broken."""
        scope = self.puzzle.scope_on(engine)
        behind = [scope[each] for each in cross_check.searches_behind(self.book, frozenset([name])) if each in scope]
        lost = recording.loss(scope[name], old.value, behind)
        mend = "if that was not meant, mend the puzzle and restore its `expect`"
        return lost and describe(f"{old.place_of(())}: warning: `{name}` now records that {lost}", None, mend)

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
        shown = _shown(job, job.answer or job.path.with_suffix(".out"))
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
            return output, [Mismatch(Place(shown, line), f"line {line}", wanted, got, message)]

        names = frozenset().union(*(each.names for each in judge_of(self.puzzle).expressions()))
        outputs = set(self.on_each_engine(result, names, attempt).values())
        if checker:  # it may accept several outputs, and what it rejects must not be recorded
            return
        if len(outputs) > 1 and (result.mismatches or not job.answer):
            result.outcome = Outcome.FAILED
            result.message = f"{result.message}\nthe engines disagree".lstrip()
        elif self.settings.update and outputs and (result.mismatches or not job.answer):
            result.outcome, result.message = Outcome.FAILED, result.message or f"{shown}: nothing expected yet"
            result.correction = Correction(outputs.pop(), stamp_of(content))


def _mismatch(name: str, expectation: Expectation, difference: Difference) -> Mismatch:
    try:
        actual = plain(difference.actual)
    except PuzzleError:  # JSON cannot hold it, which is no reason to hide that it is wrong
        actual = brief(difference.actual, 300)
    place = expectation.place_of(difference.path)
    return Mismatch(place, difference.where(name), plain(difference.expected), actual, difference.describe(name))
