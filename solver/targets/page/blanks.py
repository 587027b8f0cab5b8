"""The blanks of a constraint puzzle: what a player fills in. They are read off the pictures of its solutions.

Which blanks there are, and what each may hold, must give nothing away. So they go by kinds of cell and by domains.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from solver.language.layers import COLORS, Layer
from solver.language.primitives import WALL
from solver.language.scope import Frame
from solver.targets.page.drawing_data import SPRITE_SIZE
from solver.targets.page.levels import Data
from solver.values.base import Value
from solver.values.lattices import Pair
from solver.views.scene.marks import Mark, MarkReader
from solver.views.scene.pieces import BLANKS, spelling
from solver.views.scene.scenes import Panel, SceneBuilder, Values
from solver.views.svg.captions import in_words, named
from solver.views.svg.draw_boards import INKED, Painter, is_shaded
from solver.views.svg.inferred_figures import domains
from solver.views.svg.piece_shapes import legend_shape, shape

Cells = tuple[Pair, ...]
_MOST_CHOICES = 100


@dataclass
class BlankGroup:
    """Blanks that take the same choices. `entries` has, for each solution, what is in those that are not empty."""

    kind: str  # `text`, `field`, or the layer that draws them
    places: Sequence[Value]  # cells, or the names of variables
    choices: dict[str, Data]
    entries: Sequence[Mapping[Value, str]]

    @property
    def is_required(self) -> bool:
        """Whether every solution fills in all of them."""
        return all(len(each) == len(self.places) for each in self.entries)


def _in_order(texts: set[str]) -> list[str]:
    """Numbers by size, and then the other texts."""
    numbers = {each for each in texts if each.isdecimal()}
    return sorted(numbers, key=lambda each: (len(each), each)) + sorted(texts - numbers)


class Blanks:
    """`samples` are solutions, or for a puzzle that has none, any values."""

    def __init__(self, painter: Painter, builder: SceneBuilder, samples: Sequence[Values]) -> None:
        self._painter, self._builder, self._scope, self._samples = painter, builder, builder.scope, samples
        builder.choose_lets(samples[0])
        self._scenes = [builder.scene(each) for each in samples]
        self._panels = [scene.panels[0] for scene in self._scenes if scene.panels]
        self.panel: Panel | None = self._panels[0] if self._panels else None
        boards = {(panel.name in self._scope.rulebook.varying, panel.board.grid) for panel in self._panels}
        self._is_drawn = len(self._panels) == len(samples) and len(boards) == 1
        self.is_written_whole = self._is_drawn and next(iter(boards))[0]  # the board itself is made from the variables

    def groups(self) -> list[BlankGroup]:
        """The blanks on the board, and then a form's fields for the variables that it does not show."""
        on_board = list(self._on_board()) if self._is_drawn else []
        names = list(self._scope.rulebook.variables)
        if on_board and all(len(scene.panels) == 1 for scene in self._scenes):
            noted = {*self._scenes[0].notes, *self._scenes[0].dice}
            drawn = self._scope.rulebook.varying.get(self._panels[0].name, ())
            names = [name for name in names if name in noted and self._builder.is_wanted(name) and name not in drawn]
        return on_board + [group for name in names for group in self._fields(name)]

    def _on_board(self) -> Iterator[BlankGroup]:
        if self.is_written_whole:
            yield from self._written([dict(zip(e.board.cells, e.board.values, strict=True)) for e in self._panels])
        elif any(each.filled for each in self._panels):
            yield from self._written([dict(each.filled.items()) for each in self._panels])
        elif any(each.pieces for each in self._panels):
            yield from self._written(
                [{cell: p.label or p.name for p in each.pieces for cell in p.cells} for each in self._panels]
            )
        covered = set[str]()
        played = [layer for layer in self._builder.show.layers.values() if layer.kind.play_order]
        for layer in sorted(played, key=lambda layer: layer.kind.play_order):
            if not layer.variables <= covered:
                covered |= layer.variables
                marks = [[m for m in each.marks if m.layer == layer.name and m.varies] for each in self._panels]
                if layer.kind.replaces_values:
                    yield from self._written([{mark.cells[0]: mark.text for mark in each} for each in marks], layer)
                else:
                    yield self._drawn(layer, marks)

    def _given(self, cell: Pair) -> Value:
        return None if self.is_written_whole else self._panels[0].board.get(cell)

    def _open_cells(self, used: set[Pair], is_over_signs: bool) -> list[Cells]:
        """The cells that get blanks: all with a sign that one of the `used` cells has.

        With `is_over_signs`, if any used cell has a clue, then every cell but a wall gets one.
        """
        signs = {spelling(self._given(cell)) for cell in used}
        is_any = is_over_signs and not signs <= set(map(spelling, BLANKS))
        board = self._panels[0].board
        is_open = ((sign := spelling(self._given(c))) in signs or (is_any and sign != "#") for c in board.cells)
        return [(cell,) for cell, opens in zip(board.cells, is_open, strict=True) if opens]

    def _written(self, values: Sequence[Mapping[Value, Value]], layer: Layer | None = None) -> Iterator[BlankGroup]:
        kinds = {spelling(value) for each in values for value in each.values()}
        if not layer and is_shaded(kinds):
            inked = [{(c,): "#" for c, v in each.items() if spelling(v) in INKED} for each in values]
            yield BlankGroup("shade", [(cell,) for cell in values[0]], {"#": {}}, inked)
            return
        entries = [
            {
                (cell,): key
                for cell, value in each.items()
                if value not in BLANKS and (key := spelling(value)).upper() != spelling(self._given(cell)).upper()
            }
            for each in values
        ]
        if texts := {key for each in entries for key in each.values()}:
            places = self._open_cells({cell for each in entries for (cell,) in each}, False)
            yield BlankGroup("text", places, {key: self._choice(key) for key in self._alphabet(texts, kinds)}, entries)

    def _alphabet(self, texts: set[str], kinds: set[str]) -> list[str]:
        """What a player may write: a domain that has all the `texts`, or else all letters or a run of numbers."""
        if len(texts) == 1:
            return list(texts)
        for name in self._scope.rulebook.variables:
            every = domains(self._scope, name).values()
            values = {spelling(v) for each in every if len(each) <= _MOST_CHOICES for v in each if v not in BLANKS}
            if texts <= values:
                return _in_order(values)
        if texts <= set(ascii_uppercase):
            return list(ascii_uppercase)
        numbers = [int(each) for each in kinds if each.isdecimal() and len(each) < 4]
        is_counted = numbers and all(map(str.isdecimal, texts))
        return _in_order(texts | set(map(str, range(min(numbers), max(numbers) + 1))) if is_counted else texts)

    def _choice(self, key: str) -> Data:
        palette = self._painter.palette
        if key in self._scope.rulebook.variables and any(each.pieces for each in self._panels):
            form, color = palette.piece(key)
            return {"sprite": shape(form, (0, 0), SPRITE_SIZE, fill=color)}
        palette.met.setdefault(key, key)
        if (look := palette.look(key)).shape:
            return {"sprite": legend_shape(look, (0, 0), SPRITE_SIZE)}
        return {"symbol": palette.symbol(key), "color": look.color or (WALL if key == "#" else COLORS.get(key))}

    def _drawn(self, layer: Layer, marks: Sequence[Sequence[Mark]]) -> BlankGroup:
        entries, choices, palette = [], dict[str, Data](), self._painter.palette
        for each in marks:
            entries.append({mark.cells: _key_of(mark) for mark in each})
            for mark in each:
                color = palette.color_for(mark.text) if mark.takes_palette_color else mark.color
                choices[_key_of(mark)] = {"color": color, "times": mark.times}
        used = {cells for each in entries for cells in each}
        if not layer.kind.is_line:
            places = self._open_cells({cells[0] for cells in used}, True)
            return BlankGroup(layer.name, places or self._every_cell(), choices or {"1": {}}, entries)
        if all(key.isdecimal() for key in choices):
            choices = {str(n): {"times": n} for n in range(1, max([*map(int, choices), self._most_lines(layer)]) + 1)}
        places = sorted(used | self._links(layer), key=lambda cells: [cell[::-1] for cell in cells])
        return BlankGroup(layer.name, places, choices, entries)

    def _every_cell(self) -> list[Cells]:
        return [(cell,) for cell in self._panels[0].board.cells]

    def _most_lines(self, layer: Layer) -> int:
        is_bare = layer.expression.text.strip() in layer.variables
        every = domains(self._scope, layer.expression.text.strip()).values() if is_bare else ()
        return max([1, *(value for each in every for value in each if type(value) is int and value <= 4)])

    def _links(self, layer: Layer) -> set[Cells]:
        """Where a player may draw a line: at each key of the layer's dict, or else between any neighbours."""
        reader = MarkReader(board := self._panels[0].board)
        value = self._scope.evaluate(layer.expression, frame=Frame(self._scope, self._samples[0].items()))
        if isinstance(value, dict) and not all(value.values()):
            every: Value = dict.fromkeys(value, True)
        else:
            every = tuple(reader.cells_by_border) if layer.kind.reads == "edges" else tuple(board.links)
        return {mark.cells for mark in reader.marks(layer.name, every, True)}

    def _fields(self, name: str) -> Iterator[BlankGroup]:
        """A group for each run of variables with one domain. With no choices, the value is typed."""
        by_domain: dict[tuple[str, ...], list[Value]] = {}
        for index, values in domains(self._scope, name).items():
            texts = tuple(map(_entry, values[: _MOST_CHOICES + 1]))
            by_domain.setdefault(texts if len(texts) <= _MOST_CHOICES else (), []).append(index)
        for texts, indexes in by_domain.items():
            labels = {index: (named(name), "" if index is None else in_words(index)) for index in indexes}
            entries = [
                {label: _entry(each[name] if index is None else each[name][index]) for index, label in labels.items()}
                for each in self._samples
            ]
            yield BlankGroup("field", list(labels.values()), {text: {} for text in texts}, entries)


def _entry(value: Value) -> str:
    return in_words(value, 1000).strip() or "(blank)"


def _key_of(mark: Mark) -> str:
    return " ".join(filter(None, (mark.text or mark.color, str(mark.times))))
