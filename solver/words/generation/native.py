"""The native engine for word plays: a game's tables, and the calls to its kernel."""

import sys
from array import array
from collections.abc import Iterable
from math import comb, prod
from typing import NamedTuple
from weakref import WeakKeyDictionary

from solver.base.limits import Run, reserve, tick, ticking
from solver.native import machine
from solver.native.kernels import play_layout as at
from solver.words.generation.word_graph import bank_count, word_graph
from solver.words.values.plays import Play
from solver.words.values.positions import Position
from solver.words.values.tile_sets import EMPTY, HELD_BLANK
from solver.words.values.word_games import WordGame

PLAY_BYTES = 700
_MOST_SPELLINGS = 2048  # of one word; the kernel cannot pause among them
_BY_SPOT = (at.TILES, at.CROSS_POINTS, at.MOST_POINTS, at.ANCHORS, at.RUN_EDGES, at.LETTERS)


class Found(NamedTuple):
    """`size` counts every legal play, unless only the best were sought."""

    size: int
    plays: list[Play]
    is_doubtful: bool


class _Desk:
    """The memory for one search at a time in one game. It does not refer to the game, so it goes when that does."""

    def __init__(self, game: WordGame) -> None:
        premiums, tiles = game.premiums, game.tiles
        self.header, self._tables = array("q", [0] * at.FIELD_COUNT), dict[int, "array[int]"]()
        self.squares = [-1, *(square for line in premiums.rows + premiums.columns for square in (*line, -1))]
        self.first_down = premiums.height * (premiums.width + 1)
        spots, banks, rack = len(self.squares), bank_count(len(tiles.letters)), at.LARGEST_RACK + 2
        graph = word_graph(game.words, "".join(game.symbols[2::2]))
        self._set(at.GRAPH, graph)
        self._lay_out(game)
        self._fill(at.VALUES, tiles.values)
        self._fill(at.COUNTS, (-1 if count is None else min(count, 1 << 40) for count in tiles.counts))
        sizes = {
            **dict.fromkeys(_BY_SPOT, spots),
            **dict.fromkeys((at.SEEN, at.SLOTS), len(tiles.values)),
            **dict.fromkeys((at.SHARED_SLOTS, at.BEST_SUMS, at.LEVELS), rack),
            at.ALLOWED: spots * banks,
            at.LEADS: spots * at.LEAD_SIZE,
            at.FRAMES: rack * at.FRAME_SIZE,
            at.GAPS: rack * at.GAP_SIZE,
        }
        for field, size in sizes.items():
            self._clear(field, size)
        self._clear(at.LAID, len(premiums.squares) + rack, "I")
        self._laid = memoryview(self._tables[at.LAID]).cast("B")
        header = self.header
        header[at.ROOT], header[at.BANK_COUNT], header[at.CODE_COUNT] = graph[-1], banks, len(tiles.values)
        header[at.SPOT_COUNT], header[at.FIRST_DOWN] = spots, self.first_down
        header[at.SQUARE_COUNT] = len(premiums.squares)
        header[at.RACK_SIZE], header[at.BINGO] = min(game.rack_size, rack), game.bingo
        header[at.PART_ROOM], header[at.KEPT_ROOM], header[at.TEXT_ROOM] = 4096, 256, 1024
        self._grow(at.NEEDS_PARTS)
        self._grow(at.NEEDS_PLAYS)
        self._address, self._generate = header.buffer_info()[0], machine.kernel("plays", "generate")

    def _lay_out(self, game: WordGame) -> None:
        premiums, spots = game.premiums, range(len(self.squares))
        across = {self.squares[spot]: spot for spot in spots[: self.first_down]}
        down = {self.squares[spot]: spot for spot in spots[self.first_down :]}
        kinds = [premiums.squares[square] for square in self.squares]  # a border's is never used
        searched = self.first_down if premiums.is_symmetric else len(spots)
        self._fill(at.SQUARES, self.squares)
        self._fill(at.TWINS, ((down if s < self.first_down else across)[self.squares[s]] for s in spots))
        self._fill(at.LETTER_FACTORS, (kind.letter for kind in kinds))
        self._fill(at.WORD_FACTORS, (kind.word for kind in kinds))
        self._fill(at.OPENINGS, (kinds[spot].start and spot < searched for spot in spots))

    def _set(self, field: int, table: "array[int]") -> None:
        self._tables[field], self.header[field] = table, table.buffer_info()[0]

    def _fill(self, field: int, items: Iterable[int]) -> None:
        self._set(field, array("q", items))

    def _clear(self, field: int, size: int, item: str = "q") -> None:
        reserve(array(item).itemsize * size, "the search for plays")
        self._set(field, array(item, [0]) * size)

    def _grow(self, need: int) -> None:
        for_plays = (at.KEPT_PLAYS, at.KEPT_ROOM, "q"), (at.TEXT, at.TEXT_ROOM, "I")
        for field, room, item in [(at.PARTS, at.PART_ROOM, "q")] if need == at.NEEDS_PARTS else for_plays:
            self._clear(field, 4 * self.header[room], item)
            self.header[room] *= 4

    def search(self, position: Position, mode: int, run: Run) -> Found:
        header, held = self.header, position.held or ""
        laid = (position.laid + held).encode(_UTF_32)
        self._laid[: len(laid)] = laid
        header[at.HELD_COUNT], header[at.MODE], header[at.STAGE] = len(held), mode, 0
        while (status := self._generate(self._address)) != at.DONE:
            run.visited = header[at.FOUND]
            tick()
            if status != at.PAUSED:
                self._grow(status)
                header[at.STAGE] = 0
        run.visited, kept = header[at.FOUND], header[at.KEPT]
        reserve(kept * PLAY_BYTES, "the list of plays")
        words = str(self._tables[at.TEXT][: header[at.TEXT_USED]], _UTF_32).split(EMPTY)
        pairs, squares, down = self._tables[at.KEPT_PLAYS], self.squares, self.first_down
        rows = ticking(zip(pairs[: 2 * kept : 2], pairs[1 : 2 * kept : 2], words, strict=False))
        plays = [Play(position, squares[spot], spot < down, word, score) for score, spot, word in rows]
        return Found(run.visited, plays, bool(header[at.DOUBTFUL]))


class _Table:
    """What is kept for a game: whether its numbers fit the kernel's, and the desks that no thread is using."""

    def __init__(self, game: WordGame) -> None:
        premiums, self.desks = game.premiums, list[_Desk]()
        lines = ticking(premiums.rows + premiums.columns)
        factor = max(prod(sorted(premiums.squares[s].word for s in line)[-game.rack_size :]) for line in lines)
        tile = max(1, *game.tiles.values) * max(square.letter for square in premiums.squares)
        self.could_overflow = (
            tile * (premiums.width + premiums.height + at.LARGEST_RACK) ** 2 * factor + game.bingo > 2**58
        )


_UTF_32 = f"utf-32-{sys.byteorder[0]}e"
_tables: WeakKeyDictionary[WordGame, _Table] = WeakKeyDictionary()


def _table(game: WordGame) -> _Table:
    return _tables.get(game) or _tables.setdefault(game, _Table(game))


def obstacle(position: Position) -> str | None:
    """What keeps the position off this engine, if anything does."""
    held = position.held or ""
    if _table(position.game).could_overflow:
        return "scores that may not fit in 64 bits"
    if len(held) > at.LARGEST_RACK:
        return f"a rack of more than {at.LARGEST_RACK} tiles"
    if 1 << len(held) > _MOST_SPELLINGS:
        blanks, premiums = held.count(HELD_BLANK), position.game.premiums
        longest = min(len(held), max(premiums.width, premiums.height))
        if sum(comb(longest, n) for n in range(min(blanks, len(held) - blanks) + 1)) > _MOST_SPELLINGS:
            return f"a rack of {len(held)} tiles with {blanks} blanks"
    return None


def search(position: Position, mode: int, run: Run) -> Found:
    """The plays that the mode keeps, in no order."""
    desks = _table(position.game).desks
    try:
        desk = desks.pop()
    except IndexError:
        desk = _Desk(position.game)
    found = desk.search(position, mode, run)
    desks.append(desk)
    return found
