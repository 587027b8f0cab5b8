"""What the page needs to draw any state as `views` would: the boards that stay, the looks, and each name's part."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from solver.core.tree import Global
from solver.language.caches import per_rulebook
from solver.language.expressions.reader import Expression
from solver.language.layers import COLORS, LAYERS
from solver.language.primitives import CELL_LEVEL, PIECE_LEVEL, VALUE_LEVEL
from solver.language.rulebook import Rulebook
from solver.targets.page.levels import Data, markup
from solver.values.base import Value, text
from solver.values.boards import Board
from solver.values.grids import Grid
from solver.values.lattices import LATTICES
from solver.views.scene.marks import SIDES, Mark, MarkReader
from solver.views.scene.pieces import dice_on_cells, is_chain, is_die, members, spelling
from solver.views.scene.scenes import Panel, Scene, SceneBuilder, Values
from solver.views.svg import svg
from solver.views.svg.captions import named
from solver.views.svg.draw_boards import Painter, shown_values
from solver.views.svg.draw_marks import MarkDrawing, line_conditions
from solver.views.svg.draw_routes import draw_scene
from solver.views.svg.geometry import Geometry
from solver.views.svg.piece_shapes import legend_shape, shape

SPRITE_SIZE = 100.0  # the size of the cell that a sprite is drawn for


def ground(
    painter: Painter, panel: Panel, layers: Iterable[str], samples: Sequence[Mark], under: Sequence[str] = ()
) -> Data:
    """A board with nothing on it that changes, and what a page needs to draw `layers` on it.

    `samples` are marks like those that it will draw.
    """
    geometry, kinds = painter.geometry(panel.board), {name: LAYERS[name] for name in layers}
    levels = {"cells": CELL_LEVEL, "values": VALUE_LEVEL, "pieces": PIECE_LEVEL}
    slots = {*levels.values(), *(part.level for kind in kinds.values() for part in kind.drawing)}
    has_doubled_lines, has_written_values = line_conditions(samples)
    return {
        "picture": markup(painter.board(panel.unplayed, under, slots=slots)),
        "layers": {name: _as_data(kind) for name, kind in kinds.items()},
        "levels": levels,
        "isLettered": geometry.has_letters,
        "hasLines": painter.has_lines and geometry.has_letters,
        "hasDoubledLines": has_doubled_lines,
        "hasWrittenValues": has_written_values,
        "boardWidth": panel.board.width,
        "bottom": MarkDrawing(geometry, painter.palette, [m for m in samples if m.kind.reads == "outside"]).bottom,
        **_lattice(geometry),
    }


def _as_data(value: object) -> object:
    """A row of the table of layers, or a part of one. A named tuple becomes a dict, with its class as its `type`."""
    if hasattr(value, "_asdict"):
        return {"type": type(value).__name__, **{name: _as_data(each) for name, each in value._asdict().items()}}
    return list(map(_as_data, value)) if isinstance(value, tuple) else value


def _lattice(geometry: Geometry) -> Data:
    """Where the cells are. The pattern of their centres repeats every two rows and columns."""
    x, y = geometry.center((0, 0))
    return {
        "size": geometry.size,
        "corners": [(a - x, b - y) for a, b in geometry.corners((0, 0))],
        "centers": [geometry.center((a, b)) for b in (0, 1) for a in (0, 1)],
        "strides": [(a - x, b - y) for a, b in map(geometry.center, ((2, 0), (0, 2)))],
    }


def _name_of(grid: Grid) -> str:
    """As `player/wire.js` names it."""
    box = () if grid.endless else (grid.left, grid.top, grid.width, grid.height)
    return " ".join(map(str, (list(LATTICES).index(grid.lattice.name), *box)))


@per_rulebook
def _value_of_let(book: Rulebook, name: str) -> Expression:
    return Expression(Global(name), book.lets[name].place)


def _looks_in(scene: Scene) -> Iterator[Hashable]:
    """All that a palette goes by in a scene: which values, pieces and marks there are, but not where."""
    yield from (("die", frozenset(map(spelling, die._faces))) for die in scene.dice.values())
    for panel in scene.panels:
        yield "board", panel.name, _kinds(panel.board.values), _kinds(panel.filled.values())
        yield "covered", _kinds(panel.covered.values()), len(panel.covered)
        yield from (("piece", each.name, each.form, each.label) for each in (*panel.pieces, *panel.landmarks))
        yield from (mark._replace(cells=()) for mark in panel.marks)


def _kinds(values: Collection[Value]) -> frozenset[Value]:
    return frozenset(zip(map(type, values), values, strict=True))  # since `true` equals 1


class DrawingData:
    """Chooses boards, colours and symbols from sample states. A value that none of them has is drawn plainly.

    The painter has already drawn the first sample.
    """

    def __init__(self, painter: Painter, builder: SceneBuilder, samples: Sequence[Values]) -> None:
        self._painter, self._builder, self._book = painter, builder, builder.scope.rulebook
        self._values = [builder.values(each) for each in samples]
        self._scenes = [builder.scene(each) for each in samples]
        met = set(_looks_in(self._scenes[0]))
        for scene in self._scenes[1:]:  # the palette chooses as it draws
            if not met.issuperset(looks := list(_looks_in(scene))):
                met.update(looks)
                draw_scene(painter, builder, scene)
        self._marks = [mark for scene in self._scenes for panel in scene.panels for mark in panel.marks]
        self._layers = {key: layer for key, layer in builder.show.layers.items() if layer.variables}

    def views(self) -> dict[str, Expression]:
        """The expressions that must be worked out for each state."""
        found = {name: _value_of_let(self._book, name) for name in self._builder.lets}
        found |= {f"%{key}": layer.expression for key, layer in self._layers.items()}
        if caption := self._builder.show.caption:
            found["%caption"] = caption.expression
        return found

    def data(self) -> Data:
        panels: dict[tuple[str, Grid], Panel] = {}
        for panel in (each for scene in self._scenes for each in scene.panels):
            panels.setdefault((panel.name, panel.board.grid), panel)
        palette, names = self._painter.palette, dict.fromkeys(name for values in self._values for name in values)
        return {
            "boards": list(map(self._board, panels.values())),
            "names": [part for name in names if (part := self._part(name))],
            "layers": [{"view": f"%{key}", "layer": layer.name} for key, layer in self._layers.items()],
            "looks": [(key, self._look(key, value)) for key, value in self._met().items()],
            "tints": [(key, palette.color_for(key)) for key in self._tinted()],
            "colors": list(COLORS.items()),
        }

    def _board(self, panel: Panel) -> Data:
        board, palette, varies = panel.board, self._painter.palette, panel.name in self._book.varying
        if varies:
            panel = replace(panel, board=Board(board.grid, ("",) * len(board)))
        geometry = self._painter.geometry(board)
        signs = {} if varies or not geometry.has_letters else shown_values(panel.unplayed)
        reader, reads = MarkReader(board), {layer.kind.reads for layer in self._layers.values()}
        borders: dict[object, Sequence[object]] = {}
        if reads & {"edges", "points"}:
            borders |= reader.cells_by_border
        if "points" in reads:
            borders |= reader.cells_by_corner
        return ground(self._painter, panel, [layer.name for layer in self._layers.values()], self._marks) | {
            "name": panel.name if varies else "",
            "grid": _name_of(board.grid),
            "pieceScale": 0.75 if geometry.has_inner_coordinates else 1,
            "symbolSize": geometry.symbol_size,
            "signs": [(text(cell), words) for cell, value in signs.items() if (words := palette.symbol(value))],
            "borders": [(text(border), cells) for border, cells in borders.items()],
            "cluePlaces": {str(side): reader.clue_places(side) for side in SIDES if "outside" in reads},
        }

    def _role(self, name: str, scene: Scene, values: Values) -> str:
        value = values.get(name)
        if any(key in scene.dice for key, _ in members(name, value)):
            return "dice"
        if name in scene.notes:
            return "note"
        is_placed = any(piece.name == name for panel in scene.panels for piece in panel.pieces)
        is_filled = (
            (isinstance(value, dict) or name in dice_on_cells(values))
            and value
            and any(each.filled for each in scene.panels)
        )
        is_told = name in self._builder.layered or not self._builder.is_wanted(name)
        return "pieces" if is_placed or (is_filled and not is_told) else ""

    def _part(self, name: str) -> Data | None:
        roles = {self._role(name, *sample) for sample in zip(self._scenes, self._values, strict=True)}
        if "pieces" not in roles:
            return next(({"name": name, "role": each} for each in ("dice", "note") if each in roles), None)
        palette = self._painter.palette
        form, color = palette.piece(name) if name in palette.pieces else ("circle", svg.INK)
        look = palette.look(name)
        sprite = shape(form, (0, 0), SPRITE_SIZE, fill=color, stroke=svg.PAPER, stroke_width=SPRITE_SIZE / 30)
        words = "" if look.shape else look.symbol or ""
        lists = (
            piece for scene in self._scenes for each in scene.panels for piece in each.pieces if piece.name == name
        )
        return {
            "name": name,
            "role": "pieces",
            "sprite": sprite,
            "color": color,
            "symbol": words,
            "isStyled": bool(look.shape or look.symbol),
            "words": look.name or named(name),
            "isChain": all(is_chain(piece.cells) for piece in lists if piece.form == "path"),
            "dice": dice_on_cells(self._values[0]).get(name, ""),
        }

    def _met(self) -> Data:
        palette = self._painter.palette
        return {key: key for key in palette.legend} | {key: v for key, v in palette.met.items() if not is_die(v)}

    def _look(self, key: str, value: object) -> Data:
        palette = self._painter.palette
        look = palette.look(key)
        return {
            "color": palette.color(value),
            "face": (look.color or svg.PAPER) if type(value) is int else palette.color(value),
            "symbol": palette.symbol(value),
            "sprite": legend_shape(look, (0, 0), SPRITE_SIZE) if look.shape else "",
            "words": look.name,
        }

    def _tinted(self) -> list[str]:
        """The labels that stand for colours."""
        panels = [panel for scene in self._scenes for panel in scene.panels]
        labels = [mark.text for mark in self._marks if mark.varies and mark.takes_palette_color]
        labels += (piece.label for each in panels for piece in each.pieces if piece.label and piece.form == "body")
        return list(dict.fromkeys(labels))
