"""The tasks that show a judge problem: its input files, and the cases of one of them."""

from contextlib import suppress
from pathlib import Path

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError
from solver.language.scope import NO_LOCALS, Scope
from solver.queries.instance import Instance
from solver.queries.judge.cases import CaseReader
from solver.queries.judge.output import printed_lines
from solver.queries.judge.recorded import answer_file, first_difference
from solver.tools.studio.read_tasks import answers_of, drawn
from solver.tools.studio.task_context import TaskContext
from solver.tools.suite.discovery import find_jobs
from solver.tools.suite.job_tests import run_job
from solver.tools.suite.jobs import Settings

_MOST_DRAWN = 24  # cases of one file, beside the first that fails
_MOST_LINES = 12  # shown of one case's output


def input_files(context: TaskContext, name: str) -> None:
    """Tests each input file of the judge, as `puzzle test` does."""
    settings = Settings(time_limit=context.limits.seconds, memory_limit=context.limits.megabytes)
    for job in find_jobs([context.open(name).name]):
        if job.path.suffix.lower() == ".in":
            context.stop_if_cancelled()
            for result in run_job(job, settings):
                context.send("input", name=job.file, status=result.outcome, message=result.message)


def cases(context: TaskContext, name: str, file: str) -> None:
    """Sends the first cases of an input, and the first that fails, each with its output and its picture."""
    given = context.open(file)
    reader = CaseReader(context.open(name).puzzle(), files.decode(given.content, given.name), given.name)
    recorded = answer_file(Path(given.name))
    expected = files.lines_of(files.read_text(files.ordinary(recorded))) if recorded else []
    judge, at, has_failed = reader.judge, 0, False
    while reader.number <= _MOST_DRAWN or (recorded and not has_failed):
        with context.fresh_limits():
            if (scope := reader.read()) is None:
                return
            try:
                output, fault = "\n".join(printed_lines(scope, "print", judge.output, NO_LOCALS)), ""
                lines = output.split("\n") if output or judge.ending is None else []
            except (PuzzleError, LimitReached) as error:
                lines, fault = [], str(error)
        if reader.number > 1 and judge.between is not None:
            at += judge.between.count("\n") + 1
        wanted, at = expected[at : at + len(lines)], at + len(lines)
        differs = bool(recorded and first_difference("\n".join(wanted), "\n".join(lines)))
        # After a failure, the recorded lines may no longer be in step with the cases.
        status = "" if has_failed else "failed" if fault or differs else "passed" if recorded else ""
        has_failed = has_failed or status == "failed"
        if reader.number <= _MOST_DRAWN or status == "failed":
            context.send(
                "case",
                number=reader.number,
                status=status,
                output=fault or _shown(lines),
                expected=_shown(wanted) if differs and status else None,
                picture=_picture(context, scope),
            )
        else:
            context.send("progress", words=f"case {reader.number:,}")
        reader.pass_to(reader.tokens.position)


def _shown(lines: list[str]) -> str:
    return "\n".join(line[:300] for line in lines[:_MOST_LINES]) + ("\n…" if len(lines) > _MOST_LINES else "")


def _picture(context: TaskContext, scope: Scope) -> str:
    case = Instance(scope, {})
    with suppress(PuzzleError, LimitReached):
        answers = answers_of(context, case, forgives=True)
        with context.fresh_limits():
            return drawn(case, answers)
    with suppress(PuzzleError, LimitReached), context.fresh_limits():  # a query that this case does not use may fail
        return drawn(case, {})
    return ""
