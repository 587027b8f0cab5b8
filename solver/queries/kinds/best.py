"""The `best` query: a route with the greatest score, and of those the least cost."""

from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.states import StateSpace
from solver.engines.valuation.nodes import Node
from solver.engines.valuation.prospects import Prospects
from solver.language.aims import Aim
from solver.queries.graph_engines import cost_bound, route_fields, search_graph
from solver.queries.question import Fields, Question


def fields(question: Question) -> Fields:
    return search_graph(question, _in_python)


def _in_python(question: Question, space: StateSpace, search: PythonSearch) -> Fields:
    within, prospects = cost_bound(question, space), Prospects(space, Aim.ROUTE, search.run, int)
    best: Node | None = None
    for start in space.starts:
        node = prospects.valued(start, within)
        if node.best and (best is None or node.worth.beats(best.worth, 0)):
            best = node
    if best is None:
        return {"found": False, "score": None, **route_fields(space, None)}
    return {"found": True, "score": best.worth.gain - best.worth.loss, **route_fields(space, prospects.route(best))}
