"""The native engine for word plays: which positions it takes, and the calls to its kernel."""

from array import array
from collections import deque
from functools import cached_property
from itertools import repeat
from math import comb, prod
from string import ascii_uppercase, digits
from weakref import WeakKeyDictionary

from solver.base.limits import Run, reserve, tick, ticking
from solver.engines.words.kernel import KEEP_ALL, LARGEST_RACK, Game, Handle, Report, library, word_index
from solver.values.words.plays import Play
from solver.values.words.positions import Position
from solver.values.words.tile_sets import EMPTY, HELD_BLANK
from solver.values.words.word_games import WordGame

_PLAY_BYTES = 700
_SQUARE_BYTES = 200
_MOST_SPELLINGS = 2048  # of one word; the kernel cannot pause among them
_PLAYS_BETWEEN_PAUSES = 1024
_LONGEST_NAME = len("500SF ")


class Found:
    """The plays that a search kept, in no order, as `report.hpp` writes them. Most are never made into a `Play`.

    `count` is that of every legal play, unless only the best were sought.
    """

    __slots__ = ("_numbers", "_position", "_spellings", "_text", "best", "count", "has_extra_tiles", "has_unknown_word")

    def __init__(
        self, position: Position, spellings: list[str], report: Report, numbers: "array[int]", text: str
    ) -> None:
        self._position, self._spellings, self._numbers, self._text = position, spellings, numbers, text
        self.count: int = report.count
        self.best: int | None = report.best if text else None
        self.has_unknown_word: int = report.has_unknown_word
        self.has_extra_tiles: int = report.has_extra_tiles

    def notations(self) -> list[str]:
        return self._text.translate(self._spellings).split("\n")[:-1]

    def plays(self, limit: int | None = None) -> tuple[Play, ...]:
        """The first plays by score and then notation."""
        ranking = _Ranking(self, limit)
        count = len(ranking.scores)
        reserve(count * _PLAY_BYTES, "the list of plays")
        plays = tuple(map(object.__new__, repeat(_RankedPlay, count)))
        # Filling the slots in bulk takes a third of the time of calling a constructor for each play.
        for slot, values in ("score", ranking.scores), ("_ranking", repeat(ranking)), ("_rank", range(count)):
            deque(map(vars(_RankedPlay)[slot].__set__, plays, values), maxlen=0)
        return plays


class _Ranking:
    """Found plays in order, up to a limit. Which play has which rank is left until more than a score is read."""

    def __init__(self, found: Found, limit: int | None) -> None:
        self.found = found
        self._unsorted = found._numbers[::3].tolist()
        self.scores = sorted(self._unsorted, reverse=True)[:limit]

    @cached_property
    def notations(self) -> list[str]:
        return self.found.notations()

    @cached_property
    def tiles(self) -> list[str]:
        return self.found._text.split(EMPTY)

    @cached_property
    def order(self) -> list[int]:
        """For each rank, the play's place among those found."""
        least = self.scores[-1]
        order = [place for place, score in enumerate(self._unsorted) if score >= least]
        order.sort(key=self.notations.__getitem__)
        order.sort(key=self._unsorted.__getitem__, reverse=True)
        return order


class _RankedPlay(Play):
    """A play that holds only its score and its rank, and looks up the rest."""

    __slots__ = ("_rank", "_ranking", "score")
    _rank: int
    _ranking: _Ranking

    @property
    def position(self) -> Position:  # type: ignore[override]
        return self._ranking.found._position

    @property
    def notation(self) -> str:  # type: ignore[override]
        ranking = self._ranking
        return ranking.notations[ranking.order[self._rank]]

    @property
    def start(self) -> int:  # type: ignore[override]
        return self._ranking.found._numbers[3 * self._ranking.order[self._rank] + 1]

    @property
    def across(self) -> bool:  # type: ignore[override]
        return bool(self._ranking.found._numbers[3 * self._ranking.order[self._rank] + 2])

    @property
    def laid(self) -> str:  # type: ignore[override]
        ranking = self._ranking
        return ranking.tiles[ranking.order[self._rank]].partition(HELD_BLANK)[2]


class _Searcher:
    """The memory for one search at a time in one game. It does not refer to the game, so both can be freed."""

    def __init__(self, game: WordGame) -> None:
        kernel = library()
        premiums, tiles, room = game.premiums, game.tiles, _PLAYS_BETWEEN_PAUSES + _MOST_SPELLINGS
        self._index = word_index(game.words, "".join(game.symbols[2::2]))
        reserve(_SQUARE_BYTES * len(premiums.squares), "the search for plays")
        counts = [-1 if count is None else min(count, 1 << 40) for count in tiles.counts]
        self._tables = [array("q", table) for table in (*zip(*premiums.squares, strict=True), tiles.values, counts)]
        self._numbers = array("q", [0]) * (3 * room)
        self._text = array("H", [0]) * (room * (_LONGEST_NAME + max(premiums.width, premiums.height) + 1))
        self._report = Report(self._numbers.buffer_info()[0], self._text.buffer_info()[0], _PLAYS_BETWEEN_PAUSES)
        rules = Game(
            self._index.address,
            *(table.buffer_info()[0] for table in self._tables),
            premiums.width,
            premiums.height,
            premiums.is_symmetric,
            len(tiles.letters),
            min(game.rack_size, LARGEST_RACK + 1),
            game.bingo,
        )
        self._search = Handle(kernel.new_search(rules, self._report), kernel.delete_search)
        self._begin, self._resume = kernel.begin_search, kernel.resume_search
        self._spellings = ["\n", " ", *tiles.spellings[2:], *digits, *ascii_uppercase]

    def search(self, position: Position, mode: int, run: Run) -> Found:
        report, held = self._report, position.held or ""
        is_over = self._begin(self._search.address, (position.laid + held).encode("utf-16"), len(held), mode)
        numbers, text = self._numbers[: 3 * report.kept], self._text[: report.text_size]
        while not is_over:
            run.visited, best = report.count, report.best
            reserve(len(numbers) // 3 * _PLAY_BYTES, "the list of plays")
            is_over = self._resume(self._search.address)
            if report.best > best and mode != KEEP_ALL:
                del numbers[:], text[:]
            numbers += self._numbers[: 3 * report.kept]
            text += self._text[: report.text_size]
        run.visited = report.count
        tick()
        return Found(position, self._spellings, report, numbers, str(text, "utf-16"))


class _Engine:
    """What is kept for a game: whether its numbers fit the kernel's, and the searchers that no thread is using."""

    def __init__(self, game: WordGame) -> None:
        premiums, self.idle = game.premiums, list[_Searcher]()
        lines = ticking(premiums.rows + premiums.columns)
        factor = max(prod(sorted(premiums.squares[s].word for s in line)[-game.rack_size :]) for line in lines)
        tile = max(1, *game.tiles.values) * max(square.letter for square in premiums.squares)
        most = tile * (premiums.width + premiums.height + LARGEST_RACK) ** 2 * factor + game.bingo
        self.could_overflow = most > 2**58


_engines: WeakKeyDictionary[WordGame, _Engine] = WeakKeyDictionary()


class Refused(Exception):
    """The position is beyond the kernel's limits. The message names the limit."""


def _check_rack(position: Position, held: str) -> None:
    if len(held) > LARGEST_RACK:
        raise Refused(f"a rack of more than {LARGEST_RACK} tiles")
    blanks, premiums = held.count(HELD_BLANK), position.game.premiums
    longest = min(len(held), max(premiums.width, premiums.height))
    if sum(comb(longest, n) for n in range(min(blanks, len(held) - blanks) + 1)) > _MOST_SPELLINGS:
        raise Refused(f"a rack of {len(held)} tiles with {blanks} blanks")


def search(position: Position, mode: int, run: Run) -> Found:
    """The plays that the mode keeps. Raises `Refused`, or `toolchain.Unavailable`, before it has found any."""
    game, held = position.game, position.held or ""
    if (engine := _engines.get(game)) is None:
        engine = _engines.setdefault(game, _Engine(game))
    if engine.could_overflow:
        raise Refused("scores that may not fit in 64 bits")
    if 1 << len(held) > _MOST_SPELLINGS:
        _check_rack(position, held)
    try:
        searcher = engine.idle.pop()
    except IndexError:
        searcher = _Searcher(game)
    found = searcher.search(position, mode, run)
    engine.idle.append(searcher)
    return found
