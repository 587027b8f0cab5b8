"""The built-ins for words and word games."""

from solver.values.base import Exposed, Value

WORD_BUILTINS: dict[str, Value] = {}
WORD_TYPES: tuple[type[Exposed], ...] = ()

# Where the first argument of one of these is a text that the file names, it arrives as a `pathlib.Path`, joined
# to that file's folder. Any other text arrives as it is, and must not be opened.
READS_FILES: frozenset[str] = frozenset()
BUILT_IN_WORD_LISTS: frozenset[str] = frozenset({"enable"})
