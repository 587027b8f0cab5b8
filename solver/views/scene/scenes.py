"""What there is to see in a state or a solution, for pictures and for text alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from solver.base.errors import PuzzleError
from solver.base.limits import ticking
from solver.core.tree import Apply, walk
from solver.language.layers import Layer, Show
from solver.language.rulebook import ENGINE
from solver.language.scope import Frame, Scope
from solver.values.base import Value, is_pair, text
from solver.values.boards import Board
from solver.values.grids import Cell, Grid, make_grid, sparse_grid
from solver.values.lattices import Pair
from solver.views.scene.marks import Mark, MarkReader
from solver.views.scene.pieces import BLANKS, Piece, cells_in, dice_on_cells, is_die, members, pieces_of, values_by_cell

Values = Mapping[str, Value]
LARGEST_SIDE = 400  # cells; nothing is drawn of a larger board
_BOARD_MAKERS = {"square", "hexagonal", "hexagon", "maze", ".padded()", ".transposed"}


@dataclass
class Panel:
    """A board and what is on it. `covered` are cells whose values only say where something started."""

    name: str
    board: Board
    pieces: list[Piece] = field(default_factory=list)
    filled: dict[Cell, Value] = field(default_factory=dict)
    covered: dict[Cell, Value] = field(default_factory=dict)  # with what lies under each
    landmarks: list[Piece] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    differences: list[Mark] = field(default_factory=list)  # from another solution: cells, or else lines

    @property
    def unplayed(self) -> "Panel":
        """With nothing of any state or solution on it."""
        return replace(self, pieces=[], filled={}, marks=[mark for mark in self.marks if not mark.varies])


@dataclass
class Scene:
    panels: list[Panel] = field(default_factory=list)
    dice: dict[str, Value] = field(default_factory=dict)
    notes: dict[str, Value] = field(default_factory=dict)  # the variables that have no picture
    caption: str | None = None  # the author's words, in place of the notes


def fixed_values(scope: Scope, show: Show, compute: bool) -> dict[str, Value]:
    """The lets that do not vary and need no search. Without `compute`, only boards and those known already."""
    book, found = scope.rulebook, {}
    asked = [name for name in show.draw or () if name not in book.varying]
    for name in dict.fromkeys([*book.lets, *asked]):
        if name in book.varying or name in book.parameters:
            continue
        if name in asked and compute:
            found[name] = scope[name]
        elif ENGINE not in book.reach(frozenset([name])) and (
            compute or _is_known(scope, name) or makes_board(scope, name)
        ):
            with suppress(PuzzleError):  # a let that nothing uses need not have a value with this data
                found[name] = scope[name]
    return found


def _is_known(scope: Scope | None, name: str) -> bool:
    return scope is not None and (name in scope or _is_known(scope._parent, name))


def makes_board(scope: Scope, name: str) -> bool:
    """Whether the let builds a board. Compiled code builds its own, so after a search Python may not have it yet."""
    let = scope.rulebook.lets.get(name)
    return let is not None and any(isinstance(n, Apply) and n.operation in _BOARD_MAKERS for n in walk(let.core))


def is_drawable(name: str, value: Value) -> bool:
    return isinstance(value, Board) or bool(pieces_of(name, value) or values_by_cell(value))


def blank_board(grid: Grid, cells: Iterable[Pair], margin: int) -> Board:
    """An empty board of that shape, or the part of a plane around `cells`."""
    if grid.endless:
        xs, ys = zip(*(list(cells) or [(0, 0)]), strict=True)  # none, if the first states have nothing on it
        left, top = min(xs) - margin, min(ys) - margin
        grid = make_grid(grid.lattice, (left, top, max(xs) + margin + 1 - left, max(ys) + margin + 1 - top), None)
    return Board(grid, "." * grid.size if max(grid.width, grid.height) <= LARGEST_SIDE else "")


class SceneBuilder:
    """Makes the scene of each state of a route. Which names are drawn, and on which boards, is chosen once for all."""

    margin = 1  # cells of a plane, around what is on it

    def __init__(self, scope: Scope, states: Sequence[Values], compute: bool = True, marks_starts: bool = True) -> None:
        self.scope = scope
        self.show = scope.rulebook.show
        self.fixed = fixed_values(scope, self.show, compute)
        named = (member for name, value in self.fixed.items() for member in members(name, value))
        self.boards = {name: value for name, value in named if isinstance(value, Board)}
        for name in self._plans():
            del self.boards[name], self.fixed[name]
        self.symbols: dict[str, str] = {}  # how the map itself writes each piece
        self._states = states
        self._grounds: dict[Grid, Panel] = {}
        self._marks_starts = marks_starts
        self._fixed_marks: dict[tuple[str, Grid], list[Mark]] = {}
        # The variables that layers draw, and that need no picture of their own.
        layers = (layer for layer in self.show.layers.values() if not layer.kind.is_annotation)
        self.layered = frozenset[str]().union(*(layer.variables for layer in layers))
        self.lets = self._chosen_lets(states[0]) if states else []

    def _plans(self) -> list[str]:
        """The boards that only name the regions of another board, and so need no picture."""
        layers = [layer for layer in self.show.layers.values() if layer.kind.divides_board]
        reached = self.scope.rulebook.reach(frozenset[str]().union(*(layer.expression.names for layer in layers)))
        named = {layer.expression.text.strip() for layer in layers}
        first = next(iter(self.boards), None)  # regions are often worked out from it, and it keeps its picture
        plans = [name for name in self.boards if name in named or (name in reached and name != first)]
        others = {board.grid for name, board in self.boards.items() if name not in plans}
        return [name for name in plans if self.boards[name].grid in others and name not in (self.show.draw or ())]

    def choose_lets(self, solution: Values) -> None:
        """Chooses again which lets to draw, for a solution of a constraint puzzle."""
        self._states, self._marks_starts = [solution], False
        self.lets = self._chosen_lets(solution)
        # Each solution lies on its own part of a plane.
        self._grounds = {grid: ground for grid, ground in self._grounds.items() if not grid.endless}

    def is_wanted(self, name: str) -> bool:
        return self.show.draw is None or name.partition("[")[0] in self.show.draw

    def _chosen_lets(self, first: Values) -> list[str]:
        book = self.scope.rulebook
        lets = [name for name in book.lets if name in book.varying and book.varying[name] <= first.keys()]
        lets = [name for name in lets if name not in book.parameters]
        if self.show.draw is not None:
            return [name for name in lets if name in self.show.draw]
        # Where the state is bare numbers, the rules may have a let that says what they mean on the board.
        bare = {name for name, v in first.items() if not (is_die(v) or is_drawable(name, self._placed(name, v)))}
        lets = [name for name in lets if book.varying[name] & bare - self.layered]
        values = self._with_lets(first, lets)
        drawable = [name for name in lets if is_drawable(name, values.get(name))]
        richest = sorted(drawable, key=lambda name: not isinstance(values[name], Board | dict))
        return richest[:1]

    def _with_lets(self, state: Values, lets: Iterable[str]) -> dict[str, Value]:
        values, frame = dict(state), Frame(self.scope, state.items())
        for name in lets:
            with suppress(PuzzleError):
                values[name] = self.scope.evaluate(self.scope.rulebook.lets[name], frame=frame)
        return values

    def _placed(self, name: str, value: Value) -> Value:
        """Plain pairs as cells of the first board, where the author asks for that or a set leaves little doubt."""
        is_asked = name in (self.show.draw or ())
        if not self.boards or not value or not isinstance(value, frozenset | dict | tuple) or isinstance(value, Cell):
            return value
        grid = next(iter(self.boards.values())).grid
        if is_asked and is_pair(value):
            return grid.cell(*value)
        if (is_asked or not isinstance(value, tuple)) and all(is_pair(item) and grid.has(item) for item in value):
            cells = [item if isinstance(item, Cell) else grid.cell(*item) for item in value]
            if isinstance(value, dict):
                return dict(zip(cells, value.values(), strict=True))
            return frozenset(cells) if isinstance(value, frozenset) else tuple(cells)
        return value

    def values(self, state: Values) -> dict[str, Value]:
        """A state's variables and the drawn lets, with plain pairs turned into cells."""
        return {name: self._placed(name, value) for name, value in self._with_lets(state, self.lets).items()}

    def scene(self, state: Values) -> Scene:
        scene, values = Scene(), self.values(state)
        wanted = {name: value for name, value in values.items() if self.is_wanted(name)}
        shown_otherwise = (self.layered - {*(self.show.draw or ())}).union(self._behind_lets(values) - wanted.keys())
        scene.panels = [Panel(name, value) for name, value in wanted.items() if isinstance(value, Board)]
        carrying = dice_on_cells(wanted)
        for name, value in values.items():
            if name in shown_otherwise:
                continue
            if name not in wanted:
                scene.notes[name] = value
            elif is_die(value):
                scene.dice[name] = value
            elif type(value) is tuple and 0 < len(value) <= 6 and all(map(is_die, value)):
                scene.dice |= {f"{name}[{index}]": die for index, die in enumerate(value)}
            elif name in carrying:
                self._panel_for(scene, value[0].grid).filled |= dict(zip(value, values[carrying[name]], strict=True))
            elif pieces := pieces_of(name, value):
                self._panel_for(scene, pieces[0].cells[0].grid).pieces += pieces
            elif filled := values_by_cell(value):
                panel = self._panel_for(scene, next(iter(filled)).grid)
                if panel.filled.keys() & filled.keys():
                    scene.panels.append(panel := Panel(name, panel.board))
                panel.filled |= filled
            elif not isinstance(value, Board):
                scene.notes[name] = value
        if not scene.panels:
            for name, board in list(self.boards.items())[: None if self.show.draw else 1]:
                if self.is_wanted(name):
                    self._panel_for(scene, board.grid)
        self._add_layers(scene, state)
        return scene

    def _behind_lets(self, values: Values) -> set[str]:
        """The variables that a drawn let stands for."""
        return {name for let in self.lets if let in values for name in self.scope.rulebook.varying[let]}

    def _add_layers(self, scene: Scene, state: Values) -> None:
        """Puts the layers on the first board. One that needs a variable which has no value yet is left out."""
        for key, layer in [*self.show.layers.items(), ("caption", self.show.caption)]:
            try:
                if not (layer and layer.variables <= state.keys()):
                    continue
                if key == "caption":
                    scene.caption = text(self._evaluated(layer, state))
                elif not scene.panels:
                    raise PuzzleError("there is no board to draw on", mend="make one under `let`")
                elif max((board := scene.panels[0].board).width, board.height) <= LARGEST_SIDE:
                    scene.panels[0].marks += self._marks(key, layer, board, state)
            except PuzzleError as error:
                if layer and not layer.optional:
                    error.context.append(f"while drawing `{key}`, under `show`")
                    raise error.at(layer.expression.place) from None

    def _evaluated(self, layer: Layer, state: Values) -> Value:
        return self.scope.evaluate(layer.expression, frame=Frame(self.scope, state.items()))

    def _marks(self, key: str, layer: Layer, board: Board, state: Values) -> list[Mark]:
        if layer.variables:
            return self._read(layer, board, state, varies=key != "maze")
        if (key, board.grid) not in self._fixed_marks:
            self._fixed_marks[key, board.grid] = self._read(layer, board, {}, varies=False)
        return self._fixed_marks[key, board.grid]

    def _read(self, layer: Layer, board: Board, state: Values, varies: bool) -> list[Mark]:
        marks = MarkReader(board).marks(layer.name, self._evaluated(layer, state), varies)
        # Where things move, `.` is the floor that they leave. Elsewhere it is no mark, and must not hide a clue.
        if layer.kind.replaces_values and not self.scope.rulebook.state and "." not in self.show.legend:
            return [mark for mark in marks if mark.text != "."]
        return marks

    def _panel_for(self, scene: Scene, grid: Grid) -> Panel:
        panel = next((each for each in scene.panels if each.board.grid == grid), None)
        if panel is None:
            if grid not in self._grounds:
                self._grounds[grid] = self._ground(grid)
            ground = self._grounds[grid]
            panel = next((each for each in scene.panels if each.board is ground.board), None)
            if panel is None:
                panel = Panel(ground.name, ground.board, covered=ground.covered, landmarks=ground.landmarks)
                scene.panels.append(panel)
        return panel

    def _ground(self, grid: Grid) -> Panel:
        fitting = [name for name, board in self.boards.items() if board.grid == grid and self.is_wanted(name)]
        if fitting:
            ground = Panel(fitting[0], self.boards[fitting[0]])
        else:
            ground = Panel("", blank_board(grid, self._cells_on(grid) if grid.endless else (), self.margin))
        if max(ground.board.width, ground.board.height) <= LARGEST_SIDE:
            if self._states and self._marks_starts:
                self._find_start_marks(ground)
            ground.landmarks = list(self._landmarks(ground.board, grid))
        return ground

    def _cells_on(self, grid: Grid) -> Iterator[Cell]:
        for state in ticking(self._states):
            for name, value in self.values(state).items():
                cells = [cell for piece in pieces_of(name, value) for cell in piece.cells] or values_by_cell(value)
                yield from (cell for cell in cells if cell.grid == grid)

    def _find_start_marks(self, ground: Panel) -> None:
        """Finds the signs that only say where a variable starts, such as `@`: they are on its cells and no others."""
        board, counts = ground.board, Counter(ground.board.values)
        floor = next((blank for blank in BLANKS if blank in counts), None)
        for name, value in self.values(self._states[0]).items():
            pieces = pieces_of(name, value) if self.is_wanted(name) else []
            cells = {cell for piece in pieces for cell in piece.cells if cell.grid == board.grid and cell in board}
            if not cells or not (marks := _whole_classes(board, cells, counts)) or floor in marks:
                continue
            if not all(isinstance(mark, str) and not mark.isdigit() for mark in marks):
                continue  # a number is data, even if it happens to be the only one
            for cell in cells:
                ground.covered[cell] = self._under(board, cell, cells, floor)
            own = Counter(board[cell] for cell in sorted(cells) if ground.covered[cell] == floor)
            if len(own) == 1 and isinstance(symbol := next(iter(own)), str) and not symbol.isalnum():
                self.symbols[name] = symbol

    def _under(self, board: Board, cell: Cell, covered: set[Cell], floor: Value) -> Value:
        """What the other cells of a fixed set hold, if this cell is in one: a box may start on a target."""
        for value in self.fixed.values():
            if isinstance(value, frozenset | tuple) and cell in (cells := cells_in(value)):
                others = Counter(board.get(other) for other in cells if other not in covered)
                if others and floor not in others:
                    return others.most_common(1)[0][0]
        return floor

    def _landmarks(self, board: Board, grid: Grid) -> Iterator[Piece]:
        """Fixed cells and small sets of them, unless the board's own values show them already."""
        counts = Counter(board.values)
        for name, value in self.fixed.items():
            pieces = pieces_of(name, self._placed(name, value)) if self.is_wanted(name) else []
            cells = {cell for piece in pieces for cell in piece.cells}
            if not cells or pieces[0].cells[0].grid != grid:
                continue
            is_few = grid.endless or len(cells) <= max(1, len(board) // 4)
            is_worth_drawing = len(pieces) == 1 and is_few and not self._is_start(value)
            is_worth_drawing = is_worth_drawing and not self.show.layers.keys() - {
                "maze"
            }  # or the author has said what to draw
            if self.show.draw is not None or (is_worth_drawing and not _whole_classes(board, cells, counts)):
                yield from (piece._replace(cells=tuple(filter(board.grid.has, piece.cells))) for piece in pieces)

    def _is_start(self, value: Value) -> bool:
        return bool(self._states) and value in self._states[0].values()


def _whole_classes(board: Board, cells: set[Cell], counts: Counter[Value]) -> set[Value]:
    """The values on the cells, if no other cell has any of them."""
    held = Counter(board.get(cell) for cell in cells)
    return set(held) if all(counts[value] == number for value, number in held.items()) else set()


def own_board(filled: Mapping[Cell, Value]) -> Board:
    """A board of only these cells, with their values."""
    grid = sparse_grid(next(iter(filled)).grid.lattice, filled)
    return Board(grid, tuple(filled[cell] for cell in grid.cells))
