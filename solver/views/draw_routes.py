"""A route: at a glance, and step by step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from solver.base.limits import ticking
from solver.values.base import brief
from solver.values.grids import Cell
from solver.views import svg
from solver.views.draw_boards import Painter
from solver.views.draw_dice import corner_view, described_die
from solver.views.scenes import Layout, Scene, Stage, Values
from solver.views.svg import Drawing
from solver.views.text import described

MOST_STEPS = 2000  # on a page; a longer route is sampled
_MOST_CELL_STEPS = 400_000  # cells of changing boards, over all the steps on a page
_MOST_STEPPED_CELLS = 40_000  # a browser takes too long to redraw more
_MOST_IN_A_STRIP = 40
_MOST_MOVES_LISTED = 300


def draw_scene(painter: Painter, stage: Stage, scene: Scene, under: Sequence[str] = ()) -> Drawing:
    """`under` goes on the first board."""
    panels = []
    for index, layout in enumerate(scene.layouts):
        board = _board(painter, stage, scene, layout, () if index else under)
        panels.append(svg.captioned(layout.name, board) if len(scene.layouts) > 1 else board)
    dice = [described_die(name, die, painter.palette) for name, die in scene.dice.items()]
    notes = [
        svg.paragraph(f"{name} = {brief(value, 400)}", 14 if panels else 18) for name, value in scene.notes.items()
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

    def _trails(self, faint: bool = False) -> list[str]:
        return [self.painter.trail(self.first.layouts[0].board, *trail, faint) for trail in self.trails.items()]

    def overview(self) -> Drawing:
        if not (self.first.layouts or self.first.dice):
            return self._table()
        if not self.moves:
            return draw_scene(self.painter, self.stage, self.first)
        more = len(self.moves) - _MOST_MOVES_LISTED
        labels = [move.replace(" ", "\xa0") for move in self.moves[:_MOST_MOVES_LISTED]]  # never broken across lines
        moves = "moves: " + (", " if "\xa0" in "".join(labels) else " ").join(labels)
        moves += f" … and {more:,} more" * (more > 0)
        notes = [f"{when}: {described(s.notes)}" for when, s in self._ends() if self.last.notes]
        notes = [f"at the start and {notes[1]}"] if notes and self.first.notes == self.last.notes else notes
        boards = list(self._boards())
        dice = [
            described_die(f"{name} {when}", scene.dice[name], self.painter.palette)
            for name in self.first.dice
            for when, scene in self._ends()
            if name in scene.dice
        ]
        is_beside = len(boards) == 1 and len(dice) < 3 and boards[0].width < 640
        top = svg.flow([*boards, svg.column(dice, 12) if is_beside else svg.flow(dice)])
        width = max(top.width, 640)
        return svg.column([top, self._strip(width), *(svg.paragraph(words, width=width) for words in (moves, *notes))])

    def _ends(self) -> tuple[tuple[str, Scene], ...]:
        return ("at the start", self.first), ("at the end", self.last)

    @cached_property
    def _is_all_trails(self) -> bool:
        layouts = self.first.layouts + self.last.layouts
        is_still = all(piece.name in self.trails for each in layouts for piece in each.pieces)
        return len(layouts) == 2 and bool(self.trails) and is_still and not any(each.filled for each in layouts)

    def _boards(self) -> Iterator[Drawing]:
        if self._is_all_trails:
            layout = self.first.layouts[0]
            ends = [self.painter.ends(layout.board, *trail) for trail in self.trails.items()]
            yield self.painter.board(replace(layout, pieces=[]), [*self._trails(), *ends])
            return
        is_fixed = self.first.layouts == self.last.layouts and not any(each.pieces for each in self.first.layouts)
        for when, scene in self._ends()[:1] if is_fixed else self._ends():
            for index, layout in enumerate(scene.layouts):
                under = self._trails() if scene is self.first and not index else ()
                is_state = layout.name in self.stage.scope.rulebook.varying
                caption = layout.name if is_fixed else f"{layout.name} {when}" if is_state else when
                yield svg.captioned(caption, _board(self.painter, self.stage, scene, layout, under))

    def _strip(self, width: float) -> Drawing:
        """Every step of a short route in small: its die if the board shows the rest, or else its board."""
        first = self.first
        if not 1 < len(self.moves) <= _MOST_IN_A_STRIP:
            return Drawing()
        of_dice = len(first.dice) == 1 and (self._is_all_trails or not first.layouts)
        of_boards = len(first.layouts) == 1 and not self._is_all_trails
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
        rows = [["step", "move", *self.states[0]]]
        for step in steps:
            if step is None:
                rows.append(["…"] * len(rows[0]))
            else:
                values = (each if isinstance(each, str) else brief(each) for each in self.states[step].values())
                rows.append([str(step), self.moves[step - 1] if step else "", *values])
        return svg.table(rows)

    @property
    def has_steps(self) -> bool:
        return bool(self.moves) and sum(len(layout.board) for layout in self.first.layouts) <= _MOST_STEPPED_CELLS

    def steps(self) -> Iterator[tuple[str, Drawing]]:
        """A caption and a drawing for each state, or for evenly spaced ones where all would be too much."""
        varying, count = self.stage.scope.rulebook.varying, len(self.moves)
        changing = sum(
            len(each.board) * (each.name in varying) + len(each.filled) + sum(len(p.cells) for p in each.pieces)
            for each in self.first.layouts + self.last.layouts
        )
        most = max(2, min(MOST_STEPS, 2 * _MOST_CELL_STEPS // max(changing, 1)))
        stride, faint = -(-count // most) or 1, self._trails(faint=True)
        for step in ticking([*range(0, count, stride), count]):
            latest = [
                self.painter.trail(self.first.layouts[0].board, name, cells[max(0, step - stride) : step + 1])
                for name, cells in self.trails.items()
                if stride == 1
            ]
            caption = f"Move {step:,} of {count:,}: {self.moves[step - 1]}" if step else "The start"
            caption += f" (one move in {stride:,} is shown)" * (stride > 1)
            yield caption, draw_scene(self.painter, self.stage, self.stage.scene(self.states[step]), faint + latest)
