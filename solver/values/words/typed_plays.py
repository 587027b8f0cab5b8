"""Checking a play that someone typed."""

from collections import Counter

from solver.base.errors import PuzzleError
from solver.values.base import brief
from solver.values.records import Record
from solver.values.words.board_and_rack import BoardAndRack
from solver.values.words.plays import PLAY_FIELDS, Play
from solver.values.words.premiums import read_square
from solver.values.words.tile_sets import EMPTY, HELD_BLANK, held_as

_NOTATION = "write the first square and the whole word: `8D WORD` across or `D8 WORD` down, with blanks in lower case"


class Verdict(Record):
    """Whether a typed play is legal. Even an illegal one has a score, unless it cannot be laid (`_play` is None)."""

    _kind = "a checked play"
    _exposed = frozenset({"legal", "why", *PLAY_FIELDS})

    def __init__(self, play: Play | None, why: str | None) -> None:
        fields = {name: None if play is None else getattr(play, name) for name in PLAY_FIELDS}
        super().__init__({"legal": why is None, "why": why, **fields})
        self._play = play


class _Misplaced(Exception):
    """Why the tiles cannot go where the play says."""


def _read(position: BoardAndRack, text: str) -> tuple[int, int, bool, str]:
    """The first square, whether the play is across, and its tiles, with empty squares for those played through."""
    name, *words = text.split() or [""]
    square = read_square(name)
    typed = "".join(words).replace("(", "").replace(")", "")
    tiles = position.game.tiles.read(typed, f"the play {brief(text)}") if square else ""
    if square is None or len(words) != 1 or not tiles or HELD_BLANK in tiles:
        raise PuzzleError(f"{brief(text)} is not a play", mend=_NOTATION)
    return *square, tiles


def _lay(position: BoardAndRack, x: int, y: int, across: bool, typed: str) -> Play:
    premiums, spell = position.game.premiums, position.game.tiles.spell
    if not (0 <= x < premiums.width and 0 <= y < premiums.height):
        raise _Misplaced("it starts off the board")
    line, index = premiums.line_through(y * premiums.width + x, across)
    squares = line[index : index + len(typed)]
    if len(squares) < len(typed):
        raise _Misplaced("it runs off the board")
    laid, new = "", []
    for square, tile in zip(squares, typed, strict=True):
        there = position.laid[square]
        if there == EMPTY == tile:
            raise _Misplaced(f"there is no tile on {premiums.name(square)} to play through")
        if EMPTY not in (there, tile) and ord(there) >> 1 != ord(tile) >> 1:
            raise _Misplaced(f"{premiums.name(square)} holds {spell(there)}, not {spell(tile)}")
        laid += tile if there == EMPTY else there
        if there == EMPTY:
            new.append(square)
    if not new:
        raise _Misplaced("it puts down no tile")
    before, after = position.beside(squares[0], across)[0], position.beside(squares[-1], across)[1]
    if before or after:
        first = premiums.name(line[index - len(before)], across)
        raise _Misplaced(f"it is only part of the word that it makes, {first} {spell(before + laid + after)}")
    if len(new) == 1:
        return _single(position, new[0], laid[squares.index(new[0])])
    return Play(position, squares[0], across, laid)


def _single(position: BoardAndRack, square: int, tile: str) -> Play:
    """One tile is one play, however it was written: across if it makes an across word."""
    for across in (True, False):
        before, after = position.beside(square, across)
        if before or after:
            line, index = position.game.premiums.line_through(square, across)
            return Play(position, line[index - len(before)], across, before + tile + after)
    raise _Misplaced("a word has at least two letters")


def placement_fault(position: BoardAndRack, play: Play) -> str | None:
    """Why the play may not lie where it does, if it may not."""
    game = position.game
    if position.is_opening and play.placed.keys().isdisjoint(game.premiums.starts):
        return f"the first play must cover {' or '.join(map(game.premiums.name, game.premiums.starts))}"
    if not position.is_opening and len(play.placed) == len(play.laid) and not any(play.crossings()):
        return "it touches no tile on the board"
    return None


def rack_fault(position: BoardAndRack, play: Play) -> str | None:
    """Why the rack cannot make the play, if it cannot."""
    game = position.game
    if len(play.placed) > game.rack_size:
        return f"it puts down {len(play.placed)} tiles, and a rack holds {game.rack_size}"
    needed = Counter(map(held_as, play.placed.values()))
    held = needed if position.held is None else Counter(position.held)
    if HELD_BLANK in needed and not game.tiles.has_blank:
        return "the game has no blanks (lower case is a blank)"
    if lacking := "".join((needed - held).elements()):
        hint = " (lower case is a blank)" if HELD_BLANK in lacking else ""
        return f"the rack lacks {game.tiles.spell_rack(lacking)}{hint}"
    return None


def _word_fault(position: BoardAndRack, play: Play) -> str | None:
    game, crossings = position.game, [word for _, word in play.crossings()]
    words = dict.fromkeys(game.tiles.spell(w).upper() for w in (play.laid, *crossings) if not game.is_word(w))
    return f"{', '.join(words)} {'are' if len(words) > 1 else 'is'} not in the word list" if words else None


def check(position: BoardAndRack, text: str) -> Verdict:
    try:
        play = _lay(position, *_read(position, text))
    except _Misplaced as why:
        return Verdict(None, str(why))
    return Verdict(play, placement_fault(position, play) or rack_fault(position, play) or _word_fault(position, play))
