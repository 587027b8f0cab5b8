"""Describing a kernel's structures and functions to ctypes."""

from ctypes import CDLL, c_int64, c_void_p
from typing import Any


def struct_fields(addresses: str, integers: str) -> list[tuple[str, Any]]:
    """The `_fields_` of a structure: the pointers with these names, and then the 64-bit integers."""
    return [(name, c_void_p) for name in addresses.split()] + [(name, c_int64) for name in integers.split()]


def declare(library: CDLL, signatures: dict[str, tuple[Any, list[Any]]]) -> CDLL:
    """Gives the library back, with the result and parameter types of its functions set."""
    for name, (result, parameters) in signatures.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library
