"""The words in a picture, for someone who plays the puzzle and has not read its file."""

from collections.abc import Mapping, Sequence
from itertools import islice

from solver.base.errors import counted
from solver.values.base import Value, brief, is_pair, ordered
from solver.values.records import Answer
from solver.views.text.answers import headline

_MOST_ITEMS = 60


def named(name: str) -> str:
    return name.replace("_", " ")


def in_words(value: Value, width: int = 100) -> str:
    """A value as a player would read it: `yes` for true, and a list with no brackets."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    if isinstance(value, frozenset | tuple) and not is_pair(value) and len(value) <= _MOST_ITEMS:
        items = ordered(value) if isinstance(value, frozenset) else value
        if all(isinstance(item, int | str) or is_pair(item) for item in items):
            return ", ".join(map(in_words, items)) or "none"
    return brief(value, width)


def spelled_out(value: Value) -> str:
    """Like `in_words`, for lists, sets and dicts of any depth. Only the first items of a long one are given."""

    def part(item: Value) -> str:
        has_several = isinstance(item, dict | frozenset | tuple) and len(item) > 1 and not is_pair(item)
        return f"({spelled_out(item)})" if has_several else spelled_out(item)

    if isinstance(value, dict):
        items = [f"{part(key)}: {part(item)}" for key, item in islice(value.items(), _MOST_ITEMS)]
    elif isinstance(value, frozenset | tuple) and not is_pair(value):
        items = list(map(part, (ordered(value) if isinstance(value, frozenset) else value)[:_MOST_ITEMS]))
    else:
        return in_words(value, 300)
    return ", ".join([*items, "…"] if len(value) > _MOST_ITEMS else items) or "none"


def unbroken(labels: Sequence[str]) -> str:
    """The moves as one text, with spaces that keep each on one line."""
    separator = ", " if any(" " in label or "\xa0" in label for label in labels) else " "
    return separator.join(label.replace(" ", "\xa0") for label in labels)


def noted(values: Mapping[str, Value]) -> str:
    return "; ".join(f"{named(name)}: {in_words(value)}" for name, value in values.items())


def summary(answer: Answer) -> str:
    """An answer in a few words, for the heading of its picture."""
    kind, fields = answer._question.query.kind, answer._fields
    if kind == "solutions" and not answer.count:
        return "no solution" if answer.complete else "none was asked for"
    if kind == "solutions":
        if answer.unique:
            return "exactly one solution"
        solutions = counted(answer.count, "solution")
        return solutions if answer.complete else f"at least {solutions}"
    if kind == "candidates" and answer.found:
        return "what is forced"
    if kind == "solution" and answer.found:
        return "a solution" if answer.objective is None else f"the best solution, at {brief(answer.objective)}"
    if kind == "all_shortest" and answer.found and answer.count < 10**18:
        return f"cost {brief(answer.cost)}, by " + (
            "just one route" if answer.unique else counted(answer.count, "route")
        )
    if kind == "reachable" and answer.count and "values" not in fields:
        return f"{counted(answer.count, 'position')}, the furthest at cost {brief(answer.depth)}"
    if kind == "plays":
        return f"{counted(answer.count, 'play')}, the best scoring {answer.best}" if answer.count else "no play"
    if kind == "walks" and answer.count < 10**18:
        return counted(answer.count, "walk")
    if kind in ("replay", "simulate") and fields.get("final") is not None:
        moves = counted(answer.steps if kind == "simulate" else len(answer.moves), "move")
        ending = ", and then one that is not allowed" if fields.get("legal") is False else ""
        return f"{'solved' if answer.solved else 'not solved'} after {moves}{ending}"
    return headline(answer)
