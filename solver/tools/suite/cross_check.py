"""Which engines can answer a test, and whether they agree."""

from collections.abc import Iterator, Sequence

from solver.base.limits import Run
from solver.language.rulebook import Rulebook
from solver.queries import ENGINES_FOR
from solver.values.base import Value, brief
from solver.values.reals import is_near
from solver.values.records import Answer

MOST_STEPS = 2_000_000  # of effort, a few seconds: a constraint engine that needs more is left out


def searches_behind(book: Rulebook, names: frozenset[str]) -> list[str]:
    """The `find` queries among the names and all that they depend on."""
    reached = book.reach(names)
    return [name for name, query in book.queries.items() if name in reached and query.kind != "value"]


def _has_cpsat() -> bool:
    from solver.queries.constraint_engines import has_cpsat

    return has_cpsat()


def engines_for(book: Rulebook, names: frozenset[str]) -> list[str]:
    """One engine's name for each different way to compute the names. With no search, any engine is the same."""
    kinds = {book.queries[name].traits for name in searches_behind(book, names)}
    models = sorted({kind.model for kind in kinds})
    ways: dict[tuple[str, ...], str] = {}
    for engine in (engine for model in models for engine in ENGINES_FOR[model]):
        if engine == "cpsat" and not _has_cpsat():
            continue
        ways.setdefault(tuple(engine if engine in ENGINES_FOR[m] else ENGINES_FOR[m][0] for m in models), engine)
    return [each for each in ways.values() if each != "planner" or any(kind.is_guided for kind in kinds)] or ["auto"]


def took_part(engine: str, runs: Sequence[Run], queries: frozenset[str]) -> bool:
    """Whether an engine that was asked for made a search behind the queries, and did not leave them all to another."""
    if engine not in ("native", "planner"):  # only these hand work back
        return True
    # A judge's run is compiled whole, and has a further run for each case that it handed back.
    is_judge_compiled = not any(run.query.startswith("case ") for run in runs)
    return any(
        run.engine == engine and (run.query in queries or (run.query == "print" and is_judge_compiled)) for run in runs
    )


def chose_differently(one: Value, other: Value) -> bool:
    """Whether two engines gave different solutions, as they may. What is computed from those may then differ too."""
    if isinstance(one, tuple):
        return any(map(chose_differently, one, other))
    if (kind := one._question.query.kind) == "solutions":
        return bool(one._fields["all"].first(100) != other._fields["all"].first(100))
    return bool(kind == "solution" and one.values != other.values)


def _are_alike(one: Value, other: Value) -> bool:
    if isinstance(one, float):
        return is_near(one, other)
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def disagreements(where: str, engines: tuple[str, str], one: Value, other: Value) -> Iterator[str]:
    """A line for each part in which two engines' answers differ and should not."""
    parts: list[tuple[str, Value, Value]] = []
    if isinstance(one, Answer) and isinstance(other, Answer):
        query = one._question.query
        fields = (name for name in one._fields if name != one._question.scope.rulebook.notation)  # it spells `moves`
        settled = [name for name in fields if query.first or name not in query.traits.unsettled]
        settled = [name for name in settled if name != "proof"]  # each engine has its own
        parts = [(f".{name}", getattr(one, name), getattr(other, name, None)) for name in settled]
    elif isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        parts = [(f"[{index}]", *pair) for index, pair in enumerate(zip(one, other, strict=True))]
    elif isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        parts = [(f"[{brief(key)}]", one[key], other[key]) for key in one]
    elif not _are_alike(one, other):
        yield f"{where} is {brief(one, 300)} on {engines[0]}, and {brief(other, 300)} on {engines[1]}"
    for step, first, second in parts:
        yield from disagreements(where + step, engines, first, second)
