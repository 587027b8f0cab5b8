"""Saying how an export searches, and what keeps it from a faster search."""

from collections.abc import Iterator

from solver.language.far_end import far_end, has_unit_costs, pinned_by
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.targets.export.derived_searches import DerivedSearches
from solver.targets.export.judges import queries_of_judge

_VALUATION = "a depth-first search that values each state once"
_BY_KIND = {
    "any_route": "a search that stops at the first route that it finds",
    "replay": "no search; it makes the given moves",
    "simulate": "no search; it makes one move after another",
    "outcome": "a search of the game's positions",
    **dict.fromkeys(("chance", "expected", "best"), _VALUATION),
}
_DEEPENING = "A*, which may give way to IDA*"


def search_notes(book: Rulebook, derived: DerivedSearches) -> Iterator[str]:
    """A line for each query that searches, with any remarks indented below it."""
    for query in queries_of_judge(book):
        if query.traits.model == "constraints":
            yield f"{query.name}: backtracking, with propagation"
        elif query.traits.model == "graph":
            method, *remarks = _graph_search(book, query, derived)
            yield f"{query.name}: {method}"
            yield from (f"  {each}" for each in remarks)


def _graph_search(book: Rulebook, query: Query, derived: DerivedSearches) -> list[str]:
    if query.kind in _BY_KIND:
        return [_BY_KIND[query.kind]]
    has_estimate = query.traits.is_guided and book.estimate_for(query)
    if derived.used.get(query):
        return [f"{_DEEPENING}, with the planner's tables{' and your `estimate`' if has_estimate else ''}"]
    if query in derived.used:
        return ["breadth-first search from both ends, with the moves that the planner turned round"]
    if far_end(book, query):
        method = "counting" if query.kind == "walks" else "breadth-first search"
        return [f"{method} from both ends, with `backward`{', pruned by your `estimate`' if has_estimate else ''}"]
    if query.kind == "walks":
        return ["counting from the start", f"not from both ends: {_why_not_backward(book, query)}"]
    plain = "breadth-first search" if has_unit_costs(book) else "Dijkstra's search"
    if query.kind == "all_shortest":
        return [f"{'A* with your `estimate`' if has_estimate else plain}, and then a count of the best routes"]
    if query.kind != "shortest":
        return [f"{plain} of every state"]
    notes = [f"{_DEEPENING}, with your `estimate`" if has_estimate else f"{plain} from the start"]
    notes.append(f"not from both ends: {_why_not_backward(book, query)}")
    return [*notes, f"no help from the planner: {derived.obstacles.get(query, 'it cannot read these states in C++')}"]


def _why_not_backward(book: Rulebook, query: Query) -> str:
    if query.kind == "shortest" and not has_unit_costs(book):
        return "some move does not cost 1"
    goal = query.options.get("goal", book.goal)
    fixed = pinned_by(book, goal) if goal else {}
    if free := next((name for name in book.state if name not in fixed), None):
        return f"the goal does not say what `{free}` is"
    return "there are no `backward` moves; write `backward: moves` if the moves undo each other"
