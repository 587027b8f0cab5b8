"""A position in a crossword game: the board, and the rack of the player to move."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar

from solver.base.errors import PuzzleError
from solver.values import boards
from solver.values.base import Dict, Exposed, Value, brief, kind
from solver.values.records import Record
from solver.values.words.board_and_rack import BoardAndRack
from solver.values.words.plays import Play
from solver.values.words.tile_sets import EMPTY, held_as
from solver.values.words.typed_plays import Verdict, check
from solver.values.words.word_games import WordGame


class Position(BoardAndRack, Exposed):
    _kind = "a position"
    _exposed = frozenset(
        {"board", "rack", "premiums", "tile_values", "invalid_words", "check", "plays", "after", "doubts"}
    )
    find_plays: ClassVar[Callable[["Position"], tuple[Play, ...]]]  # `queries` supplies it, since it takes an engine

    @property
    def plays(self) -> tuple[Play, ...]:
        """Every legal play, by score and then notation."""
        if self.held is None:
            raise PuzzleError("there is no rack to play from", mend="write `word_position(game, position, rack)`")
        return Position.find_plays(self) if self.held else ()

    @cached_property
    def premiums(self) -> boards.Board:
        """For each square, its `letter` and `word` multipliers, and whether it is a `start`."""
        records = {premium: Record(premium._asdict()) for premium in set(self.game.premiums.squares)}
        return self._as_board([records[premium] for premium in self.game.premiums.squares])

    @cached_property
    def invalid_words(self) -> tuple[str, ...]:
        """The words on the board that are not in the lexicon, written as plays."""
        game, found = self.game, []
        for across, lines in ((True, game.premiums.rows), (False, game.premiums.columns)):
            for line in lines:
                index = 0
                for run in self.along(line).split(EMPTY):
                    if len(run) > 1 and not game.is_word(run):
                        found.append(f"{game.premiums.name(line[index], across)} {game.tiles.spell(run)}")
                    index += len(run) + 1
        return tuple(found)

    @property
    def doubts(self) -> tuple[str, ...]:
        """What could not have come about in a game, though it does not stop the search."""
        return (*self.word_doubts(), *self.tile_doubts())

    def word_doubts(self) -> list[str]:
        words = ", ".join(self.invalid_words)
        return [f"the board has words that are not in the word list: {words}"] if words else []

    def tile_doubts(self) -> list[str]:
        tiles, found = self.game.tiles, []
        for tile, seen in sorted(Counter(map(held_as, self.laid + (self.held or ""))).items()):
            if (most := tiles.counts[ord(tile)]) is not None and seen > most:
                name = "blanks" if tiles.spell(tile) == "?" else f"of {tiles.spell(tile)}"
                found.append(f"the board and the rack have {seen} {name}, and the game has {most}")
        return found

    def check(self, play: str) -> Verdict:
        """Whether a typed play such as `8D WORD` is legal, with its score and words, or why it is not."""
        if not isinstance(play, str):
            raise PuzzleError(f"a play is text such as '8D WORD', and {brief(play)} is {kind(play)}")
        return check(self, play)

    def after(self, play: Play) -> "Position":
        """The board with the play made, and no rack."""
        if isinstance(play, Verdict) and play._play:
            play = play._play
        if not isinstance(play, Play) or play.position.laid != self.laid:
            raise PuzzleError(f"`after` takes a play on this position's board, not {brief(play)}")
        laid = self.laid
        for square, tile in play.placed.items():
            laid = laid[:square] + tile + laid[square + 1 :]
        return Position(self.game, laid, None)

    def _plain(self) -> Value:
        rows = tuple(self.game.tiles.spell(self.along(row)) for row in self.game.premiums.rows)
        return Dict(board=rows, rack=None if self.held is None else self.game.tiles.spell_rack(self.held))

    def __eq__(self, other: object) -> bool:
        if not (isinstance(other, Position) and self.laid == other.laid):
            return False
        if self.game is not other.game and self.game._definition != other.game._definition:
            return False
        return self.held == other.held or sorted(self.held or "") == sorted(other.held or "") != []

    def __hash__(self) -> int:
        return hash(self.laid)

    def __repr__(self) -> str:
        return f"<a position of {len(self.laid) - self.laid.count(EMPTY)} tiles, rack {self._plain()['rack']}>"


def word_position(game: WordGame, board: Value, rack: Value) -> Position:
    if not isinstance(game, WordGame):
        raise PuzzleError(f"`word_position` takes a `word_game`, and {brief(game)} is {kind(game)}")
    if isinstance(rack, tuple):
        rack = "".join(f"[{tile}]" for tile in rack)
    if rack is not None and not isinstance(rack, str):
        raise PuzzleError(f"a rack is text such as 'RETAIN?', and {brief(rack)} is {kind(rack)}")
    if isinstance(board, Position):
        laid = board.laid if board.game is game else game.read_board(board._plain()["board"])
    else:
        laid = game.read_board(board)
    return Position(game, laid, None if rack is None else game.tiles.read_rack(rack))
