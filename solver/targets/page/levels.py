"""What every level has, whatever its kind. `player/pack.d.ts` describes the data."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from yaml import MappingNode

from solver.base.errors import LimitReached, PuzzleError
from solver.language.documents import Document
from solver.language.expressions.reader import Expression
from solver.language.scope import Scope
from solver.queries.instance import Instance
from solver.targets.page.compiling import Compiled
from solver.views.svg import svg
from solver.views.svg.captions import named, spelled_out
from solver.views.svg.figures import Figure, Picture
from solver.views.svg.svg import Drawing

Data = dict[str, Any]
Limits = Callable[[], AbstractContextManager[object]]  # opens the time and memory limits of one search


class Unplayable(Exception):
    """A puzzle can only be shown, and not played. The message says why."""


@dataclass
class PageLevel:
    """`remarks` are for the author."""

    data: Data
    remarks: list[str] = field(default_factory=list)
    rules: Compiled | None = None


def markup(drawing: Drawing) -> str:
    return "".join(svg.inline(drawing))


def figure(words: str, drawing: Drawing | None = None) -> Data:
    """One picture of a level's answer, with its caption."""
    return {"words": words, "picture": markup(drawing or Drawing())}


def texts_of(puzzle: Instance) -> Data:
    """A level's title and `about`, and the `about` of the nearest rulebook that has one, if that still holds."""
    book = puzzle.rulebook
    *bases, top = book.documents
    title = puzzle.title or (bases[0].text("title") if bases else "") or Path(top.source.name).stem
    nearest = next((at for at in reversed(range(len(bases))) if bases[at].text("about")), None)
    is_true = nearest is not None and not any(
        _overrules(each, bases[nearest]) for each in book.documents[nearest + 1 :]
    )
    rules = bases[nearest].text("about") if nearest is not None and is_true else ""
    return {"title": title, "about": book.about, "rules": "" if rules == book.about else rules}


def _overrules(later: Document, base: Document) -> bool:
    """Whether a file replaces the goal, a move or the data of one that it builds on, and so is another puzzle."""

    def names(document: Document, section: str) -> set[str]:
        node = document.sections[section].value if section in document.sections else None
        return {key.value for key, _ in node.value} if isinstance(node, MappingNode) else set()

    has_other_goal = "goal" in later.sections and "goal" in base.sections
    return has_other_goal or any(names(later, each) & names(base, each) for each in ("given", "moves"))


def short_data(
    scope: Scope, rules: Iterable[Expression], drawn: Iterable[str], longest: int = 120
) -> list[tuple[str, str]]:
    """The numbers and words that the rules read, other than those that the names `drawn` are made from."""
    book = scope.rulebook
    used = book.reach(frozenset[str]().union(*(each.names for each in rules)))
    used -= book.reach(frozenset(name.partition("[")[0] for name in drawn))
    names = [name for name in book.needs | book.given if name in used and name in scope.data]
    found = [(named(name), spelled_out(scope[name])) for name in names]
    return [(name, words) for name, words in found if len(words) <= longest and "\n" not in words]


def shown_level(puzzle: Instance, why: str, limits: Limits) -> PageLevel:
    """The puzzle as `show` draws it, with its answers apart."""
    question, answers = Picture(puzzle.scope), Picture(puzzle.scope)
    remarks = [f"shown with its answer hidden, and not played: {why}"]
    question.add_data()
    for name in puzzle.queries:
        try:
            with limits():
                answer = puzzle.ask(name)
        except LimitReached as error:
            answers.figures.append(Figure(f"{name}: {error}"))
            remarks.append(f"{name}: {error}")
        else:
            answers.add_answer(name, answer)
    if not (question.figures or answers.figures):
        raise PuzzleError("there is nothing to play or to show: no board, die, net or query", puzzle.rulebook.place)
    data = {
        "kind": "shown",
        "written": [],
        "picture": markup(svg.column(each.drawing for each in question.figures)),
        "legend": markup(question.legend()),
        "answer": [figure(each.heading, each.drawing) for each in answers.figures],
    }
    if (book := puzzle.rulebook).about and not (book.state or book.variables):
        data["rules"] = ""  # its rulebook has no rules to play by, and tells an author what it computes
    return PageLevel(data, remarks)
