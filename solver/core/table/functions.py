"""The built-in functions. Each is described in docs/expressions.md, or on the page of its topic."""

from collections import Counter

from solver.core import builtins as meaning
from solver.core import logic_builtins as logic
from solver.core import word_builtins as words
from solver.core.memory_accounting import checking_size
from solver.core.operations import copied, divide, each, listed, modulo
from solver.core.table.rows import row
from solver.values import boards, mazes, shapes
from solver.values.base import Dict, text
from solver.values.dice import ArrowDie
from solver.values.directions import direction
from solver.values.hex_layout import HexLayout
from solver.values.nets import padded_net
from solver.values.words.patterns import Pattern
from solver.values.words.positions import word_position
from solver.values.words.word_games import WordGame

_FACES = "top: T, bottom: T, north: T, south: T, east: T, west: T"


def _board_makers(name: str, has_layout: bool) -> tuple[str, ...]:
    layout, layout_first = (", layout: text", "layout: text, ") if has_layout else ("", "")
    return (
        f"{name}(rows: text{layout}) -> board[char]",
        f"{name}(rows: list[text]{layout}) -> board[char]",
        f"{name}(rows: list[list[T]]{layout}) -> board[T]",
        f"{name}_filled(rows: list[items[T]]{layout}, fill: T) -> board[T]",
        f"{name}_filled(rows: text{layout}, fill: char) -> board[char]",
        f"{name}_sized({layout_first}width: int, height: int, fill: T = None) -> board[T]",
        f"python({layout_first}cells: dict[K, V]) -> board[V]",
        f"python({layout_first}cells: any, fill: T = None) -> board[T]",
    )


# `checking_size` marks those that put their arguments, or the items of them, inside the result.
ROWS = (
    row("abs", abs, "absolute(int) -> int", "absolute_real(real) -> real"),
    row("all", lambda items: all(meaning.conditions(items))),
    row("any", lambda items: any(meaning.conditions(items))),
    row("chr", chr, "chr(int) -> char"),
    row(
        "dict",
        checking_size(meaning.to_dict),
        "same(dict[K, V]) -> dict[K, V]",
        "dict_of(items[tuple[K, V]] = ()) -> dict[K, V]",
    ),
    row("divmod", lambda a, b, /: (divide(a, b), modulo(a, b)), "divmod(int, int) -> tuple[int, int]"),
    row(
        "enumerate",
        checking_size(lambda items, start=0: tuple(enumerate(copied(items), start))),
        "enumerate(items: items[T], start: int = 0) -> stream[tuple[int, T]]",
    ),
    row(
        "int",
        meaning.to_int,
        "same(int = 0) -> int",
        "truncated(real) -> int",
        *(f"parse_int({each}, base: int = 10) -> int" for each in ("char", "text")),
    ),
    row(
        "len",
        meaning.length,
        *(
            f"length({each}) -> int"
            for each in ("tuple", "list[T]", "text", "set[T]", "dict[K, V]", "board[T]", "cell")
        ),
        "python(object) -> int",
    ),
    row("list", lambda items=(): listed(items), "same(items: items[T] = ()) -> list[T]"),
    *(
        row(
            choose.__name__,
            meaning.extreme(choose),
            f"{name}(items[T]) -> T",
            f"{name}_or(items[U], default: T) -> T | U",
        )
        for choose, name in ((max, "greatest"), (min, "least"))
    ),
    row("next", meaning.next_item),
    row("ord", ord, "ord(char!) -> int"),
    row(
        "range",
        meaning.range_list,
        "range(int) -> stream[int]",
        "range(int, int, int = 1) -> stream[int]",
        stream=meaning.lazy_range,
    ),
    row("reversed", lambda items: listed(items)[::-1], "reversed(items: items[T]) -> list[T]"),
    row(
        "set",
        lambda items=(): frozenset(each(items)),
        "same(set[T]) -> set[T]",
        "set_of(items: items[T] = ()) -> set[T]",
    ),
    row("sorted", meaning.sorted_list, "sorted(items[T], reverse: int = 0) -> list[T]"),
    row(
        "str",
        lambda value="": text(value),
        "same(char) -> char",
        "same(value: text = '') -> text",
        *(f"text_of({each}) -> text" for each in ("bool", "int", "null", "cell")),
        "text_of_real(real) -> text",
        "python(any) -> text",
    ),
    row(
        "sum",
        meaning.total,
        "sum_of_reals(items[inexact], start: number = 0) -> int | real",
        "sum(items[int], start: integer = 0) -> int",
        "flatten(items[list[T]], start: list[T]) -> list[T]",
    ),
    row(
        "zip",
        checking_size(lambda *lists, strict=False: tuple(zip(*map(copied, lists), strict=strict))),
        "zip(items[T], items[U]) -> stream[tuple[T, U]]",
        "zip(items[T], items[U], items[V]) -> stream[tuple[T, U, V]]",
    ),
    row(
        "product",
        checking_size(lambda *pools, repeat=1: listed(meaning.product(*pools, repeat=repeat))),
        "product(items[T], items[U]) -> stream[tuple[T, U]]",
        stream=meaning.product,
    ),
    row(
        "permutations",
        checking_size(lambda items, r=None: listed(meaning.permutations(items, r))),
        "permutations(items: items[T], r: null = None) -> stream[list[T]]",
        "permutations(items: items[T], r: int) -> stream[list[T]]",
        stream=meaning.permutations,
    ),
    row(
        "combinations",
        checking_size(lambda items, r: listed(meaning.combinations(items, r))),
        "combinations(items: items[T], r: int) -> stream[list[T]]",
        stream=meaning.combinations,
    ),
    row("counter", lambda items: Dict(Counter(each(items))), "counter(items: items[T]) -> dict[T, int]"),
    row(
        "chunks",
        checking_size(meaning.chunks),
        "chunks(items: text, n: int) -> list[text]",
        "chunks(items: items[T], n: int) -> list[list[T]]",
    ),
    row("all_different", meaning.all_different, "all_different(items[T]) -> bool"),
    row("prod", meaning.prod, "prod(items[int], start: int = 1) -> int"),
    row("pow", meaning.power, "power(int, int) -> int", "power_modulo(int, int, mod: int) -> int"),
    row("gcd", meaning.gcd, "gcd(int, int) -> int"),
    row("lcm", meaning.lcm, "lcm(int, int) -> int"),
    row("reduce", meaning.reduced),
    row("accumulate", checking_size(meaning.accumulated)),
    row("connected", logic.connected, "connected(nodes: items[T], links: items[tuple[U, U]]) -> bool"),
    row("one_loop", logic.one_loop, "one_loop(links: items[tuple[T, T]]) -> bool"),
    row("run_lengths", logic.run_lengths, "run_lengths(items: items[T]) -> list[int]"),
    row("table", meaning.table),
    row("clue_rows", logic.clue_rows),
    row("error", meaning.error, "never(any)"),
    row("square", checking_size(boards.square), *_board_makers("square", has_layout=False)),
    row("hexagonal", checking_size(boards.hexagonal), *_board_makers("hexagonal", has_layout=True)),
    row("hexagon", checking_size(boards.hexagon), "python(side: int, fill: T = None) -> board[T]"),
    row("maze", checking_size(mazes.maze)),
    row("maze_walls", checking_size(mazes.maze_walls)),
    row("plane", boards.plane, "plane(layout: text = 'square') -> plane"),
    row(
        "cubes",
        shapes.cubes,
        *(f"cubes({each}) -> list[tuple[int, int, int]]" for each in ("int, int, int", "text", "list[text]")),
    ),
    row(
        "placements",
        shapes.placements,
        *(
            f"placements(shape: {each}, cells: items[T], turns: int = 1, flips: any = None) -> list[set[T]]"
            for each in ("text", "list[text]", "items[U]")
        ),
    ),
    row(
        "canonical",
        shapes.canonical,
        *(
            f"canonical_{name}(figure: {figure}, cells: items[T], flips: int = 1) -> {result}"
            for name, figure, result in (
                ("dict", "dict[K, V]", "dict[T, V]"),
                ("cells", "items[items[int] and sequence]", "set[T]"),
                ("groups", "items[items[U]]", "set[set[T]]"),
            )
        ),
    ),
    row("hex_layout", HexLayout),
    row("direction", direction, "same(name: way) -> direction"),
    row("die", checking_size(meaning.die), "ordinary_die() -> die[int]", f"die({_FACES}) -> die[T]"),
    row(
        "fold",
        checking_size(meaning.fold),
        "python(net: list[list[T]], empty: any = '.') -> die[T]",
        "python(net: list[text], empty: any = '.') -> die[char]",
    ),
    row(
        "arrow_die",
        lambda net, empty=".": ArrowDie.from_net(padded_net(net, empty), empty),
        "python(net: any, empty: any = '.') -> ArrowDie",
    ),
    row("folds", meaning.folds, "python(net: any, empty: any = '.') -> bool"),
    row("lexicon", words.lexicon),
    row("word_list", words.word_list),
    row("pattern", Pattern, "python(text) -> Pattern"),
    row("crossings", words.crossings),
    row("word_game", WordGame),
    row("word_position", word_position),
)
