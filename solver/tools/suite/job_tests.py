"""Running one job's tests. Whatever goes wrong becomes a result, so it cannot stop the others."""

import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError, PuzzleWarning, suggest
from solver.base.limits import ResourceLimits
from solver.tools.suite import recording, slowdowns
from solver.tools.suite.file_tests import Tests
from solver.tools.suite.job_files import expected_names, open_puzzle, read_job, rulebook_name, rules_of
from solver.tools.suite.jobs import UNRECORDED, Job, Outcome, Result, Settings
from solver.tools.suite.keywords import is_chosen


@contextmanager
def recording_outcome(result: Result) -> Iterator[None]:
    """Puts in the result the block's time, its warnings, the files that it reads and any error."""
    began = perf_counter()
    with warnings.catch_warnings(record=True) as caught, files.noting_reads(result.inputs):
        warnings.simplefilter("always", PuzzleWarning)
        try:
            yield
        except PuzzleError as error:
            result.refuse(error)
        except (LimitReached, MemoryError) as error:
            result.outcome, result.remarks = Outcome.STOPPED, str(error) or "stopped: the machine has no more memory"
        except Exception as error:
            result.outcome, result.remarks = Outcome.CRASHED, f"a fault in Puzzlewright itself: {error!r}"
    result.warnings += dict.fromkeys(str(each.message) for each in caught if issubclass(each.category, PuzzleWarning))
    result.seconds += perf_counter() - began


def run_job(job: Job, settings: Settings) -> Iterator[Result]:
    """The result of each of the job's tests that the settings choose."""
    whole = Result(job, job.name, rulebook=rulebook_name(job))
    if job.verdict:
        whole.outcome, whole.remarks = job.verdict
        if whole.outcome.is_trouble or is_chosen(job, "", settings):
            yield whole
    elif job.member:
        if is_chosen(job, job.name, settings):
            yield _run_member(whole, settings)
    elif not job.judge or is_chosen(job, job.name, settings):
        yield from _run_file(whole, settings)


def _run_member(result: Result, settings: Settings) -> Result:
    job = result.job

    def new_tests() -> Tests:
        assert job.member
        return Tests(job, rules.with_member(job.member), settings)

    with recording_outcome(result):
        rules, result.inputs = rules_of(job)
        with files.noting_reads(result.inputs):
            new_tests().run(result)
    _fail_if_slower(result, (), new_tests, settings)
    return result


def _run_file(whole: Result, settings: Settings) -> Iterator[Result]:
    """`whole` is the result of loading the file. It is given only if that goes wrong, or if there is no test."""
    job = whole.job

    def new_tests() -> Tests:
        return Tests(job, open_puzzle(document), settings, stamp)

    with recording_outcome(whole), ResourceLimits(settings.time_limit, settings.memory_limit):
        document, content = read_job(job)
        whole.rulebook = whole.rulebook or rulebook_name(job, document)
        names = [job.name] if job.judge else expected_names(document)
        if not settings.update:
            _refuse_unknown(job, names)
            if not any(is_chosen(job, name, settings) for name in names or [""]):
                return
        stamp = files.stamp_of(content) if settings.update else ""
        tests = new_tests()
        fresh = recording.unrecorded(tests.puzzle.scope, job.is_built_on) if settings.update and not job.judge else []
        _refuse_unknown(job, [*names, *fresh])
    if whole.outcome.is_trouble:
        yield whole
        return
    if not names and not fresh and not job.has_cases and is_chosen(job, "", settings):
        is_judge = tests.puzzle.rulebook.judge is not None
        whole.outcome, whole.remarks = (
            Outcome.SKIPPED,
            "no cases were found for it" if is_judge else "it has no `expect`",
        )
        yield whole
    already_run = set[str]()
    for name in (*names, *fresh):
        if is_chosen(job, name, settings) and job.only in (None, UNRECORDED if name in fresh else name):
            result = Result(job, name, rulebook=whole.rulebook, inputs=whole.inputs)
            if not already_run:  # the first test pays for loading
                result.seconds, result.warnings = whole.seconds, whole.warnings
            with recording_outcome(result):
                tests.run(result)
            _fail_if_slower(result, already_run, new_tests, settings)
            already_run.add(name)
            yield result


def _refuse_unknown(job: Job, names: Sequence[str]) -> None:
    for name in job.chosen:
        if name not in names:
            raise PuzzleError(f"{job.file} has no test `{name}`", mend=suggest(name, names, "tests"))


def _fail_if_slower(
    result: Result, already_run: Collection[str], new_tests: Callable[[], Tests], settings: Settings
) -> None:
    before, factor = slowdowns.usage_before(result.job, result.name, already_run), settings.max_slowdown
    if before is None or result.outcome is not Outcome.PASSED:
        return
    more_states = slowdowns.more_states(result, before, factor)
    if not more_states and slowdowns.more_time(result, before, factor):
        # The compiler, or another program, may have taken the time.
        with recording_outcome(again := Result(result.job, result.name)):
            new_tests().run(again)
        result.seconds = min(result.seconds, again.seconds)
    if slower := more_states or slowdowns.more_time(result, before, factor):
        result.outcome, result.remarks = Outcome.FAILED, slower
