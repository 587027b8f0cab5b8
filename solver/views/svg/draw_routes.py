"""A route: at a glance, and step by step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import ceil

from solver.base.limits import ticking
from solver.values.grids import Cell
from solver.views.scene.scenes import Panel, Scene, SceneBuilder, Values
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


def draw_scene(painter: Painter, builder: SceneBuilder, scene: Scene, under: Sequence[str] = ()) -> Drawing:
    """`under` goes on the first board."""
    boards = []
    for index, panel in enumerate(scene.panels):
        board = _board(painter, builder, scene, panel, () if index else under)
        boards.append(svg.captioned(named(panel.name), board) if len(scene.panels) > 1 else board)
    dice = [described_die(name, die, painter.palette) for name, die in scene.dice.items()]
    lines = [f"{named(name)}: {in_words(value, 400)}" for name, value in scene.notes.items()]
    notes = [
        svg.paragraph(line, 14 if boards else 18) for line in (lines if scene.caption is None else [scene.caption])
    ]
    return svg.column([svg.flow([*boards, svg.flow(dice, width=420)]), *notes])


def _board(
    painter: Painter, builder: SceneBuilder, scene: Scene, panel: Panel, under: Sequence[str] = (), small: bool = False
) -> Drawing:
    tokens = [piece for each in scene.panels for piece in each.pieces if piece.form == "token"]
    die = next(iter(scene.dice.values())) if len(scene.dice) == len(tokens) == 1 else None
    return painter.board(panel, under, die, panel.name in builder.scope.rulebook.varying, small)


class RouteDrawer:
    def __init__(self, painter: Painter, builder: SceneBuilder, states: Sequence[Values], moves: Sequence[str]) -> None:
        self.painter, self.builder, self.states, self.moves = painter, builder, states, moves
        self.first, self.last = builder.scene(states[0]), builder.scene(states[-1])

    @cached_property
    def trails(self) -> dict[str, list[Cell]]:
        """Where each lone cell on the first board goes."""
        panel = self.first.panels[0] if self.first.panels else None
        if panel is None or panel.name in self.builder.scope.rulebook.varying:
            return {}
        names = [piece.name for piece in panel.pieces if piece.form == "token" and not piece.label]
        values = [self.builder.values(state) for state in ticking(self.states if names else ())]
        found = {name: [each.get(name) for each in values] for name in names}
        return {
            name: [cell for cell in cells if isinstance(cell, Cell)]
            for name, cells in found.items()
            if all(isinstance(cell, Cell) and cell.grid == panel.pieces[0].cells[0].grid for cell in cells)
        }

    @cached_property
    def _is_tangled(self) -> bool:
        visits = ([b for a, b in pairwise([None, *cells]) if a != b] for cells in self.trails.values())
        return sum(len(cells) - len(set(cells)) for cells in visits) > _MOST_REVISITS

    def _trails(self, first: int = 0, last: int | None = None, faint: bool = False) -> list[str]:
        """The trails from one step of the route to another."""
        board, part = (
            self.first.panels[0].board if self.trails else None,
            slice(first, None if last is None else last + 1),
        )
        return [
            self.painter.trail(board, name, cells[part], faint, first) for name, cells in self.trails.items() if board
        ]

    def overview(self) -> Drawing:
        """The whole route in one picture: its ends, its trail or its steps in small, and its moves."""
        if not (self.first.panels or self.first.dice):
            return self._table()
        if not self.moves:
            return draw_scene(self.painter, self.builder, self.first)
        more = len(self.moves) - _MOST_MOVES_LISTED
        moves = f"moves: {unbroken(self.moves[:_MOST_MOVES_LISTED])}"
        if more > 0:
            moves += f" … and {more:,} more"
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
        notes = {name: value for name, value in self.last.notes.items() if name in self.first.notes}  # not empty sets
        return (
            draw_scene(self.painter, self.builder, replace(self.last, notes=notes)) if self.last.panels else Drawing()
        )

    def _notes(self) -> Iterator[str]:
        """What the route changes, and the board does not show."""
        before, after = self.first.notes, self.last.notes
        changed = [name for name in before if name in after and before[name] != after[name]]
        for when, scene in self._ends():
            words = noted({name: scene.notes[name] for name in changed}) if scene.caption is None else scene.caption
            if words:
                yield f"{when}, {words}"

    def _ends(self) -> tuple[tuple[str, Scene], ...]:
        return ("at the start", self.first), ("at the end", self.last)

    @cached_property
    def _is_all_trails(self) -> bool:
        panels = self.first.panels + self.last.panels
        is_still = all(piece.name in self.trails for each in panels for piece in each.pieces)
        is_still = is_still and not any(each.filled or any(mark.varies for mark in each.marks) for each in panels)
        return len(panels) == 2 and bool(self.trails) and is_still

    @cached_property
    def _has_legs(self) -> bool:
        """Whether the route is shown in parts, since neither one trail nor a strip of all its steps would serve."""
        if (
            len(panels := self.first.panels) != 1
            or max(panels[0].board.width, panels[0].board.height) > _WIDEST_IN_LEGS
        ):
            return False
        is_long = len(self.moves) > _MOST_IN_A_STRIP and not self._is_all_trails and panels != self.last.panels
        return self._is_tangled or is_long

    def _legs(self) -> Drawing:
        """A long route in parts. Each shows the position that it ends in, and the trail that led there."""
        if not self._has_legs:
            return Drawing()
        count, stills = len(self.moves), []
        length = max(_LEG, ceil(count / _MOST_LEGS))
        for first in range(0, count, length):
            last = min(first + length, count)
            if (scene := self.builder.scene(self.states[last])).panels:
                trails = self._trails(first, last, faint=length > 3 * _LEG)
                still = _board(self.painter, self.builder, scene, scene.panels[0], trails)
                room = max(_LEG_WIDTH, 16 * scene.panels[0].board.width)
                caption = f"moves {first + 1:,} to {last:,}" if trails and last > first + 1 else f"after move {last:,}"
                stills.append(svg.captioned(caption, svg.scaled(still, min(1, room / still.width))))
        return svg.flow(stills, 14)

    def _boards(self) -> Iterator[Drawing]:
        whole = [] if self._has_legs else self._trails(faint=self._is_tangled)
        if self._is_all_trails and self._has_legs:
            yield svg.captioned("at the start", _board(self.painter, self.builder, self.first, self.first.panels[0]))
            return
        if self._is_all_trails:
            panel = self.first.panels[0]
            ends = [self.painter.ends(panel.board, *trail) for trail in self.trails.items()]
            yield self.painter.board(replace(panel, pieces=[]), [*whole, *ends])
            return
        is_fixed = self.first.panels == self.last.panels and not any(each.pieces for each in self.first.panels)
        for when, scene in self._ends()[:1] if is_fixed else self._ends():
            for index, panel in enumerate(scene.panels):
                under = whole if scene is self.first and not index else ()
                name = named(panel.name) if len(scene.panels) > 1 else ""
                caption = name if is_fixed else f"{name} {when}".strip()
                yield svg.captioned(caption, _board(self.painter, self.builder, scene, panel, under))

    def _strip(self, width: float) -> Drawing:
        """Every step of a short route in small: its die if the board shows the rest, or else its board."""
        first = self.first
        if not 1 < len(self.moves) <= _MOST_IN_A_STRIP:
            return Drawing()
        of_dice = len(first.dice) == 1 and (self._is_all_trails or not first.panels)
        of_boards = len(first.panels) == 1 and not (self._is_all_trails or self._has_legs)
        if not (of_dice or (of_boards and max(first.panels[0].board.width, first.panels[0].board.height) <= 12)):
            return Drawing()
        stills = []
        for step, (move, state) in enumerate(zip(self.moves, self.states[1:], strict=True), 1):
            scene = self.builder.scene(state)
            if of_dice and scene.dice:
                still = corner_view(next(iter(scene.dice.values())), self.painter.palette, 40)
            elif scene.panels:
                still = _board(self.painter, self.builder, scene, scene.panels[0], small=True)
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
        return bool(self.moves) and sum(len(panel.board) for panel in self.first.panels) <= _MOST_STEPPED_CELLS

    def steps(self) -> Iterator[tuple[str, Drawing]]:
        """A caption and a drawing for each state, or for evenly spaced ones where all would be too much."""
        varying, count = self.builder.scope.rulebook.varying, len(self.moves)
        changing = 0  # cells that are drawn anew, in the first state and the last together
        for panel in self.first.panels + self.last.panels:
            changing += len(panel.filled) + sum(len(piece.cells) for piece in panel.pieces)
            if panel.name in varying or any(mark.varies for mark in panel.marks):
                changing += len(panel.board)
        most = max(2, min(MOST_STEPS, 2 * _MOST_CELL_STEPS // max(changing, 1)))
        stride = max(ceil(count / most), 1)
        whole = [] if self._is_tangled else self._trails(faint=True)
        for step in ticking([*range(0, count, stride), count]):
            recent = self._trails(max(0, step - _LEG), step, faint=True) if self._is_tangled and step else []
            latest = self._trails(step - 1, step) if step and stride == 1 else []
            caption = f"Move {step:,} of {count:,}: {self.moves[step - 1]}" if step else "The start"
            if stride > 1:
                caption += f" (one move in {stride:,} is shown)"
            yield (
                caption,
                draw_scene(self.painter, self.builder, self.builder.scene(self.states[step]), whole + recent + latest),
            )
