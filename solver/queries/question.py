"""One `find` query with its bindings: what each kind of query is handed."""

from contextlib import ContextDecorator
from dataclasses import dataclass

from solver.base.errors import PuzzleError
from solver.core.evaluator.evaluator import FAILURES
from solver.engines.graphs.states import State, StateSpace
from solver.language.parts import Query
from solver.language.scope import Locals, Scope
from solver.values.base import Value, whole

Fields = dict[str, Value]  # of an answer


@dataclass(eq=False)
class Question:
    scope: Scope
    query: Query
    local: Locals
    engine: str  # `auto`, or one of those for its kind of model

    def option(self, name: str, default: Value = None) -> Value:
        expression = self.query.options.get(name)
        return default if expression is None else self.scope.evaluate(expression, self.local)

    def count(self, name: str, least: int | None = 0) -> int | None:
        """An option that is an integer, or None if it is absent or null."""
        value = self.option(name)
        try:
            return None if value is None else whole(value, f"`{name}`", least)
        except PuzzleError as error:
            raise error.at(self.query.options[name].place) from None


def space_of(question: Question) -> StateSpace:
    """The state graph, with the query's own starts, goal and estimate."""
    return StateSpace(question.scope, question.query, question.local)


def only_start(question: Question, space: StateSpace) -> State:
    """The start, for a query that takes exactly one."""
    if len(space.starts) != 1:
        why = f"`{question.query.kind}` follows one start, and there are {len(space.starts)}"
        raise PuzzleError(why, mend="choose one with `start:`, or each in turn with `for:`")
    return space.starts[0]


class reporting_bugs(ContextDecorator):
    """Turns an engine's TypeError or the like into a RuntimeError, so that it is not blamed on the user's rules."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, FAILURES) and not isinstance(error, PuzzleError | RecursionError):
            raise RuntimeError(f"a bug in an engine: {error!r}") from error
