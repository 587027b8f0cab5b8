"""A program's mapping as the text of a puzzle file."""

import os
from collections.abc import Mapping
from typing import Any

import yaml

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.values.base import brief

_NO_FOLDING = 1 << 30


def _simplified(value: Any) -> Any:
    """The value in the few types that YAML has."""
    tick()
    if value is None or type(value) in (str, int, bool, float):
        return value
    if isinstance(value, Mapping):
        return {_simplified(key): _simplified(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return list(map(_simplified, value))
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    if hasattr(value, "tolist"):  # NumPy's
        return _simplified(value.tolist())
    mend = "write an expression as text, or give the value with `given(...)`"
    raise PuzzleError(f"a puzzle file cannot hold {brief(value, 60)}", mend=mend)


def yaml_text(sections: Mapping[str, Any]) -> str:
    try:
        return yaml.safe_dump(_simplified(sections), sort_keys=False, allow_unicode=True, width=_NO_FOLDING)
    except RecursionError:
        raise PuzzleError("the mapping is nested too deeply, or holds itself") from None
    except TypeError:  # a tuple has become a list, which cannot be a key
        raise PuzzleError("a key in a puzzle file cannot be a tuple", mend="give the value with `given(...)`") from None
