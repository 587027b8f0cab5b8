"""What an export does in place of the operations that compiled code leaves to Python. Their C++ is in this folder."""

from collections.abc import Sequence

from solver.core import types
from solver.core.table import OPERATIONS

_COMMANDS = ("text", "list[text]")
_NETS = ("text", "list[text]")
_TOKENS = "list[list[null | bool | int | text]]"
_TIPS = ("roll_north", "roll_east", "roll_south", "roll_west", "rotate_clockwise", "rotate_counterclockwise")
_SEPARATORS = ("text", "null = None")


def _board_makers(name: str, layout: str) -> tuple[str, ...]:
    return (
        f"{name}_cells({layout}cells: dict[K, V]) -> board[V]",
        f"{name}_cells({layout}cells: items[pair], fill: T = None) -> board[T]",
        f"{name}_filled_texts(rows: text{', layout: text' if layout else ''}, fill: text) -> board[text]",
    )


_STAND_INS: dict[str, tuple[str, ...]] = {
    "square": _board_makers("square", ""),
    "hexagonal": _board_makers("hexagonal", "layout: text, "),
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
    "str": tuple(f"quoted({each}) -> text" for each in ("tuple", "list[T]", "set[T]", "dict[K, V]")),
    ".zfill()": ("zfill(text, int) -> text",),
    ".center()": ("center(text, int, char! = ' ') -> text",),
    **{f".{name}()": (f"{name}(text) -> text",) for name in ("capitalize", "title")},
    **{f".is{name}()": (f"is{name}(text) -> bool",) for name in ("ascii", "identifier", "printable", "title")},
    **{
        f".{name}()": tuple(
            f"is_edged<{at_end}>(text, {edges}, any = None, any = None) -> bool" for edges in ("text", "list[text]")
        )
        for name, at_end in (("startswith", "false"), ("endswith", "true"))
    },
    ".split()": tuple(f"split_up_to(text, sep: {each}, maxsplit: int = -1) -> list[text]" for each in _SEPARATORS),
    ".rsplit()": tuple(f"rsplit(text, sep: {each}, maxsplit: int = -1) -> list[text]" for each in _SEPARATORS),
    ".splitlines()": ("splitlines(text, keepends: int = 0) -> list[text]",),
    ".expandtabs()": ("expandtabs(text, tabsize: int = 8) -> text",),
    ".translate()": ("translate(text, dict[K, V]) -> text",),
    ".maketrans()": (
        "maketrans(text, text, text) -> dict[int, int]",
        "maketrans(text, text, text, text) -> dict[int, null | int]",
        "maketrans(text, dict[text, V]) -> dict[int, V]",
    ),
    ".rooms": ("rooms(board[T]) -> list[list[cell]]",),
    ".canonical()": ("canonical(ArrowDie) -> ArrowDie",),
    "format": (
        *(f"formatted({each}, text) -> text" for each in ("bool", "int", "real", "text")),
        "formatted_whole(any, text) -> text",
    ),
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
    return not types.holds(of, "stride", "board", "plane", "die", "record", "answer", "object", "function")
