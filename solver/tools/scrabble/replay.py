"""Replaying a game: each play scored again, beside the best that the rack allowed."""

import warnings
from collections.abc import Iterator
from typing import NamedTuple

from solver.base.errors import PuzzleError, PuzzleWarning
from solver.base.limits import ticking
from solver.queries.instance import Instance
from solver.tools.scrabble import setup
from solver.tools.scrabble.gcg import Event, Gcg
from solver.tools.scrabble.referee import Referee
from solver.values.records import Answer
from solver.values.words.positions import Position
from solver.values.words.typed_plays import Verdict, placement_fault

_NAMED = {
    "game-type": "variant",
    "lexicon": "word list",
    **dict.fromkeys(("tile-distribution", "tile-set", "tile"), "tile set"),
    **dict.fromkeys(("board-layout", "game-board"), "board"),
}


class Turn(NamedTuple):
    """`checked` is for a play; `top` for a play, pass or exchange whose rack is recorded."""

    event: Event
    checked: Verdict | None
    top: Answer | None
    faults: list[str]  # what cannot have happened, apart from a play's own score

    @property
    def is_misscored(self) -> bool:
        return self.checked is not None and self.checked.score != self.event.score


def _top(puzzle: Instance, position: Position, engine: str) -> Answer:
    plain = position._plain()
    with warnings.catch_warnings():
        # What is doubtful about the board is reported once, on the turn that made it so.
        warnings.filterwarnings("ignore", "warning: the board ", PuzzleWarning)
        top: Answer = puzzle.given(board=plain["board"], rack=plain["rack"]).ask("top", engine=engine)
    return top


def _is_withdrawn(events: list[Event], play: int) -> bool:
    later = (events[index].kind for index in range(play + 1, len(events)))
    return next((kind for kind in later if kind not in ("challenge", "time")), None) == "withdrawal"


def turns(puzzle: Instance, record: Gcg, engine: str = "auto") -> Iterator[Turn]:
    """Each event of a game, checked."""
    for key, what in _NAMED.items():
        if key in record.options:
            setup.check_named_setting(puzzle, what, *record.options[key])
    game = setup.game_of(puzzle)
    laid = game.read_board(None)
    before: tuple[str, str] | None = None  # who made the last play, and the board that it was made on
    referee = Referee(game)
    for index, event in enumerate(ticking(record.events)):
        checked = position = None
        board = laid
        try:
            if event.kind in ("play", "pass", "exchange"):
                position = Position(game, laid, game.tiles.read_rack(event.rack, brackets_all=True) or None)
                before = None
            if position and event.kind == "play":
                checked = position.check(event.text)
                if checked._play is None:
                    raise PuzzleError(f"{event.text} cannot be put on the board: {checked.why}")
                before, laid = (event.player, laid), position.after(checked._play).laid
            elif event.kind == "withdrawal":
                if before is None or before[0] != event.player:
                    raise PuzzleError(f"{event.player} did not make the last play, so cannot withdraw it")
                laid, before = before[1], None
            play = checked._play if checked else None
            faults = referee.faults(event, board, play)
            if play and not _is_withdrawn(record.events, index):
                faults += filter(None, [placement_fault(play.position, play)])
        except PuzzleError as error:
            raise error.at(event.place) from None
        yield Turn(event, checked, _top(puzzle, position, engine) if position and position.held else None, faults)
