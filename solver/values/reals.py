"""Real numbers, which only the answers to `chance` and `expected` bring in. `runtime/reals.hpp` has the same rules."""

import re
from fractions import Fraction
from math import floor, isclose

_PRINTED_DIGITS, _RECORDED_DIGITS = 12, 10
_TOLERANCE = 6e-9  # so that a value written to nine significant digits agrees
_ROUNDING_ERROR = 3e-14
_MOST_SIMPLE = 1e11  # a fraction's numerator times its denominator
_SPELLING = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?|\d+ ?/ ?[1-9]\d*)", re.ASCII)
_LONGEST_SPELLING = 400


def real_text(number: float) -> str:
    """The number to twelve significant digits. A whole one ends in `.0`."""
    digits = f"{number:.{_PRINTED_DIGITS}g}"
    return f"{digits}.0" if digits.lstrip("-").isdigit() else digits


def recorded(number: float) -> float:
    """The number with only the digits that every engine gets right."""
    return float(f"{number:.{_RECORDED_DIGITS}g}")


def is_near(number: float, written: object) -> bool:
    """Whether the number agrees with another, or with the spelling of a decimal or of a fraction, to nine digits."""
    if isinstance(written, str) and len(written) < _LONGEST_SPELLING and _SPELLING.fullmatch(written):
        written = Fraction(written.replace(" ", ""))
    if isinstance(written, bool) or not isinstance(written, int | float | Fraction):
        return False
    try:
        return isclose(number, written, rel_tol=_TOLERANCE)
    except OverflowError:
        return False


def snapped(number: float) -> float:
    """The simple fraction that the number is within rounding error of, if there is one; or else the number.

    So two probabilities that are both 2/3 are equal, however they were added up.
    """
    size = rest = abs(number)
    top, bottom, top_before, bottom_before = 1.0, 0.0, 0.0, 1.0
    while rest < _MOST_SIMPLE:  # each round gives the next convergent of the continued fraction
        whole = floor(rest)
        top, bottom, top_before, bottom_before = whole * top + top_before, whole * bottom + bottom_before, top, bottom
        if top * bottom > _MOST_SIMPLE:
            break
        if abs(top / bottom - size) <= _ROUNDING_ERROR * size:
            return top / bottom if number >= 0 else -top / bottom
        if rest == whole:
            break
        rest = 1 / (rest - whole)
    return number
