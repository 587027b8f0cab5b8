"""A puzzle and its answers as a picture: a figure for each answer, and one for the data that they leave out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from solver.graphs.states import StateSpace
from solver.language.scope import Scope
from solver.language.show import read_show
from solver.queries.graph import fields
from solver.values.base import Value, brief
from solver.values.boards import Board
from solver.values.records import Answer, Record
from solver.views import draw_words, findings, svg
from solver.views.draw_boards import Painter
from solver.views.draw_dice import described_die, net
from solver.views.draw_routes import RouteDrawer, draw_scene
from solver.views.palette import Palette
from solver.views.pieces import is_die, members
from solver.views.scenes import Layout, Scene, Stage, Values, is_drawable
from solver.views.svg import Drawing
from solver.views.text import headline, spelled
from solver.words.values.plays import Play
from solver.words.values.positions import Position
from solver.words.values.typed_plays import Verdict

Steps = Callable[[], Iterable[tuple[str, Drawing]]]
_MOST_LISTED = 12  # answers of a query with `for`, or items of a list
_MOST_SOLUTIONS = 50


@dataclass
class Figure:
    """`steps` gives what a page can step through."""

    heading: str
    drawing: Drawing = field(default_factory=Drawing)
    steps: Steps | None = None


class Picture:
    def __init__(self, scope: Scope, title: str = "", about: str = "") -> None:
        self.scope, self.title, self.about = scope, title, about
        self.painter = Painter(Palette(read_show(scope.rulebook)))
        self.figures: list[Figure] = []
        self._drawn: list[Value] = []  # what the answers have shown already
        self._landmarks: set[str] = set()
        self._has_start = False

    def add_answer(self, name: str, answer: Value) -> None:
        if type(answer) is tuple and answer and all(isinstance(item, Answer) for item in answer):
            for index, item in enumerate(answer[:_MOST_LISTED]):
                self.add_answer(f"{name}[{index}]", item)
            if len(answer) > _MOST_LISTED:
                self.figures.append(Figure(f"{name}: {len(answer) - _MOST_LISTED:,} more answers are not drawn"))
        elif isinstance(answer, Answer):
            self.figures.append(Figure(f"{name}: {headline(answer)}".removeprefix(": "), *self._found(answer)))
        elif (drawing := self._value(name, answer)).parts:
            self.figures.append(Figure(name, drawing))
        else:
            self.figures.append(Figure(f"{name}: {svg.clipped(spelled(answer), 300)}"))

    def _found(self, answer: Answer) -> tuple[Drawing, Steps | None]:
        kind, scope = answer._question.query.kind, answer._question.scope
        if kind == "all_shortest" and answer.found and not _has_twin(answer):
            kind = "shortest"
            question = replace(answer._question, query=replace(answer._question.query, kind=kind))
            answer = Answer(fields(question), question)
        if kind in ("shortest", "replay") and answer.states:
            states = [state._items() for state in answer.states]
            route = RouteDrawer(self.painter, Stage(scope, states), states, answer.moves)
            self._note(route.first)
            self._has_start = True
            return route.overview(), route.steps if route.has_steps else None
        if kind == "simulate":
            start, final = _start(StateSpace(scope, answer._question.query, answer._question.local)), answer.final
            stage = Stage(scope, [*start, final._items()])
            ends = zip(("at the start", "at the end"), (*start, final._items()), strict=True)
            self._has_start = True
            return svg.flow(svg.captioned(when, self._state(stage, state)) for when, state in ends), None
        if kind == "reachable" and (drawing := self._reached(answer)).parts:
            return drawing, None
        if kind == "solution" and answer.found:
            return self._solution(Stage(scope, ()), answer.values), None
        if kind == "solutions" and answer.count:
            return self._solutions(Stage(scope, ()), answer)
        if kind == "plays":
            position = answer._question.option("position")
            if (shown := (position, answer.best_plays)) not in self._drawn:
                self._drawn += [position, shown]
                return draw_words.plays(position, answer.all)
        return Drawing(), None

    def _note(self, scene: Scene) -> None:
        self._drawn += [*(layout.board for layout in scene.layouts), *scene.dice.values()]
        self._landmarks |= {piece.name for layout in scene.layouts for piece in layout.landmarks}

    def _state(self, stage: Stage, state: Values) -> Drawing:
        self._note(scene := stage.scene(state))
        return draw_scene(self.painter, stage, scene)

    def _reached(self, answer: Answer) -> Drawing:
        """The cells in reach, where a state is one cell and nothing else."""
        scope = answer._question.scope
        if len(scope.rulebook.state) != 1 or not 0 < answer.count <= 20_000 or "values" in answer._fields:
            return Drawing()
        name = next(iter(scope.rulebook.state))
        states = [state._items() for state in answer.states]
        stage = Stage(scope, states)
        scene = stage.scene(states[0])
        if not scene.layouts or [piece.form for piece in scene.layouts[0].pieces] != ["token"]:
            return Drawing()
        self._note(scene)
        self._has_start = True
        layout, cells = scene.layouts[0], [state[name] for state in states]
        return self.painter.board(layout, [self.painter.area(layout.board, name, cells)])

    def _solution(self, stage: Stage, solution: Record) -> Drawing:
        values = solution._items()
        stage.choose_lets(values)
        self._note(scene := stage.scene(values))
        under = []
        if scene.layouts and scene.layouts[0].filled:
            board = scene.layouts[0].board
            under = [self.painter.regions(board, findings.regions(stage.scope, values, board))]
        if not any(
            layout.filled or layout.pieces or layout.name in stage.scope.rulebook.varying for layout in scene.layouts
        ):
            boards = [self.painter.board(layout) for layout in scene.layouts]
            dice = [described_die(name, die, self.painter.palette) for name, die in scene.dice.items()]
            return svg.flow([*boards, *dice, _assignment(scene.notes)])
        return draw_scene(self.painter, stage, scene, under)

    def _solutions(self, stage: Stage, answer: Answer) -> tuple[Drawing, Steps | None]:
        def steps(most: int) -> Iterator[tuple[str, Drawing]]:
            total = f"{answer.count:,}" + " or more" * (not answer.complete)
            for number, solution in enumerate(answer._fields["all"].first(most), 1):
                yield f"Solution {number} of {total}", self._solution(stage, solution)

        if answer.count == 1:
            return self._solution(stage, answer.all[0]), None
        return svg.flow(svg.captioned(*step) for step in steps(2)), partial(steps, _MOST_SOLUTIONS)

    def _value(self, name: str, value: Value) -> Drawing:
        """Nothing, if the value has no picture."""
        if isinstance(value, Position):
            return draw_words.board(value)
        if isinstance(play := value._play if isinstance(value, Verdict) else value, Play):
            self._drawn.append(play.position)
            why = value.why if isinstance(value, Verdict) else None
            words = svg.paragraph(f"{play.notation} for {play.score}" + (f", but {why}" if why else ""))
            return svg.column([words, draw_words.board(play.position, play)])
        if isinstance(value, Board):
            return self.painter.board(Layout(name, value))
        if is_die(value):
            return described_die("", value, self.painter.palette)
        if type(value) is tuple and value and all(isinstance(item, Board) or is_die(item) for item in value):
            items = [svg.captioned(f"{name}[{n}]", self._value(name, v)) for n, v in enumerate(value[:_MOST_LISTED])]
            more = len(value) - _MOST_LISTED
            return svg.flow([*items, svg.paragraph(f"and {more:,} more" * (more > 0))])
        values = value._items() if isinstance(value, Record) else {name: value}
        if any(is_drawable(key, item) or is_die(item) for key, item in values.items()):
            stage = Stage(self.scope, [values], marks_starts=False)
            stage.show.draw = None  # it was asked for by name
            return self._state(stage, values)
        return Drawing()

    def add_data(self) -> None:
        """Puts first the start, the nets, the boards and the dice that no answer has shown."""
        stage, book = Stage(self.scope, ()), self.scope.rulebook
        panels = []
        if book.state and not self._has_start and (start := _start(StateSpace(self.scope))):
            panels.append(svg.captioned("the start", self._state(Stage(self.scope, start), start[0])))
        for each in findings.nets(self.scope):
            folded = described_die("folded", each.die, self.painter.palette) if each.die is not None else Drawing()
            flat = svg.captioned(each.name, net(each.rows, each.empty, self.painter.palette, each.has_arrows))
            panels.append(svg.flow([flat, folded], 16))
            self._drawn.append(each.die)
        for name, value in stage.fixed.items():
            for key, item in list(members(name, value))[:_MOST_LISTED] if stage.is_wanted(name) else ():
                is_whole = isinstance(item, Board | Position) or is_die(item)
                if is_whole and item not in self._drawn and not self._is_inside_drawn(item):
                    self._drawn.append(item)
                    panels.append(svg.captioned(key, self._datum(key, item)))
        if panels:
            self.figures.insert(0, Figure("", svg.flow(panels, 32)))

    def _datum(self, name: str, value: Value) -> Drawing:
        if isinstance(value, Board) and self.scope.rulebook.variables:
            self.painter.geometry(value)  # refuses a huge board before its constraints are gone through
            if regions := findings.regions(self.scope, findings.any_values(self.scope), value):
                return self.painter.board(Layout(name, value), [self.painter.regions(value, regions)])
        return self._value(name, value)

    def _is_inside_drawn(self, value: Value) -> bool:
        """Whether it is a board that was drawn with padding."""
        boards = (each for each in self._drawn if isinstance(each, Board) and isinstance(value, Board))
        return any(len(b) > len(value) and all(b.get(c, self) == value[c] for c in value.cells) for b in boards)

    @property
    def is_blank(self) -> bool:
        return not any(figure.drawing.parts for figure in self.figures)

    def legend(self) -> Drawing:
        return self.painter.legend(self._landmarks)

    def svg(self) -> str:
        figures = [svg.column([svg.paragraph(f.heading, 14, bold=True), f.drawing], 6) for f in self.figures]
        for figure, drawing in zip(self.figures, figures, strict=True):
            drawing.height += 14 * bool(figure.drawing.parts)
        body = svg.column([*figures, self.legend()], 5)
        body.height -= 10 * bool(self.figures and self.figures[-1].drawing.parts and not self.legend().parts)
        width = max(body.width, 480)
        top = [
            svg.paragraph(self.title, 20, bold=True, width=width),
            svg.paragraph(self.about, 13, svg.FAINT, width=width),
        ]
        return svg.document(svg.column([svg.column(top, 2), body], 14), self.title or "A puzzle")


def _has_twin(answer: Answer) -> bool:
    """Whether a `shortest` query of the same file will draw one of these routes."""
    question = answer._question
    others = [query for query in question.scope.rulebook.queries.values() if query.kind == "shortest"]
    is_plain = [not (query.start or "goal" in query.options) for query in (question.query, *others)]
    return is_plain[0] and any(is_plain[1:]) and any(query.name in question.scope for query in others)


def _start(space: StateSpace) -> Sequence[Values]:
    return [space.record(start)._items() for start in space.starts[:1]]


def _assignment(values: Mapping[str, Value]) -> Drawing:
    rows = []
    for name, value in values.items():
        family = {f"{name}[{spelled(k)}]": v for k, v in value.items()} if isinstance(value, dict) else {name: value}
        rows += [[key, item if isinstance(item, str) else brief(item)] for key, item in family.items()]
    rows[120:] = [["…", f"{len(rows) - 120:,} more"]] * (len(rows) > 120)
    return svg.flow(svg.table([["variable", "value"], *rows[at : at + 15]]) for at in range(0, len(rows), 15))
