"""What `analyze` says of a puzzle: its size, how hard it is, and why it has no solution."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log2
from typing import Any

from solver.base.errors import PuzzleError
from solver.base.limits import ticking
from solver.core import tree
from solver.engines.graphs.condition_parts import Part, parts_of
from solver.engines.graphs.states import State
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.queries import ask
from solver.queries.default_question import graph_question
from solver.queries.instance import Instance
from solver.queries.question import Question, space_of
from solver.queries.state_graphs import survey_graph

_BITS_A_WORD = 60


def analyze(puzzle: Instance, query: str | None, most_states: int, engine: str = "auto") -> dict[str, Any]:
    """The fields of `puzzle analyze --json`, for the state graph and for the constraints, as the file has them."""
    return {name: value for found in findings(puzzle, query, most_states, engine) for name, value in found.items()}


def findings(puzzle: Instance, query: str | None, most_states: int, engine: str = "auto") -> Iterator[dict[str, Any]]:
    """Those fields as they become known, so that a limit loses only the rest. Later values replace earlier ones."""
    puzzle.check()
    book, scope, graph = puzzle.rulebook, puzzle.scope_on(engine), dict[str, Any]()
    if not (book.state or book.variables):
        why = "there is nothing to analyze: the file has no `state` and no `variables`"
        raise PuzzleError(why, book.place, "`puzzle solve` answers its queries")
    if book.state or query:
        graph = analyze_graph(graph_question(scope, puzzle.query(query) if query else None, engine), most_states)
        yield graph
    if book.variables and not query:
        from solver.queries.conflicts import constraint_findings

        yield from (found | graph for found in constraint_findings(scope))  # a state graph's difficulty comes first


def graph_figures(question: Question, most_states: int | None = None) -> dict[str, Any]:
    """The fields for a state graph, with no reason given for a lack of solutions."""
    found, space = survey_graph(question, most_states), space_of(question)
    figures = {
        "states": found.states,
        "transitions": found.transitions,
        "branching": {"mean": round(found.transitions / max(found.states, 1), 2), "most": found.most_moves},
        "depth": found.depth,
        "unused_moves": [move.name for move in space.moves if move.name not in found.used_moves],
        **dict.fromkeys(("goals", "cost", "best_routes", "dead_ends", "hardest_start", "difficulty")),
        "unmet_goals": [],
        "conflicting_goals": [],
    }
    if space.goal is not None:
        figures |= {name: getattr(found, name) for name in ("goals", "cost", "best_routes", "dead_ends")}
    if found.goals:
        figures["hardest_start"] = {"cost": found.hardest_cost, "state": found.hardest_state}
    if found.best_routes:
        figures["difficulty"] = abs(round(log2(found.start_count) + found.surprise, 1))
    return figures


def analyze_graph(question: Question, most_states: int | None = None) -> dict[str, Any]:
    """The fields for a state graph. The one state among them is a record."""
    figures = graph_figures(question, most_states)
    return figures | _why_not(question) if figures["goals"] == 0 else figures


def _why_not(question: Question) -> dict[str, list[str]]:
    """The parts of the goal that no state meets; failing that, a minimal set that no state meets together."""
    goal = space_of(question).goal
    assert goal
    parts = list(parts_of(question.scope, goal, question.local))
    met = _parts_met(question, parts) if len(parts) > 1 else set()
    bits = {1 << place: part for place, part in enumerate(parts)}
    if unmet := [str(part) for bit, part in ticking(bits.items()) if not any(each & bit for each in met)]:
        return {"unmet_goals": unmet}
    needed = sum(bits)
    for bit in ticking(bits):
        others = needed & ~bit
        if not any(each & others == others for each in met):
            needed = others
    return {"conflicting_goals": [str(part) for bit, part in bits.items() if bit & needed]}


def _parts_met(question: Question, parts: Sequence[Part]) -> set[int]:
    """Each set of parts that some state meets, with a bit for each part."""
    asked, space = question.query, space_of(question)
    every_state = Query(asked.name, asked.place, "reachable", start=asked.start)
    words, local = _as_words(parts)
    by_parts = replace(every_state, options={"distinct": Expression(words, asked.place)})

    def meets(part: Part, state: State) -> bool:
        try:
            return space.scope.holds(part.condition, part.local, space.frame(state))
        except PuzzleError:
            return False

    try:
        found = ask(replace(question, query=by_parts, local={**question.local, **local})).values
        return {sum(word << (place * _BITS_A_WORD) for place, word in enumerate(each)) for each in ticking(found)}
    except PuzzleError:  # a part relies on an earlier one, which does not always hold; only Python can go on from that
        states = (tuple(each._fields.values()) for each in ask(replace(question, query=every_state)).states)
        return {sum(1 << place for place, part in enumerate(ticking(parts)) if meets(part, state)) for state in states}


def _as_words(parts: Sequence[Part]) -> tuple[tree.Node, dict[str, Any]]:
    """An expression for those bits, as a list of integers that compiled code can hold; and the locals that it reads."""
    terms, local = [], {}
    for place, part in enumerate(parts):
        term: tree.Node = tree.If(part.condition.core, tree.Constant(1 << place % _BITS_A_WORD), tree.Constant(0))
        for name in part.condition.locals:
            own = f"{name}.{place}"
            local[own] = part.local[name]
            term = tree.Let(name, tree.Local(own), term)
        terms.append(term)
    groups = (terms[first : first + _BITS_A_WORD] for first in range(0, len(terms), _BITS_A_WORD))
    return tree.apply("[,]", *(tree.apply("sum", tree.apply("[,]", *group)) for group in groups)), local
