"""Typing an `outcome` query, as `search/outcome.hpp` answers it."""

from dataclasses import replace

from solver.core import types
from solver.core.passes.inference import Env
from solver.core.tree import Rule
from solver.core.typed import Literal, Pack, Primitive, Typed, convert, state_function
from solver.core.types import BOOL, INT, NEVER, NULL, TEXT, Type, join, list_of
from solver.engines.games.game_rules import PARTS, RESULTS, SIDE, parts_mentioned
from solver.engines.native.expression_typing import NOTHING, ExpressionTyper
from solver.engines.native.valued_typing import final_score
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import Rulebook


def rules_for(book: Rulebook, query: Query) -> list[Rule]:
    """The moves to compile. If only `outcome` queries use them, they need not test whether the game is over."""
    if any(each.traits.model == "graph" and each.kind != "outcome" for each in (query, *book.queries.values())):
        return book.lowered_rules
    return [replace(rule, clauses=rule.clauses[1:]) for rule in book.lowered_rules]


def outcome(typer: ExpressionTyper, question: Typed, within: Typed, env: Env) -> Typed:
    """The typed answer to an `outcome` query."""
    game, state = typer.book.game, typer.state_type
    assert game

    def of_state(name: str, rule: Expression | None) -> Typed:
        if rule is None:
            return NOTHING
        return state_function(name, convert(typer.expression(rule, {}), INT))

    winners = typer.expression(game.winners, {})
    if winners.type == NEVER:
        return winners
    winner, labels = types.item_of(winners.type) or NEVER, list_of(TEXT)
    possible = -1 if PARTS in env else parts_mentioned(typer.book)
    ending, side = of_state("ending", game.ending), of_state("side", game.side)
    words = convert(winners, list_of(winner)), Pack(labels, tuple(Literal(TEXT, word) for word in RESULTS))
    fields = {"%doubt": BOOL, "result": TEXT, "winner": winner}
    if typer.book.has_scores:
        function, fields = "margin", fields | {"margin": INT, "length": INT}
        given = [final_score(typer), Literal(BOOL, typer.book.score is not None), ending, side]
        given.append(env.get(SIDE) or Literal(INT, 0))
    else:
        function, fields = "outcome", fields | {"length": join(NULL, INT)}
        given = [within, ending, of_state("stuck", game.stuck), side, Literal(INT, game.when_stuck)]
    fields |= {"best_moves": labels, "winning_moves": labels, "moves": labels, "final": state, "states": list_of(state)}
    arguments = question, *given, *words, env.get(PARTS) or Literal(INT, possible)
    return Primitive(Type("answer", tuple(fields.values()), tuple(fields)), f"{function}<{possible}>", arguments)
