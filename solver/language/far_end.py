"""The far end of a search: the states that a goal names, and the `backward` moves that lead from them."""

from collections.abc import Iterator
from dataclasses import replace

from solver.base.errors import PuzzleError
from solver.core.tree import And, Apply, Constant, Global, Node, Spread, global_names
from solver.language.caches import per_rulebook
from solver.language.expressions.reader import Expression
from solver.language.parts import Query, StateVariable
from solver.language.rulebook import Rulebook

_KINDS = ("shortest", "walks")


def pinned_by(book: Rulebook, goal: Expression) -> dict[str, StateVariable]:
    """The state variables that the goal gives a value, or a few, each as if it were to start there."""
    found = {}
    for name, value, is_several in _equations(book, goal.core):
        if name in book.state and book.varying.keys().isdisjoint(global_names(value)):
            found[name] = StateVariable(goal.part(value), is_several)
    return found


def _equations(book: Rulebook, node: Node) -> Iterator[tuple[str, Node, bool]]:
    match node:
        case And(operands):
            for each in operands:
                yield from _equations(book, each)
        case Global(name) if name in book.lets:
            yield from _equations(book, book.lets[name].core)
        case Apply("in", [Global(name), Apply("[,]" | "{,}" | "range") as values]):
            yield name, values, True
        case Apply("==", [Apply("[,]", lefts), Apply("[,]", rights)]) if Spread not in map(type, (*lefts, *rights)):
            for pair in zip(lefts, rights, strict=False):
                yield from _equations(book, Apply("==", pair))
        case Apply("==", [Apply("[,]", lefts), Constant(tuple(rights))]) if Spread not in map(type, lefts):
            for left, right in zip(lefts, rights, strict=False):
                yield from _equations(book, Apply("==", (left, Constant(right))))
        case Apply("==", [one, other]):
            yield from ((a.name, b, False) for a, b in ((one, other), (other, one)) if isinstance(a, Global))


def has_unit_costs(book: Rulebook) -> bool:
    costs = (move.cost.core for move in book.moves.values() if move.cost)
    return all(isinstance(each, Constant) and each.value == 1 for each in costs)


@per_rulebook
def far_end(book: Rulebook, query: Query) -> Query | None:
    """A query that starts where this one ends, if `backward` is of use to it."""
    goal = query.options.get("goal", book.goal)
    if not (book.backward and goal and query.kind in _KINDS and (query.kind == "walks" or has_unit_costs(book))):
        return None
    ends = pinned_by(book, goal)
    return replace(query, start=ends) if len(ends) == len(book.state) else None


@per_rulebook
def turned_round(book: Rulebook) -> Rulebook:
    """The rulebook with its `backward` moves in place of the others."""
    return replace(book, moves=book.backward, backward={}, is_backward=True)


def unused_backward(book: Rulebook) -> Iterator[PuzzleError]:
    """The error for `backward` moves in the file itself that no query can use."""
    top = book.documents[-1]
    if not (book.backward and (entry := top.sections.get("backward"))):
        return
    place, queries = top.source.place(entry.key), [each for each in book.queries.values() if each.kind in _KINDS]
    goals = [goal for query in queries if (goal := query.options.get("goal", book.goal))]
    if not queries or book.game:
        yield PuzzleError("`backward` is for the `shortest` and `walks` queries of one player", place, "remove it")
    elif all(query.kind == "shortest" for query in queries) and not has_unit_costs(book):
        yield PuzzleError("`shortest` uses `backward` only where every move costs 1", place, "remove it")
    elif goals and not any(len(pinned_by(book, goal)) == len(book.state) for goal in goals):
        name = next(name for name in book.state if name not in pinned_by(book, goals[0]))
        why = f"`backward` starts from the goal, which does not say what `{name}` is"
        yield PuzzleError(why, goals[0].place, f"add `and {name} == ...`, or `and {name} in [...]`")
