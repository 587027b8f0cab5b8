"""A puzzle and its answers as a picture: a figure for each answer, and one for the data that they leave out."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from solver.engines.graphs.states import State, StateSpace
from solver.language.documents import built_in_folder
from solver.language.scope import Scope
from solver.queries import ask
from solver.queries.follow_ups import candidates_behind, conflict_behind
from solver.values.base import Value
from solver.values.boards import Board
from solver.values.records import Answer, Record
from solver.values.words.plays import Play
from solver.values.words.positions import Position
from solver.values.words.typed_plays import Verdict
from solver.views.scene import differences
from solver.views.scene.pieces import is_die, members
from solver.views.scene.scenes import Panel, Scene, SceneBuilder, Values, is_drawable
from solver.views.svg import draw_reasoning, draw_words, inferred_figures, svg
from solver.views.svg.captions import in_words, named, spelled_out, summary
from solver.views.svg.draw_boards import Painter
from solver.views.svg.draw_dice import described_die, net
from solver.views.svg.draw_routes import RouteDrawer, draw_scene
from solver.views.svg.svg import Drawing
from solver.views.text.answers import member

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
        self.painter = Painter(scope.rulebook.show)
        self.figures: list[Figure] = []
        self._drawn: list[Value] = []  # what the answers have shown already
        self._landmarks: set[str] = set()
        self._has_start = False
        self._solved: dict[str, Board | None] = {}  # the queries whose solutions are drawn, and on what

    def add_answer(self, name: str, answer: Value) -> None:
        if type(answer) is tuple and answer and all(isinstance(item, Answer) for item in answer):
            for index, item in enumerate(answer[:_MOST_LISTED]):
                bound = (f"{named(key.partition('#')[0])} {in_words(its)}" for key, its in item._question.local.items())
                self.add_answer(f"{name} ({', '.join(bound) or index + 1})", item)
            if len(answer) > _MOST_LISTED:
                self.figures.append(Figure(f"{name}: {len(answer) - _MOST_LISTED:,} more answers are not drawn"))
        elif isinstance(answer, Answer):
            self.figures.append(Figure(f"{named(name)}: {summary(answer)}".removeprefix(": "), *self._found(answer)))
        elif self._restates_a_solution(name, answer):
            return
        elif (drawing := self._value(name, answer)).parts:
            self.figures.append(Figure(named(name), drawing))
        else:
            self.figures.append(Figure(f"{named(name)}: {svg.clipped(spelled_out(answer), 300)}"))

    def add_state(self, space: StateSpace, state: State) -> None:
        """One state, on boards whose signs for the start are covered up."""
        values = space.record(state)._items()
        self.figures.append(Figure("", self._state(SceneBuilder(self.scope, [*_start(space), values]), values)))

    def _restates_a_solution(self, name: str, value: Value) -> bool:
        """Whether a query only rewrites a solution that is drawn already: as its rows, or in a built-in rulebook."""
        book = self.scope.rulebook
        if name not in book.queries or not (
            boards := [self._solved[q] for q in book.mentions[name] & self._solved.keys()]
        ):
            return False
        rows = value.rows if isinstance(value, Board) else value
        is_rows = type(rows) is tuple and all(type(row) in (str, tuple) for row in rows)
        has_its_shape = is_rows and any(list(map(len, rows)) == list(map(len, each.rows)) for each in boards if each)
        return has_its_shape or Path(book.queries[name].place.file).parent == built_in_folder()

    def _found(self, answer: Answer) -> tuple[Drawing, Steps | None]:
        kind, scope = answer._question.query.kind, answer._question.scope
        if kind == "all_shortest" and answer.found and not _is_drawn_by_shortest(answer):
            answer = ask(replace(answer._question, query=replace(answer._question.query, kind="shortest")))
        if answer._question.query.traits.has_route and answer.states:
            states = [state._items() for state in answer.states]
            route = RouteDrawer(self.painter, SceneBuilder(scope, states), states, answer.moves)
            self._note(route.first)
            self._has_start = True
            return route.overview(), route.steps if route.has_steps else None
        if kind == "simulate":
            start, final = _start(StateSpace(scope, answer._question.query, answer._question.local)), answer.final
            builder = SceneBuilder(scope, [*start, final._items()])
            ends = zip(("at the start", "at the end"), (*start, final._items()), strict=True)
            self._has_start = True
            return svg.flow(svg.captioned(when, self._state(builder, state)) for when, state in ends), None
        if kind == "reachable" and (drawing := self._reached(answer)).parts:
            return drawing, None
        if kind in ("candidates", "clues", "explanation"):
            return self._for_setters(answer)
        if answer._question.query.traits.model == "constraints":
            self._solved[answer._question.query.name] = None
        if kind == "solution" and answer.found:
            self._drawn.append(answer.values)
            return self._solution(SceneBuilder(scope, ()), answer, answer.values), None
        if kind == "solutions" and answer.count:
            return self._solutions(SceneBuilder(scope, ()), answer)
        if kind in ("solution", "solutions") and (blame := conflict_behind(answer)):
            return draw_reasoning.conflict(self.painter, blame), None
        if kind == "plays":
            position = answer._question.option("position")
            if (shown := (position, answer.best_plays)) not in self._drawn:
                self._drawn += [position, shown]
                return draw_words.plays(position, answer.all)
        return Drawing(), None

    def _for_setters(self, answer: Answer) -> tuple[Drawing, Steps | None]:
        fields, builder = answer._fields, SceneBuilder(answer._question.scope, ())
        if "conflict" in fields:
            spare = svg.paragraph("Each of these could go: " + "; ".join(answer.spare)) if answer.spare else Drawing()
            return draw_reasoning.conflict(self.painter, fields["conflict"].source) if answer.conflict else spare, None
        if "steps" in fields:
            self._note(builder.scene({}))
            drawer = draw_reasoning.StepDrawer(self.painter, fields["steps"].source)
            return drawer.end(), drawer.steps
        if not answer.found:
            return Drawing(), None
        if (drawing := draw_reasoning.forced(self.painter, builder, fields["values"].source)).parts:
            self._note(builder.scene({}))
            return drawing, None
        return _assignment(answer.values._items(), ()), None

    def _note(self, scene: Scene) -> None:
        self._drawn += [*(panel.board for panel in scene.panels), *scene.dice.values()]
        self._landmarks |= {piece.name for panel in scene.panels for piece in panel.landmarks}

    def _state(self, builder: SceneBuilder, state: Values) -> Drawing:
        self._note(scene := builder.scene(state))
        return draw_scene(self.painter, builder, scene)

    def _reached(self, answer: Answer) -> Drawing:
        """The cells in reach, where a state is one cell and nothing else."""
        scope = answer._question.scope
        if len(scope.rulebook.state) != 1 or not 0 < answer.count <= 20_000 or "values" in answer._fields:
            return Drawing()
        name = next(iter(scope.rulebook.state))
        states = [state._items() for state in answer.states]
        builder = SceneBuilder(scope, states)
        scene = builder.scene(states[0])
        if not scene.panels or [piece.form for piece in scene.panels[0].pieces] != ["token"]:
            return Drawing()
        self._note(scene)
        self._has_start = True
        panel, cells = scene.panels[0], [state[name] for state in states]
        return self.painter.board(panel, [self.painter.area(panel.board, name, cells)])

    def _solution(
        self, builder: SceneBuilder, answer: Answer, solution: Record, other: Record | None = None
    ) -> Drawing:
        """A solution's picture, in which what differs from the `other` solution stands out."""
        values = solution._items()
        builder.choose_lets(values)
        self._note(scene := builder.scene(values))
        varying = builder.scope.rulebook.varying
        if not (builder.layered or any(each.filled or each.pieces or each.name in varying for each in scene.panels)):
            boards = [self.painter.board(panel) for panel in scene.panels]
            dice = [described_die(name, die, self.painter.palette) for name, die in scene.dice.items()]
            changes = differences.by_name(values, other._items()) if other else ()
            return svg.flow([*boards, *dice, _assignment(scene.notes, {member(*each[:2]) for each in changes})])
        scene.notes = {name: value for name, value in scene.notes.items() if builder.is_wanted(name)}
        for panel, rival in zip(scene.panels, builder.scene(other._items()).panels if other else (), strict=False):
            panel.differences = differences.on_board(panel, rival)
        first = scene.panels[0]
        self._solved[answer._question.query.name] = first.board
        return draw_scene(
            self.painter,
            builder,
            scene,
            inferred_figures.outlined(self.painter, builder.scope, first, values) if first.filled else (),
        )

    def _solutions(self, builder: SceneBuilder, answer: Answer) -> tuple[Drawing, Steps | None]:
        total = f"{answer.count:,}" if answer.complete else f"{answer.count:,} or more"

        def steps() -> Iterator[tuple[str, Drawing]]:
            for number, solution in enumerate(answer._fields["all"].first(_MOST_SOLUTIONS), 1):
                yield f"Solution {number} of {total}", self._solution(builder, answer, solution)

        if answer.count == 1 and answer.all[0] in self._drawn:
            return Drawing(), None
        if answer.count == 1:
            return self._solution(builder, answer, answer.all[0]), None
        pair = answer._fields["all"].first(2)
        both = [
            svg.captioned(f"Solution {n + 1}", self._solution(builder, answer, pair[n], pair[1 - n])) for n in (0, 1)
        ]
        first, second = (each._items() for each in pair)
        boards = zip(builder.scene(first).panels, builder.scene(second).panels, strict=False)
        words = "Orange marks where the two differ."
        if self._solved[answer._question.query.name] and not any(differences.on_board(*each) for each in boards):
            words = f"They differ in: {', '.join(dict.fromkeys(n for n, *_ in differences.by_name(first, second)))}."
        if (found := candidates_behind(answer)) and (
            forced := draw_reasoning.forced(self.painter, builder, found)
        ).parts:
            both.append(svg.captioned("What is forced", forced))
        return svg.column([svg.flow(both, width=1000), svg.paragraph(words, 12, svg.FAINT)]), steps

    def _value(self, name: str, value: Value) -> Drawing:
        """A value's picture, which is empty if it has none."""
        if isinstance(value, Position):
            return draw_words.board(value)
        if isinstance(play := value._play if isinstance(value, Verdict) else value, Play):
            self._drawn.append(play.position)
            why = value.why if isinstance(value, Verdict) else None
            words = svg.paragraph(f"{play.notation} for {play.score}" + (f", but {why}" if why else ""))
            return svg.column([words, draw_words.board(play.position, play)])
        if isinstance(value, Board):
            return self.painter.board(Panel(name, value))
        if is_die(value):
            return described_die("", value, self.painter.palette)
        if type(value) is tuple and value and all(isinstance(item, Board) or is_die(item) for item in value):
            items = [svg.captioned(f"{name}[{n}]", self._value(name, v)) for n, v in enumerate(value[:_MOST_LISTED])]
            if len(value) > _MOST_LISTED:
                items.append(svg.paragraph(f"and {len(value) - _MOST_LISTED:,} more"))
            return svg.flow(items)
        values = value._items() if isinstance(value, Record) else {name: value}
        if any(is_drawable(key, item) or is_die(item) for key, item in values.items()):
            builder = SceneBuilder(self.scope, [values], marks_starts=False)
            builder.layered = frozenset()
            builder.show = replace(builder.show, draw=None)  # it was asked for by name
            return self._state(builder, values)
        return Drawing()

    def add_data(self) -> None:
        """Puts first the start, the nets, the boards and the dice that no answer has shown."""
        builder, book = SceneBuilder(self.scope, ()), self.scope.rulebook
        drawings = []
        start = _start(StateSpace(self.scope)) if book.state and not self._has_start else []
        if start and not any(isinstance(each, Position) for each in start[0].values()):  # that is drawn as data
            drawings.append(svg.captioned("the start", self._state(SceneBuilder(self.scope, start), start[0])))
        for each in inferred_figures.nets(self.scope):
            folded = described_die("folded", each.die, self.painter.palette) if each.die is not None else Drawing()
            flat = svg.captioned(each.name, net(each.rows, each.empty, self.painter.palette, each.has_arrows))
            drawings.append(svg.flow([flat, folded], 16))
            self._drawn.append(each.die)
        for name, value in builder.fixed.items():
            if not builder.is_wanted(name):
                continue
            for key, item in list(members(name, value))[:_MOST_LISTED]:
                is_whole = isinstance(item, Board | Position) or is_die(item)
                if is_whole and item not in self._drawn and not self._is_inside_drawn(item):
                    self._drawn.append(item)
                    is_alone = isinstance(item, Board) and len(builder.boards) == 1 and not drawings
                    drawings.append(svg.captioned("" if is_alone else named(key), self._datum(builder, key, item)))
        if drawings:
            self.figures.insert(0, Figure("", svg.flow(drawings, 32)))

    def _datum(self, builder: SceneBuilder, name: str, value: Value) -> Drawing:
        if not isinstance(value, Board):
            return self._value(name, value)
        first = builder.scene({}).panels[:1] if builder.show.layers else []
        panel = first[0] if first and first[0].name == name else Panel(name, value)
        is_cut = self.scope.rulebook.variables and not builder.layered  # as its solutions would be
        return self.painter.board(panel, inferred_figures.outlined(self.painter, self.scope, panel) if is_cut else ())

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
            if figure.drawing.parts:
                drawing.height += 14
        body = svg.column([*figures, self.legend()], 5)
        if self.figures and self.figures[-1].drawing.parts and not self.legend().parts:
            body.height -= 10
        width = max(body.width, 480)
        top = [
            svg.paragraph(self.title, 20, bold=True, width=width),
            svg.paragraph(self.about, 13, svg.FAINT, width=width),
        ]
        return svg.document(svg.column([svg.column(top, 2), body], 14), self.title or "A puzzle")


def _is_drawn_by_shortest(answer: Answer) -> bool:
    """Whether a `shortest` query of the same file will draw one of these routes."""
    question = answer._question
    others = [query for query in question.scope.rulebook.queries.values() if query.kind == "shortest"]
    is_plain = [not (query.start or "goal" in query.options) for query in (question.query, *others)]
    return is_plain[0] and any(is_plain[1:]) and any(query.name in question.scope for query in others)


def _start(space: StateSpace) -> Sequence[Values]:
    return [space.record(start)._items() for start in space.starts[:1]]


def _assignment(values: Mapping[str, Value], marked: Container[str]) -> Drawing:
    rows = []
    for name, value in values.items():
        family = {member(name, k): v for k, v in value.items()} if isinstance(value, dict) else {name: value}
        rows += [[key, in_words(item)] for key, item in family.items()]
    if len(rows) > 120:
        rows[120:] = [["…", f"{len(rows) - 120:,} more"]]
    return svg.flow(svg.table([["variable", "value"], *rows[at : at + 15]], marked) for at in range(0, len(rows), 15))
