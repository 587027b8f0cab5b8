"""The word kernel as Python sees it: `kernel.hpp` built and loaded, and the structures that the two share."""

import sys
import weakref
from ctypes import CDLL, POINTER, Structure, c_char_p, c_int, c_int64, c_void_p
from functools import cache, lru_cache
from typing import Any

from solver.base.limits import reserve
from solver.engines.native.c_interface import declare, struct_fields
from solver.engines.native.toolchain import Build, Unavailable
from solver.values.words.lexicon import Lexicon
from solver.values.words.premiums import LONGEST_SIDE

COUNT_ALL, KEEP_ALL, BEST_ONLY = range(3)  # the modes; the first and last keep only the ties for best
LARGEST_RACK = 62
_UTF_32 = f"utf-32-{sys.byteorder[0]}e"


class Game(Structure):
    """See `game.hpp`."""

    _fields_ = struct_fields(
        "index letter_factors word_factors starts values counts",
        "width height is_symmetric letter_count rack_size bingo",
    )


class Report(Structure):
    """See `report.hpp`."""

    _fields_ = struct_fields("plays text", "pause_at kept text_size count best has_unknown_word has_extra_tiles")


_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "new_index": (c_void_p, [c_char_p, c_int64, c_char_p, c_int64, c_int64]),
    "delete_index": (None, [c_void_p]),
    "new_search": (c_void_p, [POINTER(Game), POINTER(Report)]),
    "delete_search": (None, [c_void_p]),
    "begin_search": (c_int, [c_void_p, c_char_p, c_int, c_int]),
    "resume_search": (c_int, [c_void_p]),
}


@cache
def _load() -> CDLL | str:
    """The kernel, or why this machine cannot have it. A build that failed is not tried again for each position."""
    try:
        loaded = Build('#include "engines/words/kernel.hpp"\n').load()
    except Unavailable as error:
        return str(error)
    return declare(loaded, _SIGNATURES)


def library() -> CDLL:
    if isinstance(loaded := _load(), str):
        raise Unavailable(loaded)
    return loaded


class Handle:
    """An object of the kernel's, which is deleted when this one is."""

    def __init__(self, address: int | None, delete: Any) -> None:
        if address is None:
            raise MemoryError
        self.address = address
        weakref.finalize(self, delete, address).atexit = False  # at exit, another thread may still be searching


@lru_cache(maxsize=4)
def word_index(words: Lexicon, alphabet: str) -> Handle:
    """Indexes the words that the alphabet can spell. That is too quick to be worth caching on disk."""
    kernel, text = library(), words._text
    reserve(12 * len(text), "the word index")
    encoded, letters = (each.encode(_UTF_32, "surrogatepass") for each in (text, alphabet))
    return Handle(kernel.new_index(encoded, len(text), letters, len(alphabet), LONGEST_SIDE), kernel.delete_index)
