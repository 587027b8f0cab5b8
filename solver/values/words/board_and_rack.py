"""The part of a crossword position that a play is made against. `Position` adds what needs plays."""

from functools import cached_property

from solver.base.errors import PuzzleError
from solver.values import boards
from solver.values.base import Dict, Frozen, Value, brief
from solver.values.words.tile_sets import EMPTY
from solver.values.words.word_games import WordGame


class BoardAndRack(Frozen):
    """A board and a rack, as the laid texts `laid` and `held`. `held` is None if the rack is not known."""

    game: WordGame
    laid: str
    held: str | None

    def __init__(self, game: WordGame, laid: str, held: str | None) -> None:
        if held is not None and len(held) > game.rack_size:
            why = f"the rack {brief(game.tiles.spell(held))} has {len(held)} tiles, and a rack holds {game.rack_size}"
            raise PuzzleError(why, mend="a game with larger racks needs its `rack_size`")
        self.__dict__.update(game=game, laid=laid, held=held)

    def _as_board(self, values: list[Value]) -> boards.Board:
        return boards.square([values[row.start : row.stop] for row in self.game.premiums.rows])

    @cached_property
    def board(self) -> boards.Board:
        """The tile on each square: `.` for none, and a blank in lower case."""
        return self._as_board([self.game.tiles.names[ord(tile)] for tile in self.laid])

    @property
    def tile_values(self) -> Dict:
        """The points for each tile that `board`, `rack` or a play's `tiles` can hold."""
        return Dict(zip(self.game.tiles.names[1:], self.game.tiles.values[1:], strict=True))

    @property
    def rack(self) -> tuple[str, ...]:
        return tuple(self.game.tiles.names[ord(tile)] for tile in self.held or "")

    @property
    def is_opening(self) -> bool:
        return not self.laid.strip(EMPTY)

    def along(self, line: range) -> str:
        return self.laid[line.start : line.stop : line.step]

    def beside(self, square: int, across: bool) -> tuple[str, str]:
        """The unbroken tiles just before a square and just after it."""
        line, index = self.game.premiums.line_through(square, across)
        tiles = self.along(line)
        return tiles[:index].rpartition(EMPTY)[2], tiles[index + 1 :].partition(EMPTY)[0]
