"""Choosing the graph engine.

`auto` starts in Python, which answers a small puzzle before the native engine could be loaded. Once the rulebook
has had its share of time there, the native engine takes the query, or Python carries on from where it was.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from time import process_time
from typing import Any, TypeVar

from solver.base.limits import MEGABYTE, Run, current
from solver.graphs.quick_search import QuickSearch
from solver.graphs.space import Engine
from solver.graphs.states import State, StateSpace
from solver.native.unsupported import GaveUp, Unsupported
from solver.queries.question import Question
from solver.values.grids import Cell

T = TypeVar("T")
_SECONDS_IN_PYTHON = 0.1
_SECONDS_BEFORE_BUILDING = 1.0  # the first use of a kernel on a machine takes numba a few seconds
_SECONDS_TO_COMPILE = 0.25  # and a third of those already spent in Python
_MEMORY_TO_LOAD = 110 * MEGABYTE
_BACK_OFF = 8
_LARGE_BOARD = 100_000  # cells, across which few searches are short
_SECONDS_IF_ASKED_FOR = 10.0


@dataclass
class _Account:
    """The time that a rulebook's searches have spent in Python, and what they may spend."""

    spent: float = 0.0
    allowed: float = _SECONDS_IN_PYTHON


class _Answered(Exception):
    """Ends the Python search, when the native engine has overtaken it."""

    def __init__(self, answer: Any) -> None:
        self.answer = answer


def search(question: Question, space: StateSpace, ask: Callable[[Engine], T]) -> T:
    run = current().begin(question.query.name, "networkx")
    if question.engine == "networkx":
        from solver.graphs.search import NetworkxSearch

        return ask(NetworkxSearch(space, run))
    if question.query.first:
        run.obstacle = "the native engine does not take `first`"
        return ask(QuickSearch(space, run))
    if question.engine == "native" and space.starts:
        with suppress(GaveUp):
            return _natively(space, run, ask, _SECONDS_IF_ASKED_FOR)
    if question.engine != "auto":
        return ask(QuickSearch(space, run))
    account: _Account = space.scope.rulebook.memo.setdefault("account", _Account())
    if any(isinstance(value, Cell) and value.grid.size > _LARGE_BOARD for start in space.starts[:1] for value in start):
        account.allowed = account.allowed if account.spent else _SECONDS_IN_PYTHON / 10
    began = process_time()

    def successors(state: State) -> Any:
        nonlocal began
        now = process_time()
        account.spent, began = account.spent + now - began, now
        if account.spent < account.allowed or not _is_ready(account):
            return space.successors(state)
        patience = _SECONDS_TO_COMPILE + account.spent / 3
        with suppress(Unsupported, GaveUp):
            answer = _natively(space, run, ask, patience)
            account.allowed = account.spent + min(process_time() - now, _SECONDS_IN_PYTHON) / 2
            raise _Answered(answer)
        # More patience, or a judge's next case, may do better, but trying must stay a small part of the whole.
        began = process_time()
        account.allowed = _BACK_OFF * (account.spent + began - now)
        return space.successors(state)

    timed = copy(space)
    timed.successors = successors  # type: ignore[method-assign]
    try:
        return ask(QuickSearch(timed, run))
    except _Answered as overtaken:
        return overtaken.answer  # type: ignore[no-any-return]


def _is_ready(account: _Account) -> bool:
    """Whether the native engine is worth loading now. If not, Python is allowed more time."""
    if "solver.native.engine" not in sys.modules and current().free_memory() < _MEMORY_TO_LOAD:
        account.allowed = _BACK_OFF * account.spent
        return False
    from solver.native import machine

    is_built = any(machine.is_built("searches", name) for name in ("breadth_first", "best_first"))
    if is_built or account.spent >= _SECONDS_BEFORE_BUILDING:
        return True
    account.allowed = _SECONDS_BEFORE_BUILDING
    return False


def _natively(space: StateSpace, run: Run, ask: Callable[[Engine], T], patience: float) -> T:
    from solver.native.engine import NativeSearch

    visited, run.engine, run.obstacle = run.visited, "native", None
    try:
        try:
            return ask(NativeSearch(space, run, patience))  # type: ignore[arg-type]  # never asked for `first`
        except (RuntimeError, OSError) as error:  # rules nested too deeply, or a machine that cannot compile
            raise Unsupported(f"the native engine failed: {error}", space.scope.rulebook.place) from error
    except (Unsupported, GaveUp) as obstacle:
        run.engine, run.visited = "networkx", visited
        run.obstacle = f"{obstacle.place}: {obstacle.message}" if isinstance(obstacle, Unsupported) else str(obstacle)
        raise
