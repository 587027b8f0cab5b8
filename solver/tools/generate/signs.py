"""Varying the cells of a board, with so many of each sign."""

from random import Random

from solver.base.errors import PuzzleError, counted
from solver.base.limits import tick
from solver.language.generate_section import Varied
from solver.language.scope import Scope
from solver.tools.generate.cell_layout import CellLayout, span_of
from solver.values.base import Value

Cells = tuple[str, ...]
_TRIES = 200
_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class _Zone:
    """The cells with one mark. A symmetric sign takes a whole orbit, and any other stands alone among the fill."""

    def __init__(self, varied: Varied, mark: str, shape: CellLayout, scope: Scope) -> None:
        self._varied, self._fill = varied, varied.fill
        self._orbits = shape.orbits(mark)
        self._orbit_of = {at: orbit for orbit in self._orbits for at in orbit}
        self.cells = sorted(self._orbit_of)
        room = len(self.cells)
        if not room:
            raise PuzzleError(f"`{varied.name}` has no cell that may vary", varied.place, f"mark those with `{mark}`")
        self.spans = {sign: span_of(count, scope, room) for sign, count in varied.zones[mark].items()}
        self.spans.setdefault(self._fill, (0, room))
        least, most = map(sum, zip(*self.spans.values(), strict=True))
        if not least <= room <= most:
            need = f"need {least:,}" if least > room else f"fill only {most:,}"
            raise PuzzleError(f"the signs {need} cells, and {room:,} may vary in `{varied.name}`", varied.place)
        several = [sign for sign, (_, limit) in self.spans.items() if limit > 1]
        chosen = several if varied.symmetric is None else varied.symmetric
        self._symmetric = {sign for sign in chosen if sign != self._fill and varied.symmetry}
        self._near = {
            at: [to for dx, dy in _STEPS if (to := shape.places.get((x + dx, y + dy), -1)) in self._orbit_of]
            for (x, y), at in shape.places.items()
            if at in self._orbit_of
        }

    def _fits(self, cells: list[str]) -> bool:
        own = [cells[at] for at in self.cells]
        return all(least <= own.count(sign) <= most for sign, (least, most) in self.spans.items())

    def _amounts(self, rng: Random) -> dict[str, int]:
        """A count for each sign, such that they fill the zone."""
        amounts = {sign: least for sign, (least, _) in self.spans.items()}
        spare, signs = len(self.cells) - sum(amounts.values()), list(amounts)
        rng.shuffle(signs)
        signs.sort(key=lambda sign: sign == self._fill)  # the fill takes what is left
        for at, sign in enumerate(signs):
            slack = [self.spans[each][1] - amounts[each] for each in signs[at:]]
            more = rng.randint(max(0, spare - sum(slack[1:])), min(spare, slack[0]))
            amounts[sign], spare = amounts[sign] + more, spare - more
        return amounts

    def draw(self, cells: list[str], rng: Random) -> None:
        for _ in range(_TRIES):
            tick()
            for at in self.cells:
                cells[at] = self._fill
            amounts = self._amounts(rng)
            del amounts[self._fill]
            for sign in sorted(amounts, key=lambda sign: sign not in self._symmetric):
                groups = self._orbits if sign in self._symmetric else [(at,) for at in self.cells]
                left = amounts[sign]
                for group in rng.sample(groups, len(groups)):
                    if len(group) <= left and cells[group[0]] == self._fill:
                        left -= len(group)
                        for at in group:
                            cells[at] = sign
            if self._fits(cells):
                return
        sizes = " or ".join(map(str, sorted({len(orbit) for orbit in self._orbits})))
        why = f"no way was found to place the signs of `{self._varied.name}` on {counted(len(self.cells), 'cell')}"
        mend = f"with this symmetry, cells are filled {sizes} at a time; list under `symmetric` the signs that keep it"
        raise PuzzleError(why, self._varied.place, mend)

    def _put(self, cells: list[str], at: int, sign: str) -> None:
        if sign in self._symmetric or cells[at] in self._symmetric:
            for each in self._orbit_of[at]:
                cells[each] = sign if sign in self._symmetric else self._fill
        cells[at] = sign

    def changed(self, cells: Cells, rng: Random) -> Cells:
        """Moves a sign a step, or anywhere, or rewrites a cell. Rare signs get their share of the moves."""
        signs = list(self.spans)
        for _ in range(_TRIES):
            new, way, sign = list(cells), rng.random(), rng.choice(signs)
            if way < 0.35:
                self._put(new, rng.choice(self.cells), sign)
            else:
                holders = [at for at in self.cells if cells[at] == sign] if rng.random() < 0.5 else []
                one = rng.choice(holders or self.cells)
                other = rng.choice(self._near[one] if way < 0.65 and self._near[one] else self.cells)
                self._put(new, one, cells[other])
                self._put(new, other, cells[one])
            if (found := tuple(new)) != cells and self._fits(new):
                return found
        return cells


class Signs:
    def __init__(self, varied: Varied, scope: Scope) -> None:
        self.shape = shape = CellLayout(varied, scope)
        self._zones = [_Zone(varied, mark, shape, scope) for mark in varied.zones]
        self.freedom = sum(len(zone.cells) for zone in self._zones)
        signs = {sign for zone in self._zones for sign in zone.spans}
        self._is_text = shape.is_text([*signs, *(mark for mark in shape.marks if mark not in varied.zones)])
        self._is_exact = shape.may_end_blank(varied.zones if " " in signs else ())

    def first(self, rng: Random) -> Cells:
        cells = list(self.shape.marks)
        for zone in self._zones:
            zone.draw(cells, rng)
        return tuple(cells)

    def changed(self, cells: Cells, rng: Random) -> Cells:
        return rng.choices(self._zones, [len(zone.cells) for zone in self._zones])[0].changed(cells, rng)

    def value(self, cells: Cells) -> Value:
        return self.shape.as_text(cells, self._is_exact) if self._is_text else self.shape.of_signs(cells)
