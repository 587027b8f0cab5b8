"""Conditions as tallies: limits on how many of some variables have one of some values.

However a packing is written, it comes to the same tallies: one for each cell, of the placements that cover it. They are
for engines. The model keeps the conditions as they were written.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple, TypeAlias

from solver.base.limits import ticking
from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.pieces import Overlap
from solver.engines.constraints.model.problem import ConstraintModel
from solver.engines.constraints.model.tables import Table, members
from solver.engines.constraints.model.terms import AllDifferent, Fixed, Junction, Not, Sum, Term, View, Within, span_of
from solver.engines.constraints.packing.cliques import cliques
from solver.engines.constraints.packing.footprints import footprints
from solver.values.base import Value

Atom: TypeAlias = tuple[int, int]  # a variable, and a set of positions in its domain
Masks: TypeAlias = Mapping[Value, int]  # for each member, the positions at which a piece holds it


class Tally(NamedTuple):
    """From `low` to `high` of the atoms hold. `name` is that of the constraint."""

    name: str
    low: int
    high: int
    atoms: tuple[Atom, ...]


def _holding(view: View) -> Atom:
    return view.variable, view.table.truths


def _failing(view: View) -> Atom:
    return view.variable, view.table.truths ^ (1 << len(view.table.values)) - 1


def _as_views(parts: Iterable[Term]) -> list[View] | None:
    views = []
    for part in parts:
        if not isinstance(view := algebra.single(part), View):
            return None
        views.append(view)
    return views


def _union_of(total: Sum) -> list[tuple[Atom, ...]] | None:
    """If a sum counts cells that any of some pieces cover, the atoms of each cell."""
    found = []
    for weight, part in total.weighted:
        is_any = isinstance(part, Junction) and part.decisive
        if weight != 1 or not part.boolean or not (views := _as_views(part.parts if is_any else [part])):
            return None
        found.append(tuple(map(_holding, views)))
    return found


class TallyReader:
    """Gathers conditions. Those on two pieces are only merged at the end, by `tallies`."""

    def __init__(self, model: ConstraintModel) -> None:
        self._domains, self._is_whole_piece = model.domains, model.is_whole_piece
        self._found: list[Tally] = []
        self._conflicts: dict[str, list[tuple[Atom, Atom]]] = defaultdict(list)
        self._apart: dict[str, list[tuple[View, View]]] = defaultdict(list)

    def read(self, name: str, condition: Term) -> list[Term]:
        """Takes in what it can of a condition, and gives the parts that are left."""
        return list(self._unread(name, condition))

    def _unread(self, name: str, term: Term) -> Iterator[Term]:
        match term:
            case View():
                self._found.append(Tally(name, 0, 0, (_failing(term),)))
            case Fixed():
                self._found += [] if term.constant else [Tally(name, 1, 1, ())]
            case Not(parts=[Overlap(left=left, right=right)]):
                self._apart[name].append((left, right))
            case Junction(decisive=False):
                for part in term.parts:
                    yield from self._unread(name, part)
            case Junction() if views := _as_views(term.parts):
                if len(views) == 2 and all(map(_is_mostly_true, views)):
                    self.add_conflict(name, _failing(views[0]), _failing(views[1]))
                else:
                    self._found.append(Tally(name, 1, len(views), tuple(map(_holding, views))))
            case Within(parts=[Sum() as total]):
                yield from self._unread_sum(name, term, total)
            case AllDifferent() if all(isinstance(part, View | Fixed) for part in term.parts):
                self._read_all_different(name, term.parts)
            case _:
                yield term

    def _unread_sum(self, name: str, whole: Within, total: Sum) -> Iterator[Term]:
        if isinstance(flat := algebra.total([(1, total)]), Sum):  # a length is a sum inside a sum
            total = flat
        least, greatest = span_of(total)
        steps = [part for weight, part in total.weighted if weight == 1 and isinstance(part, View) and _is_step(part)]
        if len(steps) == len(total.parts):
            atoms = tuple((part.variable, part.table.masks[span_of(part)[1]]) for part in steps)
            self._found.append(Tally(name, whole.low - least, whole.high - least, atoms))
        elif (whole.low == greatest or whole.high == least) and all(part.boolean for part in total.parts):
            for weight, part in total.weighted:  # each must do all that it can
                wanted = part if (weight > 0) == (whole.low == greatest) else algebra.negation(part)
                yield from self._unread(name, algebra.term(wanted))
        elif (cells := _union_of(total)) and self._is_whole_area(
            cells, whole.low - total.constant, whole.high - total.constant
        ):
            self._found += [Tally(name, 0, 1, atoms) for atoms in cells]
        else:
            yield whole

    def _is_whole_area(self, cells: Sequence[Sequence[Atom]], low: int, high: int) -> bool:
        """Whether the size of a union of pieces is within the limits just when they do not overlap."""
        areas = self._areas(cells)
        return sum(map(min, areas)) == sum(map(max, areas)) == low <= high

    def _areas(self, cells: Iterable[Sequence[Atom]]) -> list[list[int]]:
        """For each variable that the cells read, how many of them each of its values covers."""
        found: dict[int, list[int]] = {}
        for variable, mask in ticking(chain.from_iterable(cells)):
            if variable not in found:
                found[variable] = [0] * len(self._domains[variable].values)
            for position in members(mask):
                found[variable][position] += 1
        return list(found.values())

    def _without_slack(self, tallies: list[Tally]) -> list[Tally]:
        """If each cell must be covered, and the pieces have no area to spare, none is covered twice."""
        if all(each.low <= 0 or each.high <= each.low for each in tallies):
            return tallies
        if sum(map(max, self._areas(each.atoms for each in tallies))) > sum(max(each.low, 0) for each in tallies):
            return tallies
        return [each._replace(high=min(each.high, max(each.low, 0))) for each in tallies]

    def _read_all_different(self, name: str, parts: Sequence[Term]) -> None:
        takers: dict[Value, list[Atom]] = defaultdict(list)
        taken: dict[Value, int] = defaultdict(int)
        for part in ticking(parts):
            if isinstance(part, View):
                for value, mask in part.table.masks.items():
                    takers[value].append((part.variable, mask))
            else:
                taken[part.value({})] += 1
        is_each_needed = len(takers.keys() | taken.keys()) == len(parts)
        for value in dict.fromkeys([*takers, *taken]):
            room = 1 - taken[value]
            if is_each_needed or len(takers[value]) > room:
                self._found.append(Tally(name, room if is_each_needed else 0, room, tuple(takers[value])))

    def add_conflict(self, name: str, one: Atom, other: Atom) -> None:
        """Says that two atoms never hold together."""
        if one[0] == other[0]:
            self._found.append(Tally(name, 0, 0, ((one[0], one[1] & other[1]),)))
        else:
            self._conflicts[name].append((one, other))

    def tallies(self) -> list[Tally]:
        by_name = groupby(self._found, lambda each: each.name)
        found = [tally for _, own in by_name for tally in self._without_slack(list(own))]
        for name, edges in self._conflicts.items():
            found += [Tally(name, 0, 1, tuple(clique)) for clique in cliques(edges)]
        disjoint = {
            frozenset([left.variable, right.variable])
            for pairs in self._apart.values()
            for left, right in pairs
            if self._is_whole_piece(left) and self._is_whole_piece(right)
        }
        for name, pairs in self._apart.items():
            found += self._tallies_apart(name, pairs, disjoint)
        return found

    def _tallies_apart(
        self, name: str, pairs: Sequence[tuple[View, View]], disjoint: set[frozenset[int]]
    ) -> Iterator[Tally]:
        domains, plain = self._domains, list[tuple[View, View]]()
        avoided: dict[tuple[int, int], list[View]] = defaultdict(list)  # views of the first that the second avoids
        for pair in pairs:
            view, piece = sorted(pair, key=self._is_whole_piece)
            if self._is_whole_piece(piece) and not self._is_whole_piece(view) and domains[view.variable].holders:
                avoided[view.variable, piece.variable].append(view)
            else:
                plain.append(pair)
        conditions = []
        for (first, second), views in avoided.items():
            own = [domains[first]] if frozenset([first, second]) in disjoint else []
            conditions.append((domains[first], domains[second], frozenset([*own, *(view.table for view in views)])))
        if conditions and (prints := footprints(list(dict.fromkeys(conditions)))):
            for clique in cliques(avoided):
                yield from _at_most_one(name, [(variable, prints[domains[variable]]) for variable in clique])
        else:
            plain += [(view, View(other, domains[other])) for (_, other), views in avoided.items() for view in views]
        ends = (tuple((view.variable, self._plainest(view)) for view in pair) for pair in plain)
        for group in cliques((left, right) for left, right in ends):
            yield from _at_most_one(name, [(variable, table.holder_masks) for variable, table in group])

    def _plainest(self, view: View) -> Table:
        return self._domains[view.variable] if self._is_whole_piece(view) else view.table


def _is_mostly_true(view: View) -> bool:
    """Whether it says where its variable is not. Of two values, the first is taken for "not used"."""
    values = view.table.values
    return bool(values[0]) if len(values) == 2 else 2 * view.table.truths.bit_count() >= len(values)


def _is_step(view: View) -> bool:
    """Whether it is a number with two values, 1 apart."""
    return view.span is not None and view.span[1] - view.span[0] == 1


def _at_most_one(name: str, pieces: Sequence[tuple[int, Masks]]) -> Iterator[Tally]:
    takers: dict[Value, list[Atom]] = defaultdict(list)
    for variable, masks in ticking(pieces):
        for member, mask in masks.items():
            takers[member].append((variable, mask))
    return (Tally(name, 0, 1, tuple(atoms)) for atoms in takers.values())
