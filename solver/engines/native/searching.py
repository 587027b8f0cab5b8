"""Answering a graph query or a value query in compiled code."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import Run
from solver.core.passes.compact_layouts import LONGEST_UNROLLED
from solver.core.tree import Local
from solver.core.typed import Origin, Typed
from solver.engines.graphs.states import StateSpace
from solver.engines.native.library_call import NativeFallback
from solver.engines.native.program import NativeJob, Program
from solver.engines.native.query_typing import LISTS_STATES, RulebookTyper
from solver.engines.native.wire import Message
from solver.language.caches import per_rulebook
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.language.scope import Locals, Scope
from solver.values.base import Value
from solver.values.records import Lazy

_MOST_TOGETHER = 4
_QUICK_IN_PYTHON = 5000  # states


def value_job(scope: Scope, expression: Expression, local: Locals) -> NativeJob:
    def roots(typer: RulebookTyper) -> list[Typed]:
        return [typer.value(scope.rulebook.lowered(expression, is_once=True), typer.locals_from_python(local))]

    return NativeJob(scope, local, expression, roots, allows_gaps=False)


def value(job: NativeJob, program: Program, run: Run) -> Value:
    """Runs a `value_job`, and gives its value."""
    return job.run(program, run).read(program.source.results[0])


@per_rulebook
def companions(book: Rulebook, query: Query) -> tuple[Query, ...]:
    """Queries to build together with this one, which need no data that it does not."""
    needed = book.reach(frozenset().union(*(each.names for each in book.graph_expressions())))
    plain = [
        each
        for each in book.queries.values()
        if each.traits.model == "graph" and not (each.start or each.clauses)
        if all(option.names <= needed for option in each.options.values())
    ]
    if query not in plain:
        return (query,)
    first = plain.index(query) // _MOST_TOGETHER * _MOST_TOGETHER
    return tuple(plain[first : first + _MOST_TOGETHER])


class Sizes(NamedTuple):
    """The lengths of the state's short lists, and the small integers among the data, by name."""

    lengths: tuple[tuple[str, int], ...] = ()
    numbers: tuple[tuple[str, int], ...] = ()


def sizes_of(scope: Scope, query: Query, local: Locals) -> Sizes:
    book, space = scope.rulebook, StateSpace(scope, query, local)
    try:
        start = dict(zip(space.names, space.starts[0], strict=True))
    except (PuzzleError, IndexError):
        return Sizes()
    used = book.reach(frozenset().union(*(part.names for move in book.moves.values() for part in move.expressions())))
    lengths = {name: len(value) for name, value in start.items() if type(value) is tuple}
    numbers = {name: scope[name] for name in sorted(used & scope.data.keys()) if type(scope[name]) is int}
    return Sizes(
        *(tuple(each for each in found.items() if 0 < each[1] <= LONGEST_UNROLLED) for found in (lengths, numbers))
    )


def search_job(
    scope: Scope, queries: Sequence[Query], local: Locals, lists_states: bool, sizes: Sizes | None = None
) -> NativeJob:
    """The job for some graph queries. With `sizes`, the build is for those alone, and fails if a list resizes."""

    def roots(typer: RulebookTyper) -> list[Typed]:
        if sizes:
            typer.lengths, typer.numbers = dict(sizes.lengths), dict(sizes.numbers)
        env, wanted = typer.locals_from_python(local), typer.supplied("lists_states", Origin(Local(LISTS_STATES)))
        return [typer.search(each, env, wanted, each.kind != "replay") for each in queries]

    return NativeJob(scope, {**local, LISTS_STATES: lists_states}, (queries, sizes), roots)


def result(job: NativeJob, program: Program, entry: int, query: Query, run: Run) -> Message:
    """Runs a search. If a rule fails far into it, Python raises the error without searching again."""
    try:
        return job.run(program, run, entry)
    except NativeFallback as obstacle:
        if obstacle.blamed and run.visited > _QUICK_IN_PYTHON:
            task, state = obstacle.blamed
            _try_in_python(StateSpace(job.scope, query, job.local), task, tuple(state._fields.values()))
        raise


def fields(job: NativeJob, program: Program, entry: int, query: Query, run: Run) -> dict[str, Value]:
    """The answer's fields. The last, if it is a list of states, is read only when it is wanted."""
    message = result(job, program, entry, query, run)
    answer = program.source.results[entry]
    names: tuple[str, ...] = answer.label  # type: ignore[assignment]
    found = dict(zip(names, map(message.read, answer.parts[:-1]), strict=False))
    last = answer.parts[-1]
    found[names[-1]] = Lazy(lambda: message.read(last), bulky=False) if last.kind == "list" else message.read(last)
    return found


def _try_in_python(space: StateSpace, task: int, state: tuple[Value, ...]) -> None:
    """Repeats in Python what failed in C++, to raise its error. The order is that of `Task` in `search/space.hpp`."""
    tasks: list[Callable[[tuple[Value, ...]], object]] = [
        space.is_goal,
        lambda state: list(space.successors(state)),
        lambda state: next(space.successors(state), None),
        space.estimate,
        space.distinct,
    ]
    tasks[task](state)
