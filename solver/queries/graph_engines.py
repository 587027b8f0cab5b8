"""The engines for a query on a state graph, and the parts of an answer that several kinds share."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from solver.base.limits import Run, current
from solver.engines.graphs.far_end import check_backward
from solver.engines.graphs.heap_search import HeapSearch
from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.routes import Route
from solver.engines.graphs.states import StateSpace
from solver.engines.interface import Engine, SimpleEngine
from solver.engines.native.engine import NativeEngine
from solver.queries.question import Fields, Question, space_of
from solver.queries.scheduler import first_answer
from solver.values.records import Lazy

if TYPE_CHECKING:
    from solver.engines.native.program import NativeJob, Program

InPython = Callable[[Question, StateSpace, PythonSearch], Fields]


def python_engine(question: Question, run: Run, in_python: InPython) -> Engine[Fields]:
    def search(driver: type[PythonSearch]) -> Fields:
        space = space_of(question)
        if question.scope.rulebook.backward:
            check_backward(space, question.query)
        return in_python(question, space, driver(space, run))

    if question.engine == "networkx":
        from solver.engines.graphs.networkx_search import NetworkxSearch

        return SimpleEngine("networkx", partial(search, NetworkxSearch))
    return SimpleEngine("python", partial(search, HeapSearch))


def native_engines(
    question: Question, run: Run, complete: Callable[[Fields], Fields] | None = None, lists_states: bool = False
) -> list[Engine[Fields]]:
    """The compiled engines for the question. `complete` finishes their answer in Python, from its `%` fields."""
    query, book = question.query, question.scope.rulebook
    if question.engine == "networkx" or not book.state:
        return []
    together = [query]

    def job(is_sized: bool) -> "NativeJob":
        from solver.engines.native import searching

        if question.engine == "native":  # then the others will be compiled too, and one build is quicker
            together[:] = searching.companions(book, query)
        sizes = searching.sizes_of(question.scope, query, question.local) if is_sized else None
        return searching.search_job(question.scope, tuple(together), question.local, lists_states, sizes)

    def execute(job: "NativeJob", program: "Program") -> Fields:
        from solver.engines.native import searching

        found = searching.fields(job, program, together.index(query), query, run)
        found = complete(found) if complete else found
        return {name: found[name] for name in query.traits.fields if name in found}

    engines: list[Engine[Fields]] = [NativeEngine(book, query, run, partial(job, False), execute)]
    if book.has_joint_moves:  # a search that lasts gets a further build, with its sizes as constants
        engines.append(NativeEngine(book, (query, "sized"), run, partial(job, True), execute, replaces="native"))
    return engines


def search_graph(
    question: Question,
    in_python: InPython,
    complete: Callable[[Fields], Fields] | None = None,
    lists_states: bool = False,
) -> Fields:
    """The fields from Python or from compiled code, whichever has them first."""
    run = current().begin(question.query.name, "python")
    engines = [python_engine(question, run, in_python), *native_engines(question, run, complete, lists_states)]
    return first_answer(engines, run, question.engine)


def cost_bound(question: Question, space: StateSpace) -> int | None:
    """The query's `within`. If it is negative, the space loses its starts."""
    within = question.count("within", least=None)
    if within is not None and within < 0:
        space.starts = []
    return within


def route_fields(space: StateSpace, route: Route | None) -> Fields:
    if route is None:
        return {"cost": None, "moves": (), "states": (), "final": None}
    return {
        "cost": route.cost,
        "moves": tuple(step.label for step in route.steps),
        "states": Lazy(lambda: tuple(map(space.record, route.states)), bulky=False),
        "final": space.record(route.final),
    }


def exact_count(found: Fields) -> int:
    """A count from compiled code, which may have more than 63 bits."""
    if not found["%doubt"]:
        return int(found["count"])
    from solver.engines.native.wire import natural

    digits = found["%digits"]
    return natural(digits.value if isinstance(digits, Lazy) else digits)
