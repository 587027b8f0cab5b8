"""A long list of numbers as a short text, by LZ77. `derived.hpp` unpacks it.

The text is a series of runs: a count and that many numbers, then a length and a distance back from which to copy.
Each number is written in base 32, from its lowest digit. A digit that is followed by more has 32 added.
"""

from collections.abc import Iterator, Sequence

_SHORTEST_COPY = 3
_MOST_TRIED = 48  # earlier places, for each copy
_ZERO = ord("#")


def packed(numbers: Sequence[int]) -> str:
    return "".join(digit for number in _runs(numbers) for digit in _digits(number))


def _digits(number: int) -> Iterator[str]:
    while number >= 32:
        yield chr(_ZERO + 32 + number % 32)
        number //= 32
    yield chr(_ZERO + number)


def _runs(numbers: Sequence[int]) -> Iterator[int]:
    places: dict[tuple[int, ...], list[int]] = {}
    first = at = 0
    while at < len(numbers):
        earlier = places.get(tuple(numbers[at : at + _SHORTEST_COPY]), [])[-_MOST_TRIED:]
        length, place = max(((_shared(numbers, each, at), each) for each in earlier), default=(0, 0))
        if length:
            yield from (at - first, *numbers[first:at], length, at - place)
            first = at + length
        for each in range(at, at := at + max(length, 1)):
            places.setdefault(tuple(numbers[each : each + _SHORTEST_COPY]), []).append(each)
    yield from (at - first, *numbers[first:], 0, 0)


def _shared(numbers: Sequence[int], earlier: int, at: int) -> int:
    length = 0
    while at + length < len(numbers) and numbers[earlier + length] == numbers[at + length]:
        length += 1
    return length
