"""Choosing the graph engine."""

from collections.abc import Callable
from typing import TypeVar

from solver.engines.search import Search
from solver.engines.space import Engine
from solver.limits import current
from solver.model.states import StateSpace
from solver.queries.question import Question

T = TypeVar("T")


def search(question: Question, space: StateSpace, ask: Callable[[Engine], T]) -> T:
    return ask(Search(space, current().begin(question.query.name, "networkx")))
