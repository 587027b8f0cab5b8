"""The `chance` query: how likely a goal is, with the best choices."""

from solver.queries.averages import averages
from solver.queries.graph_engines import search_graph
from solver.queries.question import Fields, Question


def fields(question: Question) -> Fields:
    return search_graph(question, lambda question, space, search: averages(question, space, search.run))
