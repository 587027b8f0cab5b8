"""Typing the queries that add up scores and chances, as `search/valued_queries.hpp` and `search/simulation.hpp` do."""

from collections.abc import Callable, Collection

from solver.core import types
from solver.core.passes.inference import Env
from solver.core.typed import Literal, Primitive, Typed, convert, state_function
from solver.core.types import BOOL, INT, NULL, REAL, TEXT, Type, join, list_of
from solver.engines.native.expression_typing import NOTHING, ExpressionTyper
from solver.language.aims import HURRIES, Aim, aim_of, why_one_choice
from solver.language.parts import Query

Search = tuple[str, list[Typed], dict[str, Type]]  # a function, its arguments after the question, and its fields


def _flags(*values: bool) -> str:
    return ", ".join(str(each).lower() for each in values)


def final_score(typer: ExpressionTyper) -> Typed:
    """The file's `score`, as a function of the state."""
    score = typer.book.score
    return state_function("score", convert(typer.expression(score, {}), INT) if score else Literal(INT, 0))


def valued(typer: ExpressionTyper, query: Query, env: Env, reads: Callable[[Collection[str]], bool]) -> Search:
    """A `chance`, `expected` or `best` query. `reads` tells whether any of some fields may be read."""
    book, state = typer.book, typer.state_type
    aim, has_goal = aim_of(query.kind, book.has_scores), bool(book.goal) or "goal" in query.options
    flags = (Literal(BOOL, each) for each in (has_goal, not why_one_choice(book, query)))
    scoring = Primitive(NULL, "scoring", (final_score(typer), *flags))
    within, modulus = (
        typer.option(query, key, env) if key in query.options else NOTHING for key in ("within", "modulo")
    )
    if aim is Aim.ROUTE:
        fields = {"found": BOOL, "score": join(NULL, INT), "cost": join(NULL, INT), "moves": list_of(TEXT)}
        fields |= {"final": join(NULL, state), "states": list_of(state)}
        return f"best<{_flags(reads(('moves', 'final', 'states')))}>", [scoring, within], fields
    number = INT if "modulo" in query.options else REAL
    fields = {"probability": number} if aim is Aim.CHANCE else dict.fromkeys(("cost", "score"), join(NULL, number))
    hurries = HURRIES in query.options
    function = f"average<Aim::{aim.name.lower()}, {_flags(hurries, hurries or reads(('best_moves',)))}>"
    return function, [scoring, within, modulus], fields | {"best_moves": list_of(TEXT)}


def simulation(typer: ExpressionTyper, query: Query, env: Env, reads: Callable[[Collection[str]], bool]) -> Search:
    state = typer.state_type
    flags = _flags(types.holds(state, "dict", "union"), reads(("cost",)), typer.book.has_scores and reads(("score",)))
    fields = {"solved": BOOL, "steps": INT, "cost": INT, "score": INT, "final": state}
    return f"simulate<{flags}>", [typer.option(query, "steps", env), final_score(typer)], fields
