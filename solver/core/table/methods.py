"""The types of attributes and methods. What they mean is in the value's own class, or in `attributes`."""

from solver.core.table.rows import Operation, row

_GRIDS = ("board[T]", "plane")
_STEPS = ("way", "stride", "pair")
_BORDERS = "list[tuple[tuple[int, int], tuple[int, int]]]"
_TURNS = {
    **{f"roll_{way}": f"roll_{way}" for way in ("north", "south", "east", "west")},
    **{name: name for name in ("rotate_clockwise", "rotate_counterclockwise")},
    "canonical": "canonical",
}
_ASCII = ("lower", "upper", "swapcase")  # C++ hands other alphabets to Python
_ASCII_TESTS = ("isalpha", "isdigit", "islower", "isupper", "isalnum", "isspace")


def _field(name: str, *signatures: str) -> Operation:
    return row(f".{name}", None, *signatures)


def _method(name: str, *signatures: str) -> Operation:
    return row(f".{name}()", None, *signatures)


_BOARDS = (
    _field("x", "x_of(cell) -> int"),
    _field("y", "y_of(cell) -> int"),
    _field("short", "short_name(direction) -> text"),
    _field("opposite", "opposite(direction) -> direction"),
    _method("rotated", "python(direction, command: any) -> direction"),
    _field("directions", *(f"directions({each}) -> list[direction]" for each in _GRIDS)),
    _method("cell", *(f"cell_at({each}, x: int, y: int) -> cell" for each in _GRIDS)),
    _method("neighbors", *(f"neighbors({each}, cell: pair) -> stream[cell]" for each in _GRIDS)),
    _method(
        "distance",
        *(f"distance({each}, a: pair, b: pair) -> int" for each in _GRIDS),
        "python(ArrowDie, other: any) -> int",
    ),
    _method(
        "get",
        "get_or(board[U], cell: pair, default: T = None) -> T | U",
        "get_or(dict[K, U], any, T = None) -> T | U",
    ),
    _field("cells", "cells(board[T]) -> list[cell]"),
    *(_field(name, f"{name}(board[T]) -> list[list[cell]]") for name in ("rows", "columns")),
    *(_field(name, f"{name}(board[T]) -> int") for name in ("width", "height")),
    _method("find", "find(board[T], value: any) -> cell", "find(text, text, any = None, any = None) -> int"),
    _method("find_all", "find_all(board[T], value: any) -> list[cell]"),
    _method(
        "ray",
        *(f"ray(board[T], cell: pair, direction: {by}) -> stream[cell]" for by in _STEPS),
        *(f"ray_within(board[T], cell: pair, direction: {by}, within: items[pair]) -> list[cell]" for by in _STEPS),
    ),
    _method("connected", "board_connected(board[T], cells: items[pair]) -> bool"),
    _method("region", "region(board[T], cell: pair, cells: items[pair]) -> list[cell]"),
    _field("links", "board_links(board[T]) -> list[tuple[cell, cell]]"),
    _field("borders", f"board_borders(board[T]) -> {_BORDERS}"),
    _method("sides", f"cell_sides(board[T], cell: pair) -> {_BORDERS}"),
    _method("blocks", "board_blocks(board[T], width: int, height: int) -> list[list[cell]]"),
    _method("around", "cells_around(board[T], cell: pair) -> list[cell]"),
    _field("numbers"),
    _field("rooms"),
    _method("traced"),
    _method("padded", "padded(board[T], fill: T) -> board[T]"),
    *(_method(name, f"{name}(board[T], cells: items[pair]) -> list[list[cell]]") for name in ("components", "runs")),
    _field("layout", "python(board[T]) -> HexLayout"),
    _field("transposed", "transposed(board[T]) -> board[T]"),
    _method(
        "distances",
        *(
            f"distances(board[T], start: {each}, cells: items[pair]) -> dict[cell, int]"
            for each in ("items[pair]", "pair")
        ),
    ),
)
_DICE = (
    *(_field(face, f"{face}_face(die[T]) -> T") for face in ("top", "bottom", "north", "south", "east", "west")),
    _field("faces", "faces(die[T]) -> list[T]"),
    _method("roll", "roll(die[T], direction: way) -> die[T]", "python(ArrowDie, direction: any) -> ArrowDie"),
    *(_method(name, f"{how}(die[T]) -> die[T]", "python(ArrowDie) -> ArrowDie") for name, how in _TURNS.items()),
    _method("run", "python(die[T], sequence: any) -> die[T]", "python(ArrowDie, sequence: any) -> ArrowDie"),
    _method("orientations", "orientations(die[T]) -> list[die[T]]", "python(ArrowDie) -> list[ArrowDie]"),
    _method("orientation", "python(die[T], top: any, south: any) -> die[T] | null"),
    _method("equivalent", "equivalent(die[T], other: die[U]) -> bool", "python(ArrowDie, other: any) -> bool"),
    _method("arrow", "python(ArrowDie, face: any) -> direction"),
    _field("arrows", "python(ArrowDie) -> list[direction]"),
)
_TEXT = (
    *(_method(name, f"{name}(char) -> char", f"{name}(text) -> text") for name in _ASCII),
    *(_method(name, f"{name}(text) -> bool") for name in _ASCII_TESTS),
    *(_method(name, "python(text) -> text") for name in ("capitalize", "casefold", "title")),
    *(
        _method(f"is{name}", "python(text) -> bool")
        for name in ("ascii", "decimal", "identifier", "numeric", "printable", "title")
    ),
    *(
        _method(name, f"{name}(text, text) -> bool", "python(text, any, any = None, any = None) -> bool")
        for name in ("startswith", "endswith")
    ),
    *(_method(name, f"{name}(text, text) -> text") for name in ("removeprefix", "removesuffix")),
    *(
        _method(name, f"{name}(text, text) -> text", f"{name}(text, null = None) -> text")
        for name in ("strip", "lstrip", "rstrip")
    ),
    *(_method(name, f"{name}(text, text, any = None, any = None) -> int") for name in ("rfind", "rindex")),
    *(_method(name, "python(text, text) -> tuple[text, text, text]") for name in ("partition", "rpartition")),
    _method(
        "split",
        "split(text, sep: text) -> list[text]",
        "split(text) -> list[text]",
        "python(text, sep: any = None, maxsplit: int = -1) -> list[text]",
    ),
    _method("rsplit", "python(text, sep: any = None, maxsplit: int = -1) -> list[text]"),
    _method("splitlines", "python(text, keepends: int = 0) -> list[text]"),
    *(_method(name, f"{name}(text, int, char! = ' ') -> text") for name in ("ljust", "rjust")),
    _method("center", "python(text, int, text = ' ') -> text"),
    _method("zfill", "python(text, int) -> text"),
    _method("expandtabs", "python(text, tabsize: int = 8) -> text"),
    _method("translate", "python(text, any) -> text"),
    _method("join", "join(text, items[char]) -> text", "join(text, items[text]) -> text"),
    _method(
        "replace",
        "replace(text, old: text, new: text, count: int = -1) -> text",
    ),
)
_COLLECTIONS = (
    _method("count", "count(text, text, any = None, any = None) -> int", "count(items[T] and sequence, any) -> int"),
    _method(
        "index",
        "index(text, text, any = None, any = None) -> int",
        "index(items[T] and sequence, any) -> int",
        "index(items[T] and sequence, any, int, int = 4611686018427387904) -> int",
    ),
    _method("copy", *(f"same({each}) -> {each}" for each in ("list[T]", "set[T]", "dict[K, V]", "cell"))),
    _method("union", "union_with(set[T], items[T] = ()) -> set[T]"),
    _method("intersection", "intersection(set[T], set[T]) -> set[T]", "intersection(set[T], items[T]) -> set[T]"),
    _method("difference", "difference(set[T], items[U]) -> set[T]", "python(ArrowDie, other: any) -> int"),
    _method("symmetric_difference", "symmetric_difference(set[T], items[T]) -> set[T]"),
    *(
        _method(name, *(f"{name}(set[T], {others}) -> bool" for others in ("set[U]", "items[U]")))
        for name in ("issubset", "issuperset", "isdisjoint")
    ),
    _method("keys", "keys(dict[K, V]) -> list[K]"),
    _method("values", "values(dict[K, V]) -> list[V]"),
    _method("items", "entries(dict[K, V]) -> stream[tuple[K, V]]"),
    *(_method(name, f"{name}(int) -> int") for name in ("bit_count", "bit_length")),
)
_WORDS = (
    _method("has_prefix", "python(Lexicon, text: any) -> bool"),
    _method("score", "python(Lexicon, word: any) -> int"),
    _method("matching", "python(Lexicon, pattern: any, rack: any = None) -> list[text]"),
)
ROWS = (*_BOARDS, *_DICE, *_TEXT, *_COLLECTIONS, *_WORDS)
