"""What an export does in place of the operations that compiled code leaves to Python. Their C++ is in this folder."""

import re
from collections.abc import Sequence

from solver.core import types
from solver.core.table import OPERATIONS
from solver.core.typed import Literal, Primitive, Typed, convert
from solver.core.types import CHAR, INT, TEXT

_COMMANDS = ("text", "list[text]")
_NETS = ("text", "list[text]")
_TOKENS = "list[list[null | bool | int | text]]"
_TIPS = ("roll_north", "roll_east", "roll_south", "roll_west", "rotate_clockwise", "rotate_counterclockwise")
_FORMAT = re.compile(r"(?:(?P<fill>.)?(?P<side>[<>^]))?(?P<zero>0)?(?P<width>[0-9]{0,6})(?P<type>[bdoxXs]?)", re.DOTALL)
_REAL_FORMAT = re.compile(
    r"(?:(?P<fill>.)?(?P<side>[<>^]))?(?P<sign>[-+ ])?(?P<zero>0)?(?P<width>[0-9]{0,6})"
    r"(?:\.(?P<precision>[0-9]{1,3}))?(?P<type>[eEfFgG%])",
    re.DOTALL,
)


def _sparse(name: str, layout: str) -> tuple[str, ...]:
    return (
        f"{name}_cells({layout}cells: dict[K, V]) -> board[V]",
        f"{name}_cells({layout}cells: items[pair], fill: T = None) -> board[T]",
    )


_STAND_INS: dict[str, tuple[str, ...]] = {
    "square": _sparse("square", ""),
    "hexagonal": _sparse("hexagonal", "layout: text, "),
    "hexagon": ("hexagon(side: int, fill: T = None) -> board[T]",),
    "crossings": ("crossings(items[list[T]]) -> list[tuple[list[T], int, list[T], int]]",),
    ".rotated()": tuple(f"after_commands(direction, command: {each}) -> direction" for each in _COMMANDS),
    ".run()": tuple(
        f"after_commands({die}, sequence: {each}) -> {die}" for die in ("die[T]", "ArrowDie") for each in _COMMANDS
    ),
    ".orientation()": ("orientation(die[T], top: any, south: any) -> die[T] | null",),
    "folds": tuple(f"folds(net: {each}, empty: any = '.') -> bool" for each in (*_NETS, "list[list[T]]")),
    "fold": (
        *(f"fold(net: {each}, empty: any = '.') -> die[char]" for each in _NETS),
        "fold(net: list[list[T]], empty: any = '.') -> die[T]",
    ),
    "arrow_die": tuple(f"arrow_die(net: {each}, empty: any = '.') -> ArrowDie" for each in _NETS),
    ".roll()": ("roll(ArrowDie, direction: way) -> ArrowDie",),
    **{f".{name}()": (f"tipped<{tip}>(ArrowDie) -> ArrowDie",) for tip, name in enumerate(_TIPS)},
    ".orientations()": ("orientations(ArrowDie) -> list[ArrowDie]",),
    ".equivalent()": ("equivalent(ArrowDie, other: ArrowDie) -> bool",),
    **{f".{name}()": (f"{name}(ArrowDie, other: ArrowDie) -> int",) for name in ("distance", "difference")},
    ".arrow()": ("arrow(ArrowDie, face: way) -> direction",),
    ".arrows": ("arrows(ArrowDie) -> list[direction]",),
    "table": (
        *(f"table<Token>({each}) -> {_TOKENS}" for each in (*_NETS, "list[list[text]]")),
        "table<Int>(list[list[integer]]) -> list[list[int]]",
    ),
    "str": tuple(f"quoted({each}) -> text" for each in ("tuple", "list[T]", "set[T]")),
    ".zfill()": ("zfill(text, int) -> text",),
    ".center()": ("center(text, int, char! = ' ') -> text",),
    ".capitalize()": ("capitalize(text) -> text",),
    ".casefold()": ("lower(text) -> text",),
    **dict.fromkeys((".isdecimal()", ".isnumeric()"), ("isdigit(text) -> bool",)),
    **{f".{name}()": (f"{name}(text, text) -> tuple[text, text, text]",) for name in ("partition", "rpartition")},
    **dict.fromkeys(
        ("lexicon", "word_list"),
        ("same(Lexicon) -> Lexicon", "lexicon(list[text]) -> Lexicon", "lexicon(items[text] and set) -> Lexicon"),
    ),
    "list": ("words_in(Lexicon) -> list[text]",),
    "len": ("word_total(Lexicon) -> int",),
    "in": ("is_word(text, Lexicon) -> bool",),
    "not in": ("!is_word(text, Lexicon) -> bool",),
    ".has_prefix()": ("has_prefix(Lexicon, text: text) -> bool",),
    ".matching()": tuple(
        f"matching(Lexicon, pattern: {pattern}, rack: {rack}) -> list[text]"
        for pattern in ("Pattern", "text")
        for rack in ("null = None", "text")
    ),
    ".compatible()": ("compatible(Lexicon, text: text) -> set[text]",),
    "pattern": ("pattern(text: text, limits: list[integer] = (), sets: list[items[char]] = ()) -> Pattern",),
    ".matches()": ("matches(Pattern, word: text) -> bool",),
    ".placements()": ("placements(Pattern, word: text) -> list[int]",),
    ".mandatory": ("mandatory(Pattern) -> text",),
    ".min_length": ("min_length(Pattern) -> int",),
}


def signatures_of(operation: str) -> Sequence[str]:
    """An operation's signatures in an export: those that need no Python, and its stand-ins."""
    usual = OPERATIONS[operation].signatures if operation in OPERATIONS else ()
    return [*(each for each in usual if not each.startswith("python(")), *_STAND_INS.get(operation, ())]


def is_printable(of: types.Type) -> bool:
    """Whether an export can write it as text."""
    return not types.holds(of, "stride", "dict", "board", "plane", "die", "record", "answer", "object", "function")


def formatted(value: Typed, specification: str) -> Typed | None:
    """A number or a text in an f-string, if its format is one of the usual ones."""
    if found := _REAL_FORMAT.fullmatch(specification):
        return _formatted_real(value, found)
    is_number = value.type == INT
    found = _FORMAT.fullmatch(specification)
    if (
        not found
        or not (is_number or value.type in (CHAR, TEXT))
        or found["type"] not in ("bdoxX" if is_number else "s")
    ):
        return None
    side = found["side"] or ("<" if not is_number else "=" if found["zero"] else ">")
    numbers = ord(side), int(found["width"] or 0), ord(found["type"] or "d")
    fill = Literal(CHAR, found["fill"] or found["zero"] or " ")
    given = value if is_number else convert(value, TEXT), fill, *(Literal(INT, each) for each in numbers)
    return Primitive(TEXT, "formatted", given)


def _formatted_real(value: Typed, found: re.Match[str]) -> Typed:
    side, sign = found["side"] or ("=" if found["zero"] else ">"), found["sign"] or "-"
    numbers = ord(side), int(found["width"] or 0), ord(found["type"]), ord(sign), int(found["precision"] or 6)
    fill = Literal(CHAR, found["fill"] or found["zero"] or " ")
    return Primitive(TEXT, "formatted_real", (convert(value, types.REAL), fill, *(Literal(INT, n) for n in numbers)))
