"""Which variables decide what is in each blank, and how. This is what lets a page judge a picture by the rules.

A picture can be any expression on the variables, so it is drawn for trial values, and the result is then checked.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import prod
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.base.limits import tick, ticking
from solver.targets.page.variables import Variable, random_places, values_of
from solver.values.base import Value
from solver.views.scene.scenes import Values

Picture = Mapping[Value, str]  # what is in each place that is not empty
Table = dict[str, list[int]]  # the rows that give each entry
_MOST_TRIALS, _LARGEST_TABLE, _CHECKS = 20_000, 2500, 12
_EMPTY_VALUES: dict[type, Value] = {int: 0, bool: False, str: "", frozenset: frozenset(), tuple: ()}


class Source(NamedTuple):
    """What up to two variables put in a place. `table` has a row for each combination of their values.

    A place with several sources has the entry that any of them gives, and they must not disagree.
    """

    variables: tuple[Variable, ...]
    table: Table

    @property
    def size(self) -> int:
        return prod(len(each.domain) for each in self.variables)

    @property
    def is_constant(self) -> bool:
        return any(len(rows) == self.size for rows in self.table.values())

    @property
    def is_never_empty(self) -> bool:
        return sum(map(len, self.table.values())) == self.size


Sources = dict[Value, list[Source]]  # by place


def parts_drawn(sources: Sources) -> list[tuple[Variable, list[set[tuple[Value, str]]]]] | None:
    """Each variable, with what each of its values draws. None if some place depends on two variables at once."""
    found: dict[int, tuple[Variable, list[set[tuple[Value, str]]]]] = {}
    for place, its in sources.items():
        for variables, table in ticking(its):
            if len(variables) > 1:
                return None
            for variable in variables:
                if variable.number not in found:
                    found[variable.number] = variable, [set() for _ in variable.domain]
                for entry, row in ((entry, row) for entry, rows in table.items() for row in rows):
                    found[variable.number][1][row].add((place, entry))
    return list(found.values())


def have_fixed_areas(sources: Sources) -> bool:
    """Whether each variable fills as many places whatever its value, as a piece does."""
    parts = parts_drawn(sources)
    return parts is not None and all(len(set(map(len, drawn))) == 1 for _, drawn in parts)


def ignores_order(sources: Sources, name: str) -> bool:
    """Whether the picture depends only on the set of a family's values, as that of a fleet of like ships does."""
    parts, by_value = parts_drawn(sources), dict[Value, object]()
    return parts is not None and all(
        variable.name == name and by_value.setdefault(value, part) == part
        for variable, drawn in parts
        for value, part in zip(variable.domain, drawn, strict=True)
    )


def _row(variables: Sequence[Variable], place_of: Callable[[Variable], int]) -> int:
    row = 0
    for each in variables:
        row = row * len(each.domain) + place_of(each)
    return row


class SourceFinder:
    """`read` gives the picture of some values, and depends on the variables called `names`."""

    def __init__(
        self,
        read: Callable[[Values], Picture],
        names: Collection[str],
        variables: Sequence[Variable],
        solutions: Sequence[Values],
    ) -> None:
        self._read, self._names, self._solutions = read, names, solutions
        self._variables = [each for each in variables if each.name in names and each.domain]

    def sources(self) -> Sources | None:
        """None if the picture is of no form that a page can follow."""
        union = self._as_union()
        if union is not None:
            if all(self._agrees(union, each, may_overlap=True) for each in islice(self._at_random(), _CHECKS)):
                return union
            if self._solutions and all(len(each) == 1 for each in union.values()):
                union = None
        with suppress(PuzzleError):
            return self._as_tables() or union
        return union

    def _values(self, places: Sequence[int]) -> Values:
        chosen = [each.domain[at] for each, at in zip(self._variables, places, strict=True)]
        return values_of(self._names, self._variables, chosen)

    def _at_random(self) -> Iterator[Values]:
        return map(self._values, random_places(self._variables))

    def _agrees(self, sources: Sources, values: Values, may_overlap: bool = False) -> bool:
        """With `may_overlap`, a place that is given several entries may show any of them."""
        try:
            picture = self._read(values)
        except PuzzleError:
            return True  # no solution has these values
        places = {each.number: each.domain.index(each.value_in(values)) for each in self._variables}
        shown = set()
        for place, its in ticking(sources.items()):
            for variables, table in its:
                row = _row(variables, lambda each: places[each.number])
                shown |= {(place, entry) for entry, rows in table.items() if row in rows}
        if may_overlap:
            return shown >= set(picture.items()) and {place for place, _ in shown} == picture.keys()
        return shown == set(picture.items())

    def _as_union(self) -> Sources | None:
        """For a picture in which each variable draws its own part. The others are left out, or else given 0."""
        empties = [_EMPTY_VALUES.get(type(each.domain[0])) for each in self._variables]
        lone = [each for each in self._variables if each.index is None]
        for nothing in (
            values_of(self._names, lone, [None] * len(lone)),
            values_of(self._names, self._variables, empties),
        ):
            with suppress(PuzzleError):
                sources = self._parts_over(nothing)
                if all(self._agrees(sources, each) for each in self._solutions):
                    return sources
        return None

    def _parts_over(self, nothing: Values) -> Sources:
        base = self._read(nothing)
        sources = {place: [Source((), {entry: [0]})] for place, entry in base.items()}
        for variable in self._variables:
            tables: dict[Value, Table] = {}
            for row, value in ticking(enumerate(variable.domain)):
                for place, entry in self._read(variable.put(nothing, value)).items():
                    if base.get(place) != entry:
                        tables.setdefault(place, {}).setdefault(entry, []).append(row)
            for place, table in tables.items():
                sources.setdefault(place, []).append(Source((variable,), table))
        return sources

    def _dependencies(self) -> dict[Value, list[Variable]] | None:
        """The variables that change each place, if they are at most two."""
        if sum(len(each.domain) for each in self._variables) > _MOST_TRIALS:
            return None
        found: dict[Value, list[Variable]] = {}
        for base in [*self._solutions[:1], *islice(self._at_random(), 2)]:
            before = self._read(base)
            found |= {place: [] for place in before if place not in found}
            for variable in self._variables:
                for value in ticking(variable.domain):
                    for place, _ in before.items() ^ self._read(variable.put(base, value)).items():
                        if not any(each is variable for each in found.setdefault(place, [])):
                            found[place].append(variable)
                        if len(found[place]) > 2 or Source(tuple(found[place]), {}).size > _LARGEST_TABLE:
                            return None
        return found

    def _as_tables(self) -> Sources | None:
        """For a picture in which each place depends on two variables at most, as a border between two regions does."""
        if (dependencies := self._dependencies()) is None:
            return None
        order = {each.number: at for at, each in enumerate(self._variables)}
        seen: dict[Value, dict[int, str]] = {place: {} for place in dependencies}
        trials = random_places(self._variables)

        def fits(places: Sequence[int]) -> bool:
            """Notes a row of every table, and says whether each is as it was before."""
            tick()
            picture = self._read(self._values(places))
            rows = ((place, _row(its, lambda v: places[order[v.number]])) for place, its in dependencies.items())
            are_same = (seen[at].setdefault(row, picture.get(at, "")) == picture.get(at, "") for at, row in rows)
            return picture.keys() <= seen.keys() and all(are_same)

        sources: Sources = {}
        for place, variables in dependencies.items():
            source = Source(tuple(variables), {})
            for row in range(source.size):
                if row not in seen[place]:
                    places, rest = next(trials), row
                    for each in reversed(variables):
                        rest, places[order[each.number]] = divmod(rest, len(each.domain))
                    if not fits(places):
                        return None
                if entry := seen[place][row]:
                    source.table.setdefault(entry, []).append(row)
            sources[place] = [source]
        is_right = all(map(fits, islice(trials, _CHECKS))) and all(self._agrees(sources, s) for s in self._solutions)
        return sources if is_right else None
