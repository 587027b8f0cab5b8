"""The blanks of a constraint puzzle: what a player fills in. They are read off the pictures of its solutions.

Which blanks there are, and what each may hold, must give nothing away. So they go by kinds of cell and by domains.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from solver.language.layers import COLORS, Layer
from solver.language.primitives import WALL
from solver.language.scope import Frame
from solver.targets.page.blank_sources import Picture, SourceFinder, Sources, have_fixed_areas, parts_drawn
from solver.targets.page.drawing_data import SPRITE_SIZE
from solver.targets.page.levels import Data
from solver.targets.page.solutions import Samples, guesses
from solver.targets.page.variables import Variable
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.lattices import Pair
from solver.views.scene.marks import Mark, MarkReader
from solver.views.scene.pieces import BLANKS, pieces_of, spelling, values_by_cell
from solver.views.scene.scenes import Panel, SceneBuilder, Values
from solver.views.svg.captions import named
from solver.views.svg.draw_boards import INKED, Painter, is_shaded
from solver.views.svg.piece_shapes import legend_shape, shape

Cells = tuple[Pair, ...]
MOST_CHOICES = 100
_BLANK_SIGNS = set(map(spelling, BLANKS))


@dataclass
class BlankGroup:
    """Blanks that take the same choices. `pictures` has what is in them, for each sample.

    `sources` is None if the variables behind them are not known. It may have places that are no blanks, and stay empty.
    """

    kind: str  # `text`, `field`, or the layer that draws them
    pictures: Sequence[Picture]
    sources: Sources | None
    places: Sequence[Value] = ()  # cells, or the names of variables
    choices: dict[str, Data] = field(default_factory=dict)
    labels: Sequence[tuple[str, str]] = ()  # the heading and the name of each field
    given: Sources = field(default_factory=dict)  # the places that clues fill already

    @property
    def count(self) -> int | None:
        """How many of them a solution fills, if that gives nothing away: all, or as many as the pieces cover."""
        every = [(self.sources or {}).get(place, []) for place in self.places]
        counts = {sum(place in each for place in self.places) for each in self.pictures}
        if all(any(each.is_never_empty for each in sources) for sources in every):
            return len(self.places)
        if self.sources is None or (self.kind == "text" and len(self.choices) > 1):
            return len(self.places) if counts == {len(self.places)} else None
        return counts.pop() if len(counts) == 1 and have_fixed_areas(self.all_sources) else None

    @property
    def all_sources(self) -> Sources:
        return {**(self.sources or {}), **self.given}

    @property
    def entries(self) -> set[str]:
        """All that the variables can put in them."""
        tables = (each.table for place in self.places for each in (self.sources or {}).get(place, ()))
        drawn = (each[place] for each in self.pictures for place in self.places if place in each)
        return {*drawn, *(entry for table in tables for entry in table)}


def _in_order(texts: set[str]) -> list[str]:
    """Numbers by size, and then the other texts."""
    numbers = {each for each in texts if each.isdecimal()}
    return sorted(numbers, key=lambda each: (len(each), each)) + sorted(texts - numbers)


def _by_row(places: Collection[Cells]) -> list[Cells]:
    return sorted(places, key=lambda cells: [cell[::-1] for cell in cells])


def _link(cells: Collection[Pair]) -> Cells:
    return tuple(sorted((x, y) for x, y in cells))


def _spread(cells: Sequence[Pair]) -> tuple[int, int]:
    """Half the way round the box that holds some cells, and its height."""
    width, height = (max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    return width + height, height


def _key_of(mark: Mark) -> str:
    return " ".join(filter(None, (mark.text or mark.color, str(mark.times))))


class Blanks:
    """`letters` has the letter that the clues use for each number from 10, if they use any."""

    def __init__(self, painter: Painter, builder: SceneBuilder, variables: Sequence[Variable], known: Samples) -> None:
        self._painter, self._builder, self._scope = painter, builder, builder.scope
        self._variables, self._known = variables, known
        self.samples = known.found or guesses(self._scope.rulebook, variables)
        builder.choose_lets(self.samples[0])
        self._scenes = [builder.scene(each) for each in self.samples]
        self._panels = [scene.panels[0] for scene in self._scenes if scene.panels]
        self.panel: Panel | None = self._panels[0] if self._panels else None
        boards = {(panel.name in self._scope.rulebook.varying, panel.board.grid) for panel in self._panels}
        self._is_drawn = len(self._panels) == len(self.samples) and len(boards) == 1
        self.is_written_whole = self._is_drawn and next(iter(boards))[0]  # the board itself is made from the variables
        self.letters: dict[str, str] = {}
        self._drawn_names = set[str]()

    def on_board(self) -> list[BlankGroup]:
        return [group for group in self._groups() if group.places] if self._is_drawn else []

    def left_for_a_form(self) -> list[str]:
        """The variables that the blanks on the board do not show, other than those that only help the solver."""
        names = [name for name in self._scope.rulebook.variables if name not in self._drawn_names]
        if any(len(scene.panels) > 1 for scene in self._scenes):
            return names
        noted = {*self._scenes[0].notes, *self._scenes[0].dice}
        return [name for name in names if name in noted and self._builder.is_wanted(name)]

    def _groups(self) -> Iterator[BlankGroup]:
        if group := self._without_layer():
            yield group
        covered = set[str]()
        layers = [each for each in self._builder.show.layers.values() if each.kind.play_order]
        for layer in sorted(layers, key=lambda layer: layer.kind.play_order):
            if not layer.variables <= covered and (layer.kind.reads != "groups" or not group):
                covered |= layer.variables
                yield self._of_layer(layer)

    def _group(self, kind: str, read: Callable[[Values], Picture], names: Collection[str]) -> BlankGroup:
        self._drawn_names.update(names)
        sources = SourceFinder(read, names, self._variables, self._known.found).sources()
        return BlankGroup(kind, list(map(read, self.samples)), sources)

    @property
    def _board(self) -> Board:
        return self._panels[0].board

    def _sign(self, cell: Pair) -> str:
        return "." if self.is_written_whole else spelling(self._board.get(cell))

    def _without_layer(self) -> BlankGroup | None:
        """The blanks for the values and pieces that are drawn unasked."""
        builder, book, has_values = self._builder, self._scope.rulebook, any(each.filled for each in self._panels)

        def on_cells(name: str, value: Value) -> Mapping[Value, Value]:
            if self.is_written_whole:
                return dict(zip(value.cells, value.values, strict=True)) if name == self._panels[0].name else {}
            if has_values:
                return values_by_cell(value)
            return {cell: piece.label or piece.name for piece in pieces_of(name, value) for cell in piece.cells}

        def is_shown(name: str, value: Value, panel: Panel) -> bool:
            if self.is_written_whole or not has_values:
                return name == panel.name if self.is_written_whole else any(name == p.name for p in panel.pieces)
            is_layered = name in builder.layered and name not in (builder.show.draw or ())
            is_behind_let = builder.show.draw is None and any(name in book.varying[let] for let in builder.lets)
            shown = on_cells(name, value).items()
            is_wanted = builder.is_wanted(name) and not is_layered and not is_behind_let
            return bool(is_wanted and shown and all(panel.filled.get(cell) == its for cell, its in shown))

        every = zip(map(builder.values, self.samples), self._panels, strict=True)
        names = {name: None for values, panel in every for name in values if is_shown(name, values[name], panel)}
        if not names:
            return None

        def written(values: Values) -> Mapping[Value, Value]:
            drawn = builder.values(values)
            return {cell: its for name in names if name in drawn for cell, its in on_cells(name, drawn[name]).items()}

        variables = frozenset[str]().union(*(book.varying[name] for name in names))
        filled = list(map(written, self.samples))
        is_of_pieces = not (has_values or self.is_written_whole)
        if not is_of_pieces and is_shaded({spelling(value) for each in filled for value in each.values()}):

            def shaded(values: Values) -> Picture:
                return {(cell,): "#" for cell, value in written(values).items() if spelling(value) in INKED}

            group = self._group("shade", shaded, variables)
            group.places, group.choices = [(cell,) for cell in filled[0]], {"#": {}}
            return group
        if is_of_pieces and any(piece.form == "body" for each in self._panels for piece in each.pieces):
            return self._bodies(lambda values: {(c,): label for c, label in written(values).items()}, variables, {})
        return self._texts(written, variables)

    def _of_layer(self, layer: Layer) -> BlankGroup:
        reader, looks = MarkReader(self._board), dict[str, Mark]()

        def marks(values: Values) -> list[Mark]:
            value = self._scope.evaluate(layer.expression, frame=Frame(self._scope, values.items()))
            return [mark for mark in reader.marks(layer.name, value, True) if mark.layer == layer.name]

        def keyed(values: Values) -> Picture:
            found: dict[Value, str] = {}
            for mark in marks(values):
                looks[key := _key_of(mark)] = mark
                found |= {(cell,): key for cell in mark.cells} if layer.kind.is_piece else {mark.cells: key}
            return found

        def borders(values: Values) -> Picture:
            groups = (set(mark.cells) for mark in marks(values))
            pairs = ((a, b) for cells in groups for a in cells for b in self._board.neighbors(a) if b not in cells)
            return {_link(pair): "1" for pair in pairs}

        if not any(mark.layer == layer.name for each in self._panels for mark in each.marks) and layer.optional:
            return BlankGroup(layer.name, [], None)  # a built-in rulebook's layer may not fit changed rules
        if layer.kind.replaces_values:
            return self._texts(lambda values: {mark.cells[0]: mark.text for mark in marks(values)}, layer.variables)
        if layer.kind.reads == "groups":
            first = keyed(self.samples[0]) if layer.kind.is_piece else {}
            is_all_one_look = len(set(first.values())) == 1 and len(first) >= len(self._open_cells(first.keys()))
            if layer.kind.is_piece and not is_all_one_look:
                return self._bodies(keyed, layer.variables, looks)
            group = self._group("edges", borders, layer.variables)
            group.places = _by_row(list(map(_link, self._board.links)))
            group.choices = {"1": {"times": 1}}
            return group
        group = self._group(layer.name, keyed, layer.variables)
        used = {place for each in group.pictures for place in each}
        if layer.kind.is_line:
            group.places = _by_row(used | {*(group.sources or ())} | self._links(layer))
        else:
            group.places = self._blank_cells(group, is_over_signs=True) or [(cell,) for cell in self._board.cells]
        group.choices = {key: self._look(looks[key]) for key in looks if key in group.entries} or {"1": {}}
        if layer.kind.is_line and all(key.isdecimal() for key in group.choices):
            group.choices = {str(n): {"times": n} for n in range(1, max(map(int, group.choices)) + 1)}
        return group

    def _look(self, mark: Mark) -> Data:
        color = self._painter.palette.color_for(mark.text) if mark.takes_palette_color else mark.color
        return {"color": color, "times": mark.times}

    def _bodies(self, read: Callable[[Values], Picture], names: Collection[str], looks: dict[str, Mark]) -> BlankGroup:
        """Each choice has a `shape`: one way for its piece to lie."""
        group = self._group("bodies", read, names)
        group.places = self._blank_cells(group, is_over_signs=True)
        keys = [key for key in looks if key in group.entries] or _in_order(group.entries)
        parts = parts_drawn(group.sources or {}) or []
        if len(keys) == 1:
            self._drop_given_parts(group)
        for key in keys:
            mark = looks.get(key) or Mark("bodies", (), key)
            ways = (sorted(cell for (cell,), entry in part if entry == key) for _, drawn in parts for part in drawn)
            cells = min(filter(None, ways), key=_spread, default=[])
            group.choices[key] = {**self._look(mark), "symbol": mark.text, "shape": cells}
        return group

    def _drop_given_parts(self, group: BlankGroup) -> None:
        """A sign that is under a piece wherever it stands shows a part of that piece, which need not be drawn again."""
        uncovered = {self._sign(place[0]) for place in group.places if any(place not in p for p in group.pictures)}
        for place in group.places:
            if group.sources and self._sign(place[0]) not in uncovered | _BLANK_SIGNS:
                group.given[place] = group.sources.pop(place, [])
        group.places = [place for place in group.places if place not in group.given]

    def _open_cells(self, used: Collection[Cells], is_over_signs: bool = False) -> list[Cells]:
        """All cells with a sign that one of the `used` cells has.

        With `is_over_signs`, if any used cell has a clue, then every cell but a wall is open.
        """
        signs = {self._sign(cell) for (cell,) in used}
        is_any = is_over_signs and not signs <= _BLANK_SIGNS
        return [(c,) for c in self._board.cells if self._sign(c) in signs or (is_any and self._sign(c) != "#")]

    def _blank_cells(self, group: BlankGroup, is_over_signs: bool) -> list[Cells]:
        """The cells that get blanks. They include any that a solution which was not seen may need."""
        used, reached = {place for each in group.pictures for place in each}, (group.sources or {}).keys()
        if self._known.found and self._known.is_complete:
            reached = {place: [] for place in reached if self._sign(place[0]) in _BLANK_SIGNS}.keys()
        return _by_row({*self._open_cells(used, is_over_signs), *reached})

    def _texts(self, written: Callable[[Values], Mapping[Value, Value]], names: Collection[str]) -> BlankGroup:
        def read(values: Values) -> Picture:
            keys = ((cell, spelling(value)) for cell, value in written(values).items() if value not in BLANKS)
            return {(cell,): key for cell, key in keys if key.upper() != self._sign(cell).upper()}

        group = self._group("text", read, names)
        group.places = self._blank_cells(group, is_over_signs=False)
        if group.sources is not None:
            self._drop_clues(group, group.sources)
        kinds = {spelling(value) for each in self.samples for value in written(each).values()}
        group.choices = {key: self._choice(key) for key in self._alphabet(group.entries, kinds)}
        return group

    def _drop_clues(self, group: BlankGroup, sources: Sources) -> None:
        """A clue may be spelled otherwise than its value, as `A` is for 10. It is still no blank."""
        fixed = {place: next(iter(s.table)) for place, its in sources.items() for s in its if s.is_constant}
        open_signs = _BLANK_SIGNS | {self._sign(place[0]) for place in sources if place not in fixed}
        clues = {place: key for place, key in fixed.items() if self._sign(place[0]) not in open_signs}
        for place in clues:
            del sources[place]
        group.places = [place for place in group.places if place in sources]
        letters = {str(number): letter for number, letter in enumerate(ascii_uppercase, 10)}
        if clues and all(letters.get(key) == self._sign(cell).upper() for (cell,), key in clues.items()):
            self.letters = letters

    def _alphabet(self, texts: set[str], kinds: set[str]) -> list[str]:
        """What a player may write: a domain that has all the `texts`, or else all letters or a run of numbers."""
        if len(texts) <= 1:
            return list(texts)
        for name in self._scope.rulebook.variables:
            every = {each.domain for each in self._variables if each.name == name and len(each.domain) <= MOST_CHOICES}
            values = {spelling(value) for each in every for value in each if value not in BLANKS}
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
            return {"sprite": shape(form, (0, 0), SPRITE_SIZE, fill=color), "words": named(key)}
        palette.met.setdefault(key, key)
        if (look := palette.look(key)).shape:
            return {"sprite": legend_shape(look, (0, 0), SPRITE_SIZE), "words": look.name}
        symbol = self.letters.get(key) or palette.symbol(key)
        return {"symbol": symbol, "color": look.color or (WALL if key == "#" else COLORS.get(key))}

    def _links(self, layer: Layer) -> set[Cells]:
        """Where a player may draw a line: at each key of the layer's dict, or else between any neighbours."""
        reader = MarkReader(self._board)
        value = self._scope.evaluate(layer.expression, frame=Frame(self._scope, self.samples[0].items()))
        if isinstance(value, dict) and (not all(value.values()) or layer.expression.text.strip() in layer.variables):
            every: Value = dict.fromkeys(value, True)
        else:
            every = tuple(self._board.links)
        return {mark.cells for mark in reader.marks(layer.name, every, True)}
