"""The `reachable` query: the states that moves can lead to."""

from solver.base.limits import reserve, ticking
from solver.engines.graphs.python_search import PythonSearch
from solver.engines.graphs.states import StateSpace
from solver.queries.graph_engines import cost_bound, search_graph
from solver.queries.question import Fields, Question
from solver.values.base import Value, ordered
from solver.values.records import Lazy


def fields(question: Question, lists_states: bool = False) -> Fields:
    def complete(found: Fields) -> Fields:
        """Adds `states` as a second search, which is cheaper than keeping the states of every search."""
        return found if lists_states else found | {"states": Lazy(lambda: fields(question, True)["states"].value)}

    return search_graph(question, _in_python, complete, lists_states)


def _in_python(question: Question, space: StateSpace, search: PythonSearch) -> Fields:
    reached = search.reachable(cost_bound(question, space))

    def states() -> Value:
        reserve(reached.size * (350 + 80 * len(space.names)), "the list of states")
        return tuple(map(space.record, ticking(reached.states())))

    found = {"count": reached.size, "depth": reached.depth, "states": Lazy(states)}
    if space.projection is None:
        return found
    values = reached.values()
    return found | {"count": len(values), "values": Lazy(lambda: ordered(values), bulky=False)}
