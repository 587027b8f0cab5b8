"""Listing or surveying a whole state graph in compiled code: `search/whole_graph.hpp` and `search/survey.hpp`."""

from dataclasses import replace

from solver.base.limits import Run
from solver.core.typed import Literal, Moves, Primitive, Typed
from solver.core.types import BOOL, INT, NEVER, NULL, TEXT, Type, join, list_of, tuple_of
from solver.engines.graphs.survey import Survey
from solver.engines.graphs.whole_graph import Column, EdgeMove, WholeGraph, too_many
from solver.engines.native import searching
from solver.engines.native.program import NativeJob, Program
from solver.engines.native.query_typing import RulebookTyper
from solver.engines.native.wire import INDEXES, natural
from solver.language.parts import Query
from solver.language.scope import Locals, Scope
from solver.values.base import Value

_MOST_STATES = "%most states"  # a local that Python supplies
_SURPRISE_SCALE = 1 << 30


def _column(of: Type) -> Type:
    return tuple_of(list_of(of), INDEXES)


class _SurveyTyper(RulebookTyper):
    headers = ("engines/native/search/survey.hpp",)
    function = "survey"
    has_labels = False

    def fields(self) -> dict[str, Type]:
        return {
            **dict.fromkeys(("start_count", "states", "transitions", "most_moves"), INT),
            "depth": join(NULL, INT),
            "used_moves": list_of(BOOL),
            "goals": INT,
            "dead_ends": INT,
            "cost": join(NULL, INT),
            "hardest_cost": INT,
            "hardest_state": join(NULL, self.state_type),
            "best_routes": list_of(INT),
            "surprise": INT,
        }

    def _moves(self, query: Query) -> Moves:
        return replace(super()._moves(query), has_labels=self.has_labels, marks_ends=True)

    def whole_graph(self, query: Query, local: Locals) -> Typed:
        env = self.locals_from_python(local)
        if (question := self.question(query, env, is_asked_by_python=True)).type == NEVER:
            return question
        fields = {"is_whole": BOOL, **self.fields()}
        arguments = question, Literal(INT, len(self.book.rules)), env[_MOST_STATES]
        return Primitive(Type("answer", tuple(fields.values()), tuple(fields)), self.function, arguments)


class _ListingTyper(_SurveyTyper):
    headers = ("engines/native/search/whole_graph.hpp",)
    function = "listed_graph"
    has_labels = True

    def fields(self) -> dict[str, Type]:
        return {
            "start_count": INT,
            "variables": tuple_of(*map(_column, self.state_type.parts)),
            "is_goal": list_of(BOOL),
            "firsts": INDEXES,
            "targets": INDEXES,
            "moves": _column(tuple_of(INT, TEXT, INT)),
        }


def graph_job(scope: Scope, query: Query, local: Locals, most_states: int, is_listed: bool) -> NativeJob:
    """The job for `listed`, or else for `surveyed`."""
    local, typer = {**local, _MOST_STATES: most_states}, _ListingTyper if is_listed else _SurveyTyper
    return NativeJob(scope, local, (query, typer), lambda own: [own.whole_graph(query, local)], typer)


def _fields(job: NativeJob, program: Program, query: Query, run: Run) -> dict[str, Value]:
    found = searching.result(job, program, 0, query, run).read_fields(program.source.results[0])
    if not found.pop("is_whole"):
        raise too_many(job.local[_MOST_STATES])
    return found


def listed(job: NativeJob, program: Program, query: Query, run: Run) -> WholeGraph:
    found, book = _fields(job, program, query, run), job.scope.rulebook
    found["variables"] = {name: Column(*each) for name, each in zip(book.state, found["variables"], strict=True)}
    moves, indexes = found["moves"]
    found["moves"] = Column([EdgeMove(book.rules[number].name, *rest) for number, *rest in moves], indexes)
    return WholeGraph(**found)


def surveyed(job: NativeJob, program: Program, query: Query, run: Run) -> Survey:
    found, rules = _fields(job, program, query, run), job.scope.rulebook.rules
    found["used_moves"] = frozenset(rule.name for rule, used in zip(rules, found["used_moves"], strict=True) if used)
    is_endless = found["goals"] and not found["best_routes"]
    found["best_routes"] = None if is_endless else natural(found["best_routes"])
    found["surprise"] /= _SURPRISE_SCALE
    return Survey(**found)
