"""What later stages keep with a rulebook, since it depends on the rules and not on the data."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, Protocol, TypeVar, TypeVarTuple

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
Arguments = TypeVarTuple("Arguments")


class HasCaches(Protocol):
    caches: dict["Cache[Any, Any]", dict[Any, Any]]


Book = TypeVar("Book", bound=HasCaches)


class Cache(Generic[K, V]):
    """Declared once, by the module that owns it. Each rulebook has its own entries."""

    def of(self, book: HasCaches) -> dict[K, V]:
        if (entries := book.caches.get(self)) is None:
            entries = book.caches.setdefault(self, {})
        return entries


def per_rulebook(compute: Callable[[Book, *Arguments], V]) -> Callable[[Book, *Arguments], V]:
    """Remembers a function's result for each rulebook and its other arguments."""
    cache = Cache[tuple[Any, ...], V]()

    @wraps(compute)
    def remembered(book: Book, *arguments: *Arguments) -> V:
        entries = cache.of(book)
        if arguments not in entries:
            entries[arguments] = compute(book, *arguments)
        return entries[arguments]

    return remembered
