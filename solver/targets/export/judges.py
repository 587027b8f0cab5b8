"""What online judges take."""

import warnings
from urllib.parse import urlsplit

from solver.base.errors import PuzzleWarning, describe
from solver.language.parts import Query
from solver.language.rulebook import Rulebook

MOST_BYTES = 50_000  # SPOJ's limit on a source file, which is the lowest in common use
# Each judge's name and its newest C++, by its domain.
_WITHOUT_CPP17 = {
    "onlinejudge.org": ("UVa", "C++11"),
    "icpcarchive.ecs.baylor.edu": ("The ICPC Live Archive", "C++11"),
    "poj.org": ("POJ", "C++98"),
}


def megabytes_of(book: Rulebook) -> float:
    """The judge's memory. Where the file does not say, it is taken to be as little as is common."""
    return (book.judge and book.judge.megabytes) or 128


def seconds_of(book: Rulebook) -> float:
    return (book.judge and book.judge.seconds) or 2


def queries_of_judge(book: Rulebook) -> list[Query]:
    """The queries that the `judge` section depends on."""
    assert book.judge
    needed = book.reach(frozenset().union(*(each.names for each in book.judge.expressions())))
    return [each for name, each in book.queries.items() if name in needed]


def warn_of_old_compiler(book: Rulebook) -> None:
    """Warns if `judge.url` is on a judge that is known not to take C++17."""
    url = book.judge.url if book.judge else ""
    try:
        host = urlsplit(url if "//" in url else f"//{url}").hostname or ""
    except ValueError:
        return
    for domain, (name, newest) in _WITHOUT_CPP17.items():
        if f".{host}".endswith(f".{domain}"):
            why = f"warning: an export needs C++17, and {name} takes nothing newer than {newest}"
            warnings.warn(PuzzleWarning(describe(why, book.place)), stacklevel=1)
