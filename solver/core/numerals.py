"""Reading numbers and other plain words from their spelling."""

import re
from decimal import Decimal

from solver.base.errors import PuzzleError
from solver.values.base import Value

MOST_BITS = 1_000_000
_WORDS = {"true": True, "false": False, "null": None}
_INTEGER = re.compile(r"0|-?[1-9][0-9]*")


def integer(digits: str) -> int:
    if len(digits) < 4000:
        return int(digits)
    if len(digits) > MOST_BITS * 0.30103:
        raise PuzzleError(f"an integer may have at most {MOST_BITS:,} bits")
    return int(Decimal(digits))  # Python's own conversion refuses long numbers


def typed(token: str) -> Value:
    """What an unquoted word means: true, false, null, an integer, or else that text."""
    if token in _WORDS:
        return _WORDS[token]
    return integer(token) if _INTEGER.fullmatch(token) else token
