"""The value of an expression, from Python or from compiled code."""

from typing import TYPE_CHECKING

from solver.base.limits import Run, current
from solver.engines.interface import SimpleEngine
from solver.engines.native.engine import NativeEngine
from solver.language.expressions.reader import Expression
from solver.language.scope import Locals, Scope
from solver.queries.scheduler import first_answer
from solver.values.base import Value

if TYPE_CHECKING:
    from solver.engines.native.program import NativeJob, Program


def value_of(scope: Scope, name: str, expression: Expression, local: Locals) -> Value:
    """Evaluates an expression. Even the `native` engine starts in Python, since most values take no time at all."""
    if scope.engine not in ("auto", "native"):
        return scope.evaluate(expression, local)
    run = Run(name, "python", "")

    def job() -> "NativeJob":
        from solver.engines.native import searching

        current().runs.append(run)
        return searching.value_job(scope, expression, local)

    def natively(job: "NativeJob", program: "Program") -> Value:
        from solver.engines.native import searching

        return searching.value(job, program, run)

    in_python = SimpleEngine("python", lambda: scope.evaluate(expression, local))
    return first_answer([in_python, NativeEngine(scope.rulebook, expression, run, job, natively)], run)
