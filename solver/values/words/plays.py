"""A play in a crossword game, and how it scores."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import ClassVar

from solver.values.base import Value
from solver.values.grids import Cell
from solver.values.records import Record
from solver.values.words.board_and_rack import BoardAndRack
from solver.values.words.tile_sets import EMPTY, held_as

PLAY_FIELDS = ("notation", "word", "score", "tiles", "cells", "cross_words", "leave")


class Play(Record):
    """The whole word, `laid` from the square `start`. Most plays are only sorted, so fields are computed late."""

    _kind = "a play"
    _exposed = frozenset(PLAY_FIELDS)
    _fields: ClassVar[Mapping[str, Value]] = MappingProxyType(dict.fromkeys(PLAY_FIELDS))  # type: ignore[misc]
    position: BoardAndRack
    start: int
    across: bool
    laid: str
    notation: str
    score: int

    def __init__(self, position: BoardAndRack, start: int, across: bool, laid: str) -> None:
        game = position.game
        notation = f"{game.premiums.name(start, across)} {laid.translate(game.tiles.spellings)}"
        self.__dict__.update(position=position, start=start, across=across, laid=laid, notation=notation)
        self.__dict__["score"] = self._score()

    @cached_property
    def placed(self) -> dict[int, str]:
        """The new tiles, by square."""
        board, step = self.position.laid, 1 if self.across else self.position.game.premiums.width
        squares = range(self.start, self.start + step * len(self.laid), step)
        return {square: tile for square, tile in zip(squares, self.laid, strict=True) if board[square] == EMPTY}

    def crossings(self) -> Iterator[tuple[int, str]]:
        """The square of each new tile that makes a word the other way, and that word."""
        for square, tile in self.placed.items():
            before, after = self.position.beside(square, not self.across)
            if before or after:
                yield square, before + tile + after

    def _score(self) -> int:
        game = self.position.game
        values, squares, placed = game.tiles.values, game.premiums.squares, self.placed
        total = game.bingo if len(placed) == game.rack_size else 0
        words = [(list(placed), self.laid), *(([square], word) for square, word in self.crossings())]
        for covered, word in words:
            points, factor = sum(values[ord(tile)] for tile in word), 1
            for square in covered:
                points += values[ord(placed[square])] * (squares[square].letter - 1)
                factor *= squares[square].word
            total += points * factor
        return total

    @property
    def word(self) -> str:
        return self.laid.translate(self.position.game.tiles.capitals)

    @property
    def tiles(self) -> tuple[str, ...]:
        return tuple(self.position.game.tiles.names[ord(tile)] for tile in self.placed.values())

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(map(self.position.board.grid.cell_at, self.placed))

    @property
    def cross_words(self) -> tuple[str, ...]:
        return tuple(word.translate(self.position.game.tiles.capitals) for _, word in self.crossings())

    @property
    def leave(self) -> str | None:
        if self.position.held is None:
            return None
        left = self.position.held
        for tile in self.placed.values():
            left = left.replace(held_as(tile), "", 1)
        return self.position.game.tiles.spell_rack(left)
