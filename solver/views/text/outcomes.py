"""A game's outcome in words."""

from solver.base.errors import counted
from solver.language.game_section import GameSection
from solver.values.base import Value, brief
from solver.values.records import Answer
from solver.views.text.text_boards import printable


def player_name(game: GameSection, player: Value) -> str:
    if not game.names_players:
        return f"the {player} player"
    return printable(player) if isinstance(player, str) else f"player {brief(player)}"


def verdict(answer: Answer) -> str:
    question = answer._question
    if answer.result == "undecided":
        return f"neither player can force a win within {counted(question.count('within'), 'move')}"
    if answer.result == "draw":
        is_endless = answer.final in answer.states[:-1]
        return "a draw, in which play can go round for ever" if is_endless else "a draw"
    winner = player_name(question.scope.rulebook.game, answer.winner)
    if "margin" in answer._fields:
        return f"{winner} wins by {abs(answer.margin)}"
    return f"{winner} wins in {counted(answer.length, 'move')}" if answer.length else f"{winner} has won"
