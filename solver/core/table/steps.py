"""The operations that `lowering` and `inference` bring in. Python never runs them, and their names have spaces."""

from solver.core.table.rows import row

_STEPS = {
    **{
        f"{verb} item": (  # `set` works in place, on a copy that nothing else has seen
            f"{verb}_item(board[T], pair, T) -> board[T] or off board",
            f"{verb}_item(list[T], int, T) -> list[T]",
            "never(direction, any, any)",
            f"{verb}_item(text, int, char!) -> text",
            "with_item(dict[K, V], K, V) -> dict[K, V]",
            "with_item(die[T], way, T) -> die[T]",
        )
        for verb in ("with", "set")
    },
    "with face": ("with_item(die[T], way, T) -> die[T]",),
    "truth of": ("truth(any) -> bool",),
    "as set": ("same(set[T]) -> set[T]",),
    "as text": ("same(char) -> char", "same(text) -> text"),
    "from keys": ("fromkeys(items[K], V = None) -> dict[K, V]",),
    "gcd of": ("gcd(list[int]) -> int",),
    "lcm of": ("lcm(list[int]) -> int",),
    "min by": ("least_by(list[T], list[K]) -> T",),
    "max by": ("greatest_by(list[T], list[K]) -> T",),
    "sorted by": ("sorted_by(list[T], list[K], int) -> list[T]",),
    "zip of": ("zip_of(list[items[T]], strict: int = 0) -> list[list[T]]",),
    "product of": ("product_of(list[items[T]], repeat: int = 1) -> stream[list[T]]",),
    "couples of": ("couples(items[T]) -> stream[tuple[T, T]]",),
    "exactly n": ("exactly(items[T], int) -> list[T]",),
    "at least n": ("at_least(items[T], int) -> list[T]",),
}
ROWS = tuple(row(name, None, *signatures) for name, signatures in _STEPS.items())
