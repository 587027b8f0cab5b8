"""Counting the solutions of a constraint problem in compiled code."""

from solver.base.limits import Run
from solver.core.typed import Typed
from solver.engines.native.program import NativeJob, Program
from solver.engines.native.query_typing import RulebookTyper
from solver.language.parts import Query
from solver.language.scope import Locals, Scope
from solver.values.records import Record


def counting_job(scope: Scope, query: Query, local: Locals) -> NativeJob:
    def roots(typer: RulebookTyper) -> list[Typed]:
        return [typer.problem.query(query, typer.locals_from_python(local), lists_all=False)]

    return NativeJob(scope, local, ("count", query), roots, allows_gaps=False)


def counted(job: NativeJob, program: Program, run: Run) -> tuple[int, tuple[Record, ...]]:
    """How many there are, and one of them if there are any."""
    message, answer = job.run(program, run), program.source.results[0]
    names: tuple[str, ...] = answer.label  # type: ignore[assignment]
    found = dict(zip(names, map(message.read, answer.parts), strict=True))
    return found["count"], found["all"]
