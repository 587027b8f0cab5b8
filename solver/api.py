"""The Python interface."""

import os
from collections.abc import Generator, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solver.base import files
from solver.base.errors import PuzzleError
from solver.base.limits import ResourceLimits, ticking
from solver.queries import instance
from solver.queries.puzzle_files import read_collection
from solver.views import notebook

if TYPE_CHECKING:
    import constraint
    import networkx

    from solver.language.parts import Expectation
    from solver.language.scope import Scope
    from solver.tools.generate.scoring import FoundLevel


class Puzzle:
    """Checked rules with their data, from `load` or `loads`. Each answer is computed once and kept."""

    def __init__(self, scope: "Scope", expectations: "dict[str, Expectation]") -> None:
        self._instance = instance.Instance(scope, expectations)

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

    def read(self, path: str | os.PathLike[str]) -> "tuple[Puzzle, ...]":
        """Every puzzle in a file, under these rules. One that is malformed raises only when it is asked."""
        if not isinstance(path, str | os.PathLike):
            raise PuzzleError(f"`read` takes a path, not {type(path).__name__}")
        with ResourceLimits():
            members = read_collection(self._instance.scope, files.read_bytes(Path(path)), os.fspath(path))
            puzzles = tuple(_public(self._instance.with_member(each)) for each in ticking(members))
        for puzzle, member in zip(puzzles, members, strict=True):
            puzzle._instance.title = member.title
        return puzzles

    def ask(
        self, query: str, *, engine: str = "auto", time_limit: float | None = None, memory_limit: float | None = None
    ) -> Any:
        """A query's answer. Limits are in seconds and megabytes; passing one raises `LimitReached`."""
        return self._instance.ask(query, engine=engine, time_limit=time_limit, memory_limit=memory_limit)

    def graph(
        self, *, time_limit: float | None = None, memory_limit: float | None = None
    ) -> "networkx.MultiDiGraph[Any]":
        """Every reachable state. Edges have a `label` and a `cost`; nodes are marked `start` and `goal`."""
        import networkx

        from solver.language.parts import Query
        from solver.queries.question import Question
        from solver.queries.state_graphs import list_graph
        from solver.values.records import Record

        scope = self._instance.scope
        made: networkx.MultiDiGraph[Any] = networkx.MultiDiGraph()
        with ResourceLimits(time_limit, memory_limit):
            self._instance.check()
            graph = list_graph(Question(scope, Query("graph", scope.rulebook.place, "shortest"), {}, "auto"))
            nodes = [Record(dict(zip(graph.variables, state, strict=True))) for state in ticking(graph.states())]
            for number, node in enumerate(ticking(nodes)):
                made.add_node(node, start=number < graph.start_count, goal=graph.is_goal[number])
            for source, target, move in zip(graph.sources(), graph.targets, graph.moves.items(), strict=True):
                made.add_edge(nodes[source], nodes[target], label=move.label, cost=move.cost, move=move.name)
        return made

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
        engine: str = "auto",
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> "Generator[Level, None, None]":
        """Levels that meet the file's `generate` section, each as it is found. Too few raise `LimitReached`."""
        from solver.tools.generate.running import Generation, Options

        for name, value, least in (("count", count, 1), ("seed", seed, None), ("jobs", jobs, 0)):
            if type(value) is not int or (least is not None and value < least):
                wanted = "an integer" if least is None else f"an integer, {least} or more"
                raise PuzzleError(f"`{name}` must be {wanted}, not {value!r}")
        generation = Generation(self._instance, Options(seed, jobs, engine, time_limit, memory_limit))

        def levels() -> Generator[Level, None, None]:
            with closing(generation.levels(count)) as found:
                yield from (Level(self._instance, each) for each in found)

        return levels()

    def _repr_html_(self) -> str | None:
        return notebook.puzzle_html(self._instance)

    def __repr__(self) -> str:
        return f"<Puzzle {self.title or self._instance.rulebook.name!r}>"


class Level:
    """What `Puzzle.generate` found."""

    def __init__(self, generator: instance.Instance, found: "FoundLevel") -> None:
        self._generator, self._found = generator, found
        self._puzzle = _public(generator.given(**found.data))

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

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Writes it as `puzzle generate` does, under the next free number in the folder."""
        from solver.tools.generate.level_files import LevelFiles

        if not isinstance(folder, str | os.PathLike):
            raise PuzzleError(f"`save` takes a folder's path, not {type(folder).__name__}")
        return LevelFiles(self._generator, Path(folder)).write(self._found)

    def _repr_html_(self) -> str | None:
        return self._puzzle._repr_html_()

    def __repr__(self) -> str:
        return f"<Level {self.given!r}>"


def _public(inner: instance.Instance) -> Puzzle:
    return Puzzle(inner.scope, inner.expectations)


def load(source: str | os.PathLike[str]) -> Puzzle:
    """A puzzle from a file's path or a built-in rulebook's name."""
    return _public(instance.load(source))


def loads(text: str) -> Puzzle:
    """A puzzle from YAML text. The paths that it names start from the working folder."""
    return _public(instance.loads(text))
