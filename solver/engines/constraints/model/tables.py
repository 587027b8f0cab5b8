"""A value for each position in a variable's domain, and sets of positions as the bits of an integer."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain
from typing import Any, Generic, TypeAlias, TypeVar

from solver.base.limits import reserve, ticking
from solver.values.base import Value, ordered
from solver.values.grids import Cell

T = TypeVar("T")
Span: TypeAlias = tuple[int, int]  # the least and the greatest

# Stands where an expression raises an error. Whether that error matters is known only for a whole assignment.
FAILED: Value = object()
_ATOMS = (int, bool, str, type(None))


class lazy(Generic[T]):
    """`cached_property` without the lock that it takes before Python 3.12, which costs more than what we cache."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute

    def __get__(self, owner: object, _: object) -> T:
        found = owner.__dict__[self._compute.__name__] = self._compute(owner)
        return found


def identity(value: Value) -> Any:
    """A key that is equal only for values that nothing can tell apart, as `1` and `true` can be."""
    return (type(value), value) if type(value) in _ATOMS or isinstance(value, Cell) else id(value)


def bitset(positions: Sequence[int]) -> int:
    """The set of some ascending positions."""
    if len(positions) < 16:
        return sum([1 << position for position in positions])
    octets = bytearray(positions[-1] // 8 + 1)
    for position in positions:
        octets[position >> 3] |= 1 << (position & 7)
    return int.from_bytes(octets, "little")


def members(bits: int) -> Iterator[int]:
    """The positions in a set, ascending."""
    digits = bin(bits)[:1:-1]
    position = -1
    while (position := digits.find("1", position + 1)) >= 0:
        yield position


class Table:
    """A value for each position in a domain. Equal domains share a table, and so all that is `derived` from it."""

    def __init__(self, values: Sequence[Value]) -> None:
        self.values = values
        self.derived: dict[Hashable, Any] = {}
        self.types = types = set(map(type, values))
        self.safe = object not in types
        self.boolean = types <= {bool, object}
        self.span: Span | None = (min(values), max(values)) if values and types <= {int, bool} else None

    @lazy
    def is_constant(self) -> bool:
        if len(self.types) != 1:
            return False
        if self.span:
            return self.span[0] == self.span[1]
        first = identity(self.values[0])
        return all(identity(value) == first for value in self.values)

    @lazy
    def variety(self) -> int:
        """How many different values it has at least, without reading all of a long table."""
        return len(set(self.values[:5000]))

    @lazy
    def positions(self) -> dict[Value, list[int]]:
        """Where each value is."""
        reserve(150 * len(self.values), "the index of a domain")
        found: dict[Value, list[int]] = {}
        for position, value in enumerate(self.values):
            found.setdefault(value, []).append(position)
        return found

    @lazy
    def masks(self) -> dict[Value, int]:
        """Where each value is, as a set."""
        reserve(len(self.positions) * len(self.values) // 8, "the index of a domain")
        return {value: bitset(positions) for value, positions in ticking(self.positions.items())}

    @lazy
    def truths(self) -> int:
        """Where the value is true, or is FAILED."""
        return bitset([position for position, value in enumerate(self.values) if value])

    @lazy
    def member_type(self) -> type | None:
        return _member_type(self.values, self.types)

    @lazy
    def holders(self) -> dict[Value, list[int]] | None:
        """If its values are pieces, where each of their members is held."""
        if self.member_type is None:
            return None
        reserve(16 * sum(map(len, self.values)), "the index of a domain")
        found: dict[Value, list[int]] = {}
        for position, piece in enumerate(ticking(self.values)):
            for member in piece if type(piece) is frozenset else dict.fromkeys(piece):
                found.setdefault(member, []).append(position)
        return found

    @lazy
    def holder_masks(self) -> dict[Value, int]:
        """`holders` as sets, with the members in order."""
        holders = self.holders or {}
        reserve(len(holders) * len(self.values) // 8, "the index of a domain")
        return {member: bitset(holders[member]) for member in ticking(ordered(holders))}

    @lazy
    def classes(self) -> "Table":
        """A number for each position, counted from 0, and the same only where the values are identical."""
        alike = len(self.types) == 1 and self.types <= set(_ATOMS)
        return numbered(self.values if alike else list(map(identity, self.values)))

    @lazy
    def codes(self) -> "Table":
        """As `classes`, but the same where the values are equal."""
        return numbered(self.values)


def _member_type(values: Sequence[Value], types: set[type]) -> type | None:
    """The one type of their members, if the values are pieces: sets of numbers, texts or cells, or lists of cells.

    Members that are equal are then identical, as `1` and `true` are not.
    """
    if not types <= {frozenset, tuple} or len(kinds := set(map(type, chain.from_iterable(values)))) != 1:
        return None
    (kind,) = kinds
    if kind is tuple:
        return kind if set(map(type, chain.from_iterable(chain.from_iterable(values)))) == {int} else None
    return kind if issubclass(kind, Cell) or (kind in (int, str) and types == {frozenset}) else None


def marking(positions: Sequence[int], size: int) -> Table:
    """A table that is true at just these positions."""
    values = [False] * size
    for position in positions:
        values[position] = True
    table = Table(values)
    table.truths = bitset(positions)
    return table


def numbered(keys: Sequence[Hashable]) -> Table:
    """A table that numbers the keys from 0, with the same number for equal keys."""
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return Table(list(map(numbers.__getitem__, keys)))


def domain_table(values: Sequence[Value], shared: dict[Value, Table]) -> Table:
    """A domain with no repeats, and with numbers in order. Equal domains of simple values or pieces share one table."""
    types = set(map(type, values))
    key: Hashable = id(values)
    if len(types) == 1 and (types <= {int, str} or isinstance(values[0], Cell)):
        key = (*types, *values)
    elif kind := _member_type(values, types):
        key = kind, frozenset(values)
    if key not in shared:
        distinct = dict.fromkeys(values)
        shared[key] = Table(tuple(sorted(distinct) if types == {int} else distinct))
        shared[key].derived["source"] = values  # the key may be its address
    return shared[key]
