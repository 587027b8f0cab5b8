"""What a game's record says that cannot have happened: its totals, racks, exchanges and adjustments."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from solver.base.errors import counted
from solver.tools.scrabble.gcg import Event
from solver.values.words.plays import Play
from solver.values.words.tile_sets import EMPTY, held_as
from solver.values.words.typed_plays import rack_fault
from solver.values.words.word_games import WordGame

_PLAYERS = 2


class Referee:
    """Sees a game's events in order. It goes on from what each records, so that one slip is one fault."""

    def __init__(self, game: WordGame) -> None:
        self._game, self._tiles = game, game.tiles
        self._totals = defaultdict[str, int](int)
        self._last_score = 0  # of the play that could be withdrawn

    def faults(self, event: Event, laid: str, play: Play | None) -> list[str]:
        """What is impossible about an event. `laid` is the board before it."""
        rack = self._tiles.read_rack(event.rack, brackets_all=True)
        # A rack is not counted with the board, since records fill in a rack that nobody saw with any tiles.
        found = list(self._too_many(rack, "the rack has"))
        change = event.score
        if play:
            found += filter(None, [rack_fault(play.position, play)])
            found += self._too_many("".join(play.placed.values()), "the board would have", laid)
            self._last_score = event.score
        elif event.kind == "withdrawal":
            change = -self._last_score
            if event.score not in (change, 0):  # some programs write +0, and lower only the total
                found.append(f"a withdrawal takes back {self._last_score}, and this scores {event.score}")
        elif event.kind in ("pass", "exchange") and event.score:
            found.append(f"{'a' if event.kind == 'pass' else 'an'} {event.kind} scores 0, not {event.score}")
        elif event.kind == "time" and event.score > 0:
            found.append(f"a time penalty cannot add {event.score}")
        elif event.kind == "end":
            found += self._end_faults(event, rack, laid)
        if event.kind == "exchange":
            found += self._exchange_faults(event.text, rack, laid)
        if event.total != (total := self._totals[event.player] + change):
            found.append(f"the total should be {total}, not {event.total}")
        self._totals[event.player] = event.total
        return found

    def _too_many(self, tiles: str, subject: str, laid: str = "") -> Iterator[str]:
        seen = Counter(map(held_as, tiles + laid))
        for tile in sorted(set(map(held_as, tiles))):
            if (most := self._tiles.counts[ord(tile)]) is not None and seen[tile] > most:
                yield f"{subject} {seen[tile]} of {self._tiles.spell(tile)}, and the game has {most}"

    def _lacking(self, tiles: str, rack: str) -> Iterator[str]:
        if rack and (lacking := Counter(tiles) - Counter(rack)):
            yield f"the rack lacks {self._tiles.spell_rack(''.join(lacking.elements()))}"

    def _exchange_faults(self, text: str, rack: str, laid: str) -> Iterator[str]:
        if text.isascii() and text.isdecimal() and len(text) < 18:
            count = int(text)
        else:
            count = len(tiles := self._tiles.read_rack(text, brackets_all=True))
            if text.strip("?"):  # some programs write `?` for each tile that was not shown
                yield from self._lacking(tiles, rack)
        if count > self._game.rack_size:
            yield f"it exchanges {counted(count, 'tile')}, and a rack holds {self._game.rack_size}"
        counts = [self._tiles.counts[1], *self._tiles.counts[2::2]]  # the blank, then each letter
        if None not in counts:
            bag = sum(filter(None, counts)) - (len(laid) - laid.count(EMPTY)) - _PLAYERS * self._game.rack_size
            if count > bag:
                yield f"it exchanges {counted(count, 'tile')}, and the bag holds {max(bag, 0)}"

    def _end_faults(self, event: Event, rack: str, laid: str) -> Iterator[str]:
        left = self._tiles.read_rack(event.text, brackets_all=True)
        value = sum(self._tiles.values[ord(tile)] for tile in left)
        # Whoever goes out gains the other rack once or twice; whoever holds it may lose it once.
        allowed = [-value] if event.score < 0 else [value, 2 * value]
        if event.score not in allowed:
            yield f"the rack {event.text} scores {' or '.join(map(str, dict.fromkeys(allowed)))}, not {event.score}"
        if event.score < 0:
            yield from self._lacking(left, rack)
        if len(left) > self._game.rack_size:
            yield f"{counted(len(left), 'tile')} are left, and a rack holds {self._game.rack_size}"
        yield from self._too_many(left, "the board and the tiles left have", laid)
