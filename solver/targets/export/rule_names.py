"""What an export calls each rule, in the message that it gives when it stops."""

from pathlib import PurePath

from solver.base.errors import Place
from solver.core import tree
from solver.core.typed import Definition
from solver.language.rulebook import Rulebook


def rule_named(book: Rulebook, rule: Definition | tree.Rule) -> str | None:
    """The rule's name and place, or None if it is only a part of another rule."""
    assert book.judge
    name = rule.name
    if isinstance(rule, tree.Rule):
        move = book.moves.get(name) or book.backward.get(name)
        return _located(f"the move `{name}`", move.place) if move else None
    if name in book.places:
        return _located(f"`{name}`", book.places[name])
    if name in book.constraints:
        return _located(f"the constraint `{name}`", book.constraints[name].place)
    key, expression = {
        "goal": ("goal", book.goal),
        "estimate": ("estimate", book.estimate),
        "output": ("print", book.judge.output),
    }.get(name, (name, None))
    return _located(f"`{key}`", expression.place) if expression else None


def _located(name: str, place: Place) -> str:
    return f"{name} ({PurePath(place.file).name}:{place.line})"
