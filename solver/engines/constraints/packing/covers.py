"""A model as an exact cover, if it is one: an item for each tally, and an option for each value of a variable."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solver.base.limits import reserve, ticking
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.small_terms import tabulated
from solver.engines.constraints.model.tables import members
from solver.engines.constraints.model.terms import Tabulated, Term, View
from solver.engines.constraints.packing.like_pieces import Group, Packing, Solution, unordered_items
from solver.engines.constraints.packing.tallies import TallyReader

_MOST_ROWS = 1 << 17  # of the table of a condition on two pieces
_MOST_ITEMS = 3000  # the search recurses once for each, at worst
_MOST_ENTRIES = 4_000_000  # items in options


class Item(NamedTuple):
    """It is covered from `low` to `high` times. The items of one constraint share a `family`; variables have 0."""

    low: int
    high: int
    family: int


class Cover(NamedTuple):
    """Each option lists its items, among which is one whose `high` is 1."""

    items: Sequence[Item]
    options: Sequence[Sequence[int]]


class ModelCover:
    """The cover of a packing that is all tallies. `choices` has the group and the position of each option."""

    def __init__(self, model: ConstraintModel, packing: Packing) -> None:
        self.model, self.packing = model, packing
        self.choices: list[tuple[Group, int]] = []
        self._unused = [0] * len(model.domains)  # the value that covers nothing, for a variable with no option chosen
        families = {name: number for number, name in enumerate(dict.fromkeys(t.name for t in packing.tallies), 1)}
        items = [Item(each.low, each.high, families[each.name]) for each in packing.tallies]
        covered: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, tally in enumerate(ticking(packing.tallies)):
            for variable, mask in tally.atoms:
                own = covered[variable]
                for position in members(mask):
                    own[position].append(number)
        options = []
        for group in ticking(packing.groups):
            own, size = covered[group.variables[0]], len(group.variables)
            positions = list(members(group.allowed))
            idle = [position for position in positions if position not in own]
            if is_optional := len(idle) == 1:
                self._unused[group.variables[0]] = idle[0]
                positions.remove(idle[0])
            is_boolean = is_optional and len(positions) == 1 and any(items[i].high == 1 for i in own[positions[0]])
            if not is_boolean:
                items.append(Item(0 if is_optional else size, size, 0))
            for position in positions:
                options.append(own[position] if is_boolean else [*own[position], len(items) - 1])
                self.choices.append((group, position))
        self.cover = Cover(items, options)

    def solution(self, options: Iterable[int]) -> Solution:
        at, placed = self._unused.copy(), defaultdict[int, int](int)
        for group, position in map(self.choices.__getitem__, sorted(options)):
            at[group.variables[placed[group.variables[0]]]] = position
            placed[group.variables[0]] += 1
        return tuple(at)

    def tells_all_apart(self) -> bool:
        """Whether the items of a `distinct` that forgets their order show which options were chosen."""
        if (items := unordered_items(self.model.distinct)) is None or any(each.parts for each in items):
            return False
        views = {each.variable: each.table.values for each in items if isinstance(each, View)}
        shown = [each.value({}) for each in items if not isinstance(each, View)]
        if len(views) + len(shown) < len(items):
            return False
        for group in self.packing.groups:
            if values := views.get(group.variables[0]):
                shown += map(values.__getitem__, members(group.allowed))
            elif group.allowed.bit_count() > 1:
                return False
        return len(set(shown)) == len(shown)


def _read_table(reader: TallyReader, name: str, condition: Term) -> bool:
    """Takes in a condition on one or two variables, as what each value of the first rules out."""
    table = tabulated(condition, _MOST_ROWS) if len(condition.variables) <= 2 else None
    if not isinstance(table, Tabulated):
        return table is not None and not reader.read(name, table)
    first, second = table.parts
    ours, theirs = (list(each.table.masks.values()) for each in table.parts)
    ruling_out: dict[int, int] = defaultdict(int)
    for row, mask in enumerate(ticking(ours)):
        holds = table.table.values[row * len(theirs) : (row + 1) * len(theirs)]
        ruling_out[sum(other for other, fits in zip(theirs, holds, strict=True) if not fits)] |= mask
    for barred, mask in ruling_out.items():
        if barred:
            reader.add_conflict(name, (first.variable, mask), (second.variable, barred))
    return True


def cover_of(model: ConstraintModel) -> ModelCover | None:
    """None unless every condition is a tally, or is on at most two pieces."""
    if model.can_fail or model.objective or not all(domain.values for domain in model.domains):
        return None
    reader = TallyReader(model)
    left = []
    for name, _, condition in ticking(model.conditions):
        for part in reader.read(name, condition):
            if len(part.variables) > 2 or (part.variables[1:] and not model.has_pieces):
                return None
            left.append((name, part))
    if len(left) > len(model.domains) or not all(_read_table(reader, *each) for each in left):
        return None
    packing = Packing(model, reader.tallies(), ())
    entries = sum(mask.bit_count() for tally in packing.tallies for _, mask in tally.atoms)
    entries += sum(group.allowed.bit_count() for group in packing.groups)
    is_cover = any(tally.high == 1 for tally in packing.tallies)
    if not is_cover or entries > _MOST_ENTRIES:
        return None
    reserve(60 * entries, "an exact cover")
    found = ModelCover(model, packing)
    # With nothing to cover exactly, the search only lists what may be left out, and the general counter is far quicker.
    is_exact = model.has_pieces or any(item.low == item.high == 1 for item in found.cover.items)
    return found if is_exact and len(found.cover.items) <= _MOST_ITEMS else None
