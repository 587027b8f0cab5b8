"""Giving a Scrabble rulebook the board, rack and options of a file. Errors point into that file."""

import warnings
from collections.abc import Callable

from solver.base.errors import Place, PuzzleError, PuzzleWarning, describe
from solver.queries.instance import Instance
from solver.tools.scrabble.cgp import Cgp
from solver.values.base import Value, brief
from solver.values.words.positions import Position
from solver.values.words.word_games import BadRow, WordGame

_ORDINARY_GAMES = ("", "classic", "standard", "crosswordgame", "scrabble")
_MENDS = {
    "word list": "for the file's own, pass `--set lexicon=PATH`",
    "tile set": "give its `tiles` in a file that builds on `scrabble`, and pass `--rules FILE`",
    "board": "give its `premiums` in a file that builds on `scrabble`, and pass `--rules FILE`",
}
_OPCODES = {"var": "variant", "ld": "tile set", "bdn": "board", **dict.fromkeys(("lex", "l1", "l2"), "word list")}
_DATA = {"word list": "lexicon", "tile set": "tiles", "board": "premiums"}
_DEFAULTS = {"word list": ("enable", "enable1"), "tile set": ("english",), "board": _ORDINARY_GAMES}


def position_of(puzzle: Instance) -> Position:
    top = puzzle.query("top")
    position = puzzle.scope.evaluate(top.options["position"]) if top.kind == "plays" and not top.clauses else None
    if not isinstance(position, Position):
        raise PuzzleError("`top` must find the plays of one position", top.place, "build on `rules: scrabble`")
    return position


def game_of(puzzle: Instance) -> WordGame:
    return position_of(puzzle.given(board=None, rack="")).game


def with_board(puzzle: Instance, rows: Value, place_of: Callable[[BadRow], Place]) -> Instance:
    game = game_of(puzzle)
    try:
        game.read_board(rows)
    except BadRow as error:
        raise error.at(place_of(error)) from None
    return puzzle.given(board=rows)


def with_board_file(puzzle: Instance, rows: list[Place], name: str) -> Instance:
    if not rows:
        raise PuzzleError("the file is empty", Place(name, 1), "for an empty board, name no file")
    return with_board(puzzle, [row.text for row in rows], lambda bad: rows[bad.row - 1]._replace(column=bad.column))


def with_rack(puzzle: Instance, rack: str, place: Place | None = None) -> Instance:
    """The puzzle with this rack. In a file, which gives a `place`, tiles of several letters need brackets."""
    game = game_of(puzzle)
    try:
        held = game.tiles.read_rack(rack, brackets_all=place is not None)
        Position(game, "", held)
    except PuzzleError as error:
        raise error.at(place) from None
    return puzzle.given(rack=game.tiles.spell_rack(held))


def check_named_setting(puzzle: Instance, what: str, name: str, place: Place) -> None:
    """Refuses a variant that a file names, and warns if it names a word list, tile set or board that is not given."""
    if what == "variant":
        if name.lower() not in _ORDINARY_GAMES:
            raise PuzzleError(f"the variant {brief(name)} has other rules, and only the classic game is played", place)
        return
    need = puzzle.rulebook.needs.get(_DATA[what])
    if need and puzzle.scope.data.get(_DATA[what]) is need.default and name.lower() not in ("", *_DEFAULTS[what]):
        why = f"{place}: warning: this names the {what} {brief(name)}, and the default {what} is used in its place"
        warnings.warn(PuzzleWarning(describe(why, None, _MENDS[what])), stacklevel=1)


def with_cgp(puzzle: Instance, cgp: Cgp) -> Instance:
    for opcode, what in _OPCODES.items():
        check_named_setting(puzzle, what, cgp.options.get(opcode, ""), cgp.place)
    if (bingo := cgp.options.get("bb")) is not None:
        if not (bingo.isascii() and bingo.isdecimal() and len(bingo) < 18):
            raise PuzzleError(f"`bb` is the bingo bonus, a whole number, not {brief(bingo)}", cgp.place)
        puzzle = puzzle.given(bingo=int(bingo))
    puzzle = with_board(puzzle, cgp.rows, lambda bad: cgp.place_of_row(bad.row))
    return with_rack(puzzle, cgp.rack, cgp.place_of_row(len(cgp.rows) + 1))
