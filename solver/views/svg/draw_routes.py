"""A route: at a glance, and step by step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from solver.base.limits import ticking
from solver.values.grids import Cell
from solver.views.scene.scenes import Layout, Scene, Stage, Values
from solver.views.svg import svg
from solver.views.svg.captions import in_words, named, noted, unbroken
from solver.views.svg.draw_boards import Painter
from solver.views.svg.draw_dice import corner_view, described_die
from solver.views.svg.svg import Drawing

MOST_STEPS = 2000  # on a page; a longer route is sampled
_MOST_CELL_STEPS = 400_000  # cells of changing boards, over all the steps on a page
_MOST_STEPPED_CELLS = 40_000  # a browser takes too long to redraw more
_MOST_IN_A_STRIP = 40
_MOST_REVISITS = 4  # a trail that comes back on itself more often would hide the board
_LEG, _MOST_LEGS, _LEG_WIDTH = 7, 12, 200  # moves in a part of a long route; parts; pixels
_WIDEST_IN_LEGS = 24  # cells
_MOST_MOVES_LISTED = 300


def draw_scene(painter: Painter, stage: Stage, scene: Scene, under: Sequence[str] = ()) -> Drawing:
    """`under` goes on the first board."""
    panels = []
    for index, layout in enumerate(scene.layouts):
        board = _board(painter, stage, scene, layout, () if index else under)
        panels.append(svg.captioned(named(layout.name), board) if len(scene.layouts) > 1 else board)
    dice = [described_die(name, die, painter.palette) for name, die in scene.dice.items()]
    lines = [f"{named(name)}: {in_words(value, 400)}" for name, value in scene.notes.items()]
    notes = [
        svg.paragraph(line, 14 if panels else 18) for line in (lines if scene.caption is None else [scene.caption])
    ]
    return svg.column([svg.flow([*panels, svg.flow(dice, width=420)]), *notes])


def _board(
    painter: Painter, stage: Stage, scene: Scene, layout: Layout, under: Sequence[str] = (), small: bool = False
) -> Drawing:
    tokens = [piece for each in scene.layouts for piece in each.pieces if piece.form == "token"]
    die = next(iter(scene.dice.values())) if len(scene.dice) == len(tokens) == 1 else None
    return painter.board(layout, under, die, layout.name in stage.scope.rulebook.varying, small)


class RouteDrawer:
    def __init__(self, painter: Painter, stage: Stage, states: Sequence[Values], moves: Sequence[str]) -> None:
        self.painter, self.stage, self.states, self.moves = painter, stage, states, moves
        self.first, self.last = stage.scene(states[0]), stage.scene(states[-1])

    @cached_property
    def trails(self) -> dict[str, list[Cell]]:
        """Where each lone cell on the first board goes."""
        layout = self.first.layouts[0] if self.first.layouts else None
        if layout is None or layout.name in self.stage.scope.rulebook.varying:
            return {}
        names = [piece.name for piece in layout.pieces if piece.form == "token" and not piece.label]
        values = [self.stage.values(state) for state in ticking(self.states if names else ())]
        found = {name: [each.get(name) for each in values] for name in names}
        return {
            name: [cell for cell in cells if isinstance(cell, Cell)]
            for name, cells in found.items()
            if all(isinstance(cell, Cell) and cell.grid == layout.pieces[0].cells[0].grid for cell in cells)
        }

    @cached_property
    def _is_tangled(self) -> bool:
        visits = ([b for a, b in pairwise([None, *cells]) if a != b] for cells in self.trails.values())
        return sum(len(cells) - len(set(cells)) for cells in visits) > _MOST_REVISITS

    def _trails(self, first: int = 0, last: int | None = None, faint: bool = False) -> list[str]:
        """From one step to another."""
        board, part = self.first.layouts[0].board if self.trails else None, slice(first, last and last + 1)
        return [
            self.painter.trail(board, name, cells[part], faint, first) for name, cells in self.trails.items() if board
        ]

    def overview(self) -> Drawing:
        if not (self.first.layouts or self.first.dice):
            return self._table()
        if not self.moves:
            return draw_scene(self.painter, self.stage, self.first)
        more = len(self.moves) - _MOST_MOVES_LISTED
        moves = f"moves: {unbroken(self.moves[:_MOST_MOVES_LISTED])}"
        moves += f" … and {more:,} more" * (more > 0)
        boards = list(self._boards())
        dice = [
            described_die(
                f"{named(name)} {when}" if len(scene.dice) > 1 else when, scene.dice[name], self.painter.palette
            )
            for name in self.first.dice
            for when, scene in self._ends()
            if name in scene.dice
        ]
        is_beside = len(boards) == 1 and len(dice) < 3 and boards[0].width < 640
        top = svg.flow([*boards, svg.column(dice, 12) if is_beside else svg.flow(dice)])
        width = max(top.width, 640)
        words = (svg.paragraph(each, width=width) for each in (moves, *self._notes()))
        return svg.column([top, self._legs(), self._strip(width), *words])

    def outcome(self) -> Drawing:
        """One board: the trail if that tells all, or else the last position."""
        if self._is_all_trails and not self._is_tangled:
            return next(self._boards())
        return draw_scene(self.painter, self.stage, self.last) if self.last.layouts else Drawing()

    def _notes(self) -> Iterator[str]:
        """What the route changes, and the board does not show."""
        before, after = self.first.notes, self.last.notes
        changed = [name for name in before if name in after and before[name] != after[name]]
        for when, scene in self._ends():
            words = noted({name: scene.notes[name] for name in changed}) if scene.caption is None else scene.caption
            yield from [f"{when}, {words}"] * bool(words)

    def _ends(self) -> tuple[tuple[str, Scene], ...]:
        return ("at the start", self.first), ("at the end", self.last)

    @cached_property
    def _is_all_trails(self) -> bool:
        layouts = self.first.layouts + self.last.layouts
        is_still = all(piece.name in self.trails for each in layouts for piece in each.pieces)
        is_still = is_still and not any(each.filled or any(mark.varies for mark in each.marks) for each in layouts)
        return len(layouts) == 2 and bool(self.trails) and is_still

    @cached_property
    def _has_legs(self) -> bool:
        """Whether the route is shown in parts, since neither one trail nor a strip of all its steps would serve."""
        if (
            len(layouts := self.first.layouts) != 1
            or max(layouts[0].board.width, layouts[0].board.height) > _WIDEST_IN_LEGS
        ):
            return False
        is_long = len(self.moves) > _MOST_IN_A_STRIP and not self._is_all_trails and layouts != self.last.layouts
        return self._is_tangled or is_long

    def _legs(self) -> Drawing:
        """Each has the position that it ends in, and the trail that led there."""
        count, stills = len(self.moves), []
        length = max(_LEG, -(-count // _MOST_LEGS))
        for first in range(0, count, length) if self._has_legs else ():
            last = min(first + length, count)
            if (scene := self.stage.scene(self.states[last])).layouts:
                trails = self._trails(first, last, faint=length > 3 * _LEG)
                still = _board(self.painter, self.stage, scene, scene.layouts[0], trails)
                room = max(_LEG_WIDTH, 16 * scene.layouts[0].board.width)
                caption = f"moves {first + 1:,} to {last:,}" if trails and last > first + 1 else f"after move {last:,}"
                stills.append(svg.captioned(caption, svg.scaled(still, min(1, room / still.width))))
        return svg.flow(stills, 14)

    def _boards(self) -> Iterator[Drawing]:
        whole = [] if self._has_legs else self._trails(faint=self._is_tangled)
        if self._is_all_trails and self._has_legs:
            yield svg.captioned("at the start", _board(self.painter, self.stage, self.first, self.first.layouts[0]))
            return
        if self._is_all_trails:
            layout = self.first.layouts[0]
            ends = [self.painter.ends(layout.board, *trail) for trail in self.trails.items()]
            yield self.painter.board(replace(layout, pieces=[]), [*whole, *ends])
            return
        is_fixed = self.first.layouts == self.last.layouts and not any(each.pieces for each in self.first.layouts)
        for when, scene in self._ends()[:1] if is_fixed else self._ends():
            for index, layout in enumerate(scene.layouts):
                under = whole if scene is self.first and not index else ()
                name = named(layout.name) * (len(scene.layouts) > 1)
                caption = name if is_fixed else f"{name} {when}".strip()
                yield svg.captioned(caption, _board(self.painter, self.stage, scene, layout, under))

    def _strip(self, width: float) -> Drawing:
        """Every step of a short route in small: its die if the board shows the rest, or else its board."""
        first = self.first
        if not 1 < len(self.moves) <= _MOST_IN_A_STRIP:
            return Drawing()
        of_dice = len(first.dice) == 1 and (self._is_all_trails or not first.layouts)
        of_boards = len(first.layouts) == 1 and not (self._is_all_trails or self._has_legs)
        if not (of_dice or (of_boards and max(first.layouts[0].board.width, first.layouts[0].board.height) <= 12)):
            return Drawing()
        stills = []
        for step, (move, state) in enumerate(zip(self.moves, self.states[1:], strict=True), 1):
            scene = self.stage.scene(state)
            if of_dice and scene.dice:
                still = corner_view(next(iter(scene.dice.values())), self.painter.palette, 40)
            elif scene.layouts:
                still = _board(self.painter, self.stage, scene, scene.layouts[0], small=True)
            else:
                continue
            stills.append(svg.column([svg.paragraph(svg.clipped(f"{step} {move}", 22), 10, svg.FAINT), still], 2))
        return svg.flow(stills, 9, width if of_dice else svg.SHEET_WIDTH)

    def _table(self) -> Drawing:
        count = len(self.states)
        steps = range(count) if count <= _MOST_IN_A_STRIP else [*range(20), None, *range(count - 10, count)]
        rows = [["step", "move", *map(named, self.states[0])]]
        for step in steps:
            if step is None:
                rows.append(["…"] * len(rows[0]))
            else:
                values = map(in_words, self.states[step].values())
                rows.append([str(step), self.moves[step - 1] if step else "", *values])
        return svg.table(rows)

    @property
    def has_steps(self) -> bool:
        return bool(self.moves) and sum(len(layout.board) for layout in self.first.layouts) <= _MOST_STEPPED_CELLS

    def steps(self) -> Iterator[tuple[str, Drawing]]:
        """A caption and a drawing for each state, or for evenly spaced ones where all would be too much."""
        varying, count = self.stage.scope.rulebook.varying, len(self.moves)
        changing = sum(
            len(each.board) * (each.name in varying or any(mark.varies for mark in each.marks))
            + len(each.filled)
            + sum(len(p.cells) for p in each.pieces)
            for each in self.first.layouts + self.last.layouts
        )
        most = max(2, min(MOST_STEPS, 2 * _MOST_CELL_STEPS // max(changing, 1)))
        stride, whole = -(-count // most) or 1, [] if self._is_tangled else self._trails(faint=True)
        for step in ticking([*range(0, count, stride), count]):
            recent = self._trails(max(0, step - _LEG), step, faint=True) if self._is_tangled and step else []
            latest = self._trails(step - 1, step) if step and stride == 1 else []
            caption = f"Move {step:,} of {count:,}: {self.moves[step - 1]}" if step else "The start"
            caption += f" (one move in {stride:,} is shown)" * (stride > 1)
            yield (
                caption,
                draw_scene(self.painter, self.stage, self.stage.scene(self.states[step]), whole + recent + latest),
            )
