"""Counting the solutions of a constraint problem in compiled code."""

from collections.abc import Callable
from functools import partial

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


def counted(job: NativeJob, program: Program, run: Run) -> tuple[int, Callable[[], tuple[Record, ...]]]:
    """The number of solutions, and a function that reads one of them, if there are any. Call it at most once."""
    message = job.run(program, run)
    *fields, listed = program.source.results[0].parts
    _, count, *_ = map(message.read, fields)
    return count, partial(message.read, listed)
