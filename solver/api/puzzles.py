"""Puzzles, and the levels that they generate."""

import os
import warnings
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, overload

from solver.api.answers import Answer, published
from solver.api.pickling import PickledPuzzle
from solver.api.stepping import Move, State, Stepper
from solver.base import files
from solver.base.errors import PuzzleError, PuzzleWarning
from solver.base.limits import ResourceLimits, ticking
from solver.language.parts import Query
from solver.queries import instance
from solver.queries.default_question import graph_question
from solver.values.base import brief, kind
from solver.views import notebook

if TYPE_CHECKING:
    import constraint
    import networkx

    from solver.language.parts import Expectation
    from solver.language.scope import Scope
    from solver.tools.generate.scoring import FoundLevel

T = TypeVar("T")
EngineName: TypeAlias = Literal["auto", "networkx", "constraint", "cpsat", "native", "planner", "plain"]
FilePath: TypeAlias = str | os.PathLike[str]


class Puzzle:
    """Checked rules with their data, from `load` or `loads`. Each answer is computed once and kept."""

    def __init__(self, scope: "Scope", expectations: "dict[str, Expectation]") -> None:
        self._instance = instance.Instance(scope, expectations)
        self._answers: dict[tuple[str, str], Any] = {}  # by query and engine

    @property
    def title(self) -> str:
        return self._instance.title

    @property
    def queries(self) -> tuple[str, ...]:
        """The names that `ask` takes."""
        return self._instance.queries

    def given(self, /, **data: Any) -> "Puzzle":
        """The same rules with other data, and with no `expect`."""
        return _public(self._instance.given(**data))

    def read(self, path: FilePath) -> "tuple[Puzzle, ...]":
        """Every puzzle in a file, under these rules. One that is malformed raises only when it is asked."""
        file = _path("read", path)
        with ResourceLimits():
            members = self._instance.members_in(files.read_bytes(file), os.fspath(path))
            puzzles = tuple(_public(self._instance.with_member(each)) for each in ticking(members))
        for puzzle, member in zip(puzzles, members, strict=True):
            puzzle._instance.title = member.title
        return puzzles

    def address(self) -> str:
        """Its puzz.link address. It is an error if the genre has none, or if that would leave out a rule."""
        return self._instance.address()

    @overload
    def ask(
        self,
        query: str,
        *,
        start: State | None = None,
        engine: EngineName = "auto",
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Answer | Any: ...

    @overload
    def ask(
        self,
        query: str,
        as_type: type[T],
        *,
        start: State | None = None,
        engine: EngineName = "auto",
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> T: ...

    def ask(
        self,
        query: str,
        as_type: type = object,
        *,
        start: State | None = None,
        engine: EngineName = "auto",
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Any:
        """A query's answer, which must be an `as_type`. With `start`, its search starts from that state.

        Limits are in seconds and megabytes; passing one raises `LimitReached`.
        """
        inner = self._instance
        if not isinstance(as_type, type):
            raise PuzzleError(f"`ask` takes one query and then a type, not {as_type!r}", mend="name the other options")
        with ResourceLimits(time_limit, memory_limit):
            if start is not None:
                found = published(inner.ask_from(self._stepper.values_of(start), query, engine), inner.scope)
            else:
                value = inner.ask(query, engine=engine)
                if (query, engine) not in self._answers:
                    self._answers[query, engine] = published(value, inner.scope)
                found = self._answers[query, engine]
        if not isinstance(found, as_type):
            raise PuzzleError(f"`{query}` is {brief(found, 60)}, which is {kind(found)} and no `{as_type.__name__}`")
        return found

    @cached_property
    def _stepper(self) -> Stepper:
        return Stepper(self._instance)

    @property
    def starts(self) -> tuple[State, ...]:
        return self._stepper.starts

    def moves(self, state: State) -> list[Move]:
        """The moves that apply in a state, in the order of the file."""
        return self._stepper.moves(state)

    def is_goal(self, state: State) -> bool:
        stepper = self._stepper
        return stepper.space.is_goal(stepper.values_of(state))

    def loss(self, state: State) -> str | None:
        """The message of the file's `lose` that holds in this state, if one does."""
        stepper = self._stepper
        return stepper.space.loss(stepper.values_of(state))

    def score(self, state: State) -> int:
        """What the file's `score` adds, if play ends in this state."""
        stepper = self._stepper
        return stepper.space.final_score(stepper.values_of(state))

    def state(self, /, **variables: Any) -> State:
        """The first start, with these variables changed. Plain data is read as the kind of value that is there."""
        return self._stepper.state(variables)

    def graph(
        self, *, engine: EngineName = "auto", time_limit: float | None = None, memory_limit: float | None = None
    ) -> "networkx.MultiDiGraph[State]":
        """Every reachable state. Edges have a `label` and a `cost`; nodes are marked `start` and `goal`."""
        from solver.api.networkx_graphs import networkx_graph

        inner = self._instance
        with ResourceLimits(time_limit, memory_limit):
            inner.check()
            of_the_file = Query("graph", inner.rulebook.place, "shortest")
            return networkx_graph(graph_question(inner.scope_on(engine), of_the_file, engine))

    def analyze(
        self,
        query: str | None = None,
        *,
        max_states: int = 1_000_000,
        engine: EngineName = "auto",
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> dict[str, Any]:
        """The fields of `puzzle analyze --json`. A graph of more than `max_states` raises `LimitReached`."""
        from solver.queries.analysis import analyze

        max_states = _integer("max_states", max_states, 1)
        with ResourceLimits(time_limit, memory_limit):
            found = analyze(self._instance, query, max_states, engine)
            if hardest := found.get("hardest_start"):
                hardest["state"] = published(hardest["state"], self._instance.scope)
        return found

    def judge(
        self,
        text: str | bytes,
        *,
        engine: EngineName = "auto",
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> str:
        """The output of a judge problem for this input."""
        from solver.queries.judge.output import output_lines

        if not isinstance(text, str | bytes):
            raise PuzzleError(f"`judge` takes the input as text, not {type(text).__name__}")
        given = files.decode(text, "<input>") if isinstance(text, bytes) else files.as_decoded(text)
        with ResourceLimits(time_limit, memory_limit):
            return "".join(line + "\n" for line in output_lines(self._instance, given, "<input>", engine))

    def show(
        self,
        *queries: str,
        path: FilePath | None = None,
        unsolved: bool = False,
        engine: EngineName = "auto",
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> str:
        """The puzzle and its answers as SVG, which a notebook draws. A `path` that ends in `.html` gets a page."""
        from solver.views.svg.puzzle_pictures import ENDINGS, file_text, picture_of, queries_to_draw

        for query in queries:
            if isinstance(query, State | Answer):
                mend = "a notebook draws a state or an answer by itself; for a file, name the query"
                raise PuzzleError(f"`show` takes the names of queries, not {brief(query, 60)}", mend=mend)
            if query not in self.queries and (not isinstance(query, str) or query.lower().endswith(tuple(ENDINGS))):
                raise PuzzleError(f"`show` takes queries, not {query!r}", mend="name a file with `path=`")
        ending = ".svg" if path is None else files.ending_of(_path("show", path), ENDINGS)
        inner = self._instance
        with ResourceLimits(time_limit, memory_limit):
            inner.check()
            answers = {name: inner.ask(name, engine=engine) for name in queries_to_draw(inner, queries, unsolved)}
            picture = picture_of(inner, engine, answers, with_data=not queries)
            if path is not None:
                files.write(Path(path), file_text(picture, ending))
            return _Svg(picture.svg())

    def publish(self, path: FilePath | None = None, *, time_limit: float | None = 60) -> str:
        """The puzzle as a web page to play, which is also written to `path` if there is one."""
        return publish([self], path, time_limit=time_limit)

    def export(self, path: FilePath | None = None, *, max_bytes: int | None = None) -> str:
        """A judge problem as one C++ file to submit, which is also written to `path` if there is one."""
        from solver.language.lints import run_lints
        from solver.queries.judge.cases import judge_of
        from solver.targets.export.whole_file import exported

        if max_bytes is not None:
            max_bytes = _integer("max_bytes", max_bytes, 1)
        file = None if path is None else _path("export", path)
        if file and file.suffix.lower() in (".yaml", ".yml"):
            raise PuzzleError(f"{file} is the name of a puzzle file", mend="name it `main.cpp`")
        with ResourceLimits():
            judge_of(self._instance)
            run_lints(self._instance.scope)
            source = exported(self._instance.scope, max_bytes).source
        if file:
            files.write(file, source)
        return source

    def problem(self) -> "constraint.Problem":
        """A new python-constraint problem with the file's variables and constraints."""
        from solver.queries.constraint_engines import problem

        with ResourceLimits():
            self._instance.check()
            return problem(self._instance.scope)

    def generate(
        self,
        count: int = 1,
        *,
        seed: int = 1,
        jobs: int = 1,
        engine: EngineName = "auto",
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> "Generator[Level, None, None]":
        """Levels that meet the file's `generate` section, each as it is found. Too few raise `LimitReached`."""
        from solver.tools.generate.running import Generation, Options

        count, seed, jobs = _integer("count", count, 1), _integer("seed", seed), _integer("jobs", jobs, 0)
        generation = Generation(self._instance, Options(seed, jobs, engine, time_limit, memory_limit))

        def levels() -> Generator[Level, None, None]:
            with closing(generation.levels(count)) as found:
                yield from (Level(self, each) for each in found)

        return levels()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (PickledPuzzle.of(self._instance),)

    def _repr_html_(self) -> str | None:
        return notebook.puzzle_html(self._instance)

    def __repr__(self) -> str:
        return f"<Puzzle {self.title or self._instance.rulebook.name!r}>"


class Level:
    """What `Puzzle.generate` found."""

    def __init__(self, generator: Puzzle, found: "FoundLevel") -> None:
        self._generator, self._found = generator, found
        self._puzzle = generator.given(**found.data)

    @property
    def given(self) -> Mapping[str, Any]:
        """The data that was varied or derived."""
        return dict(self._found.data)

    @property
    def objective(self) -> int | None:
        """The value of `maximize` or `minimize`, if there is one."""
        return self._found.objective

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle

    def save(self, folder: FilePath) -> Path:
        """Writes it as `puzzle generate` does, under the next free number in the folder."""
        from solver.tools.generate.level_files import LevelFiles

        return LevelFiles(self._generator._instance, _path("save", folder)).write(self._found)

    def _repr_html_(self) -> str | None:
        return self._puzzle._repr_html_()

    def __repr__(self) -> str:
        return f"<Level {self.given!r}>"


class _Svg(str):
    def _repr_html_(self) -> str:
        return notebook.framed(self)


def _public(inner: instance.Instance) -> Puzzle:
    puzzle = Puzzle(inner.scope, inner.expectations)
    puzzle._instance = inner
    return puzzle


def _unpickled(pickled: PickledPuzzle) -> Puzzle:
    return _public(pickled.opened())


def _path(function: str, path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise PuzzleError(f"`{function}` takes a path, not {type(path).__name__}")
    return Path(path)


def _integer(name: str, value: object, least: int | None = None) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or (least is not None and int(value) < least):
        wanted = "an integer" if least is None else f"an integer, {least} or more"
        raise PuzzleError(f"`{name}` must be {wanted}, not {value!r}")
    return int(value)


def load(source: FilePath | Mapping[str, Any]) -> Puzzle:
    """A puzzle from a file's path, a built-in rulebook's name, a puzz.link address, or a mapping of sections."""
    if isinstance(source, Mapping):
        from solver.writing.mappings import yaml_text

        return _public(instance.loads(yaml_text(source), "<mapping>"))
    puzzle = _public(instance.load(source))
    if not puzzle._instance.listed_in:
        return puzzle
    first, *others = puzzle.read(source)
    if others:
        raise PuzzleError(f"{os.fspath(source)} has {len(others) + 1:,} addresses", mend="`solver.read` gives them all")
    return first


def read(path: FilePath) -> tuple[Puzzle, ...]:
    """Every puzzle in a file of puzz.link addresses, each under the built-in rules of its genre."""
    rules = _public(instance.load(_path("read", path)))
    if not rules._instance.listed_in:
        raise PuzzleError(f"{os.fspath(path)} is not a file of addresses", mend="use `load(RULEBOOK).read(path)`")
    return rules.read(path)


def loads(text: str) -> Puzzle:
    """A puzzle from YAML text. The paths that it names start from the working folder."""
    return _public(instance.loads(text))


def publish(
    puzzles: Iterable[Puzzle | Level], path: FilePath | None = None, *, title: str = "", time_limit: float | None = 60
) -> str:
    """The puzzles as the levels of one web page, which is also written to `path` if there is one.

    The time limit is for each search. What `puzzle publish` would remark on is a warning.
    """
    from solver.targets.page.packs import ENDINGS, LevelPack

    if path is not None:
        files.ending_of(_path("publish", path), ENDINGS)
    with ResourceLimits(), LevelPack(time_limit) as pack:
        for number, each in enumerate(puzzles if isinstance(puzzles, Iterable) else [puzzles], 1):
            if not isinstance(each, Puzzle | Level):
                raise PuzzleError(f"`publish` takes puzzles or levels, not {type(each).__name__}")
            for remark in pack.add((each.puzzle if isinstance(each, Level) else each)._instance).remarks:
                warnings.warn(PuzzleWarning(f"warning: level {number}: {remark}"), stacklevel=2)
        if not pack:
            raise PuzzleError("there is no puzzle to publish")
        page = pack.page(title)
    if path is not None:
        files.write(Path(path), page)
    return page
