"""GCG: a whole game, one event a line."""

import re
import warnings
from typing import NamedTuple

from solver.base import files
from solver.base.errors import Place, PuzzleError, PuzzleWarning, describe
from solver.base.limits import ticking
from solver.values.base import brief
from solver.values.words.premiums import read_square

_FORM = "write `>nickname: RACK 8D WORD +score total`"
_EVENT = re.compile(r">(?P<player>[^:]+):(?P<rest>.*)")
_SCORE = re.compile(r"\+-?[0-9]{1,18}|-[0-9]{1,18}")
_TOTAL = re.compile(r"-?[0-9]{1,18}")
_LOOKS_LIKE_AN_EVENT = re.compile(r"\S+:\s.*\s[-+][0-9]+\s+-?[0-9]+")
_SAYS_UTF_8 = re.compile(rb"^#character-encoding[ \t]+utf-?8", re.IGNORECASE | re.MULTILINE)
_ENCODINGS = re.compile(r"utf-?(8|16|32)(-?[bl]e)?|iso[-_ ]?8859-1|latin-?1|(us-)?ascii", re.IGNORECASE)
_FREE_TEXT = ("note", "description", "-")
_MARKS = {"-": "pass", "-0": "pass", "--": "withdrawal", "(challenge)": "challenge", "(time)": "time"}


class Event(NamedTuple):
    """`kind` is play, pass, exchange, withdrawal, challenge, time or end. `text` is the play, or the tiles."""

    player: str
    rack: str
    kind: str
    text: str
    score: int
    total: int
    place: Place


class Gcg(NamedTuple):
    events: list[Event]
    options: dict[str, tuple[str, Place]]  # what each `#` line says


def decode_gcg(content: bytes, name: str) -> str:
    """The format's own default is Latin-1, but editors save UTF-8 without saying so."""
    try:
        return files.decode(content, name)
    except PuzzleError:
        if _SAYS_UTF_8.search(content):
            raise
        return files.plain_line_ends(content.decode("latin-1"))


def _action(words: list[str]) -> tuple[list[str], str, str] | None:
    """What stands before the score: the words left for the rack, the kind of event and its text."""
    *before, last = words
    if last.lower() in _MARKS:
        return before, _MARKS[last.lower()], ""
    if before and read_square(before[-1]):
        return before[:-1], "play", f"{before[-1]} {last}"
    if last.startswith("-"):
        return before, "exchange", last[1:]
    return (before, "end", last[1:-1]) if last.startswith("(") and last.endswith(")") else None


def _event(place: Place) -> Event:
    match = _EVENT.fullmatch(place.text.strip())
    if not match or not match["player"].strip():
        raise PuzzleError("this event has no nickname and colon", place, _FORM)
    words = match["rest"].split()
    scores = (n for n in range(1, len(words) - 1) if _SCORE.fullmatch(words[n]) and _TOTAL.fullmatch(words[n + 1]))
    if (at := next(scores, None)) is None:
        raise PuzzleError("this event does not end with a signed score and a total", place, _FORM)
    action = _action(words[:at])
    if action is None or len(action[0]) > 1:
        raise PuzzleError("this event is not a play, a pass, an exchange, a withdrawal or an adjustment", place, _FORM)
    rack, kind, text = action
    score, total = int(words[at].removeprefix("+")), int(words[at + 1])
    return Event(match["player"].strip(), "".join(rack), kind, text, score, total, place)


def read_gcg(text: str, name: str) -> Gcg:
    game, runs_on = Gcg([], {}), False
    for number, line in enumerate(ticking(text.split("\n")), 1):
        place, content = Place(name, number, 1, line), line.strip()
        if content.startswith(">"):
            game.events.append(_event(place))
            runs_on = False
        elif content.startswith("#"):
            key, *value = content[1:].split(maxsplit=1) or [""]
            key = key.lower()
            if key == "player1" and key in game.options and game.events:
                raise PuzzleError("a second game starts here", place, "keep one game a file, and name all the files")
            game.options[key] = "".join(value), place
            runs_on = key in _FREE_TEXT
        elif _LOOKS_LIKE_AN_EVENT.match(content) or (content and not runs_on):
            raise PuzzleError("a line of a GCG game starts with `>` for an event, or with `#`", place, _FORM)
    encoding, place = game.options.get("character-encoding", ("UTF-8", Place(name, 1)))
    if not _ENCODINGS.fullmatch(encoding):
        why = f"{place}: warning: the encoding {brief(encoding)} is not known, so the file is read as UTF-8 or Latin-1"
        warnings.warn(PuzzleWarning(describe(why, None, "save the file with the UTF-8 encoding")), stacklevel=1)
    if not game.events and "player1" not in game.options:
        raise PuzzleError("this GCG game has no players and no events", Place(name, 1), _FORM)
    return game
