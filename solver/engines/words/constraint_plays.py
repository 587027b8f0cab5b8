"""Word plays by constraints: each stretch of a line is a pattern, and its squares are variables."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from constraint import BacktrackingSolver, Constraint, Problem

from solver.base.limits import Run, tick, ticking
from solver.values.words.lexicon import BLANK
from solver.values.words.patterns import ANY, CHOICE, Pattern
from solver.values.words.plays import Play
from solver.values.words.positions import Position
from solver.values.words.tile_sets import EMPTY, HELD_BLANK, held_as

_WORD = -1  # the variable for the whole word; the others are indexes in it
_WORDS_AT_ONCE = 16  # python-constraint prunes a domain in time that grows with the square of its size


class _FromTheRack(Constraint):  # type: ignore[misc]
    """The squares filled so far take no more of any tile than the rack holds."""

    def __init__(self, rack: Mapping[str, int]) -> None:
        self._rack = rack

    def __call__(self, variables: Sequence[int], domains: Any, chosen: dict[int, str], forward: bool = False) -> bool:
        tick()
        used = [held_as(chosen[index]) for index in variables if index in chosen]
        return all(used.count(tile) <= self._rack[tile] for tile in used)


class _Lines:
    def __init__(self, position: Position, held: str) -> None:
        self.position, self.game = position, position.game
        self.rack = Counter(held)
        symbols = self.game.symbols
        self.rack_symbols = [BLANK if tile == HELD_BLANK else symbols[ord(tile)] for tile in held]
        # For each letter that the rack can make, the tiles that make it.
        self.makers: dict[str, list[str]] = {}
        for code in range(2, len(symbols)):
            if held_as(chr(code)) in self.rack:
                self.makers.setdefault(symbols[code], []).append(chr(code))

    def cross_check(self, square: int, across: bool) -> frozenset[str] | None:
        """The letters that make a word the other way on an empty square; None if it has no neighbour that way."""
        before, after = (tiles.translate(self.game.symbols) for tiles in self.position.beside(square, not across))
        if not before and not after:
            return None
        return self.game.words.compatible(before + CHOICE + after).intersection(self.makers)

    def plays(self, line: range, across: bool, starts: Sequence[int]) -> Iterator[Play]:
        tiles = self.position.along(line)
        checks = {i: self.cross_check(line[i], across) for i in ticking(range(len(line))) if tiles[i] == EMPTY}
        joins = {i for i, square in enumerate(line) if checks.get(i, True) is not None or square in starts}
        for first, stop in self._stretches(tiles):
            free = [i for i in range(first, stop) if i in checks]
            sets = [letters for i in free if (letters := checks[i]) is not None]
            if joins.isdisjoint(range(first, stop)) or not all(sets) or (not across and len(free) == len(sets) == 1):
                continue  # the last is one tile that makes an across word, and is counted there
            text = "".join(self._symbol(tiles[i], checks.get(i)) for i in range(first, stop))
            words = self.game.words.matching(Pattern(text, sets=sets), self.rack_symbols)
            for batch in range(0, len(words), _WORDS_AT_ONCE):
                for laid in self._spellings(tiles[first:stop], words[batch : batch + _WORDS_AT_ONCE]):
                    yield Play(self.position, line[first], across, laid)

    def _symbol(self, tile: str, check: frozenset[str] | None) -> str:
        """A square's symbol in a pattern."""
        if tile != EMPTY:
            return self.game.symbols[ord(tile)]
        return ANY if check is None else CHOICE

    def _stretches(self, tiles: str) -> Iterator[tuple[int, int]]:
        """Where a word could start and stop: no tile touches either end, and the rack can fill the gaps."""
        for first in range(len(tiles)):
            if first > 0 and tiles[first - 1] != EMPTY:
                continue
            for stop in range(first + 2, len(tiles) + 1):
                tick()
                gaps = tiles.count(EMPTY, first, stop)
                if gaps > self.rack.total():
                    break
                if gaps and tiles[stop : stop + 1] in ("", EMPTY):
                    yield first, stop

    def _spellings(self, stretch: str, words: Sequence[str]) -> Iterator[str]:
        """Every way to fill the stretch's empty squares from the rack so that it reads as one of the words."""
        gaps, symbols = [index for index, tile in enumerate(stretch) if tile == EMPTY], self.game.symbols
        words = [word for word in ticking(words) if all(word[index] in self.makers for index in gaps)]
        if not words:
            return
        problem = Problem(BacktrackingSolver())
        problem.addVariable(_WORD, words)
        for index in gaps:
            letters = sorted({word[index] for word in words})
            problem.addVariable(index, [tile for letter in letters for tile in self.makers[letter]])
            problem.addConstraint(lambda word, tile, at=index: word[at] == symbols[ord(tile)], (_WORD, index))
        problem.addConstraint(_FromTheRack(self.rack), gaps)
        for solution in problem.getSolutionIter():
            yield "".join(solution.get(index, tile) for index, tile in enumerate(stretch))


def legal_plays(position: Position, run: Run) -> Iterator[Play]:
    premiums, lines = position.game.premiums, _Lines(position, position.held or "")
    starts = premiums.starts if position.is_opening else []
    for across in (True,) if starts and premiums.is_symmetric else (True, False):
        for line in premiums.rows if across else premiums.columns:
            for play in lines.plays(line, across, starts):
                run.visited += 1
                yield play
