"""The `clues` query: those that conflict, and those that could go."""

from collections.abc import Callable

from solver.queries.blame import Blame
from solver.queries.clue_data import Clue
from solver.queries.question import Fields, Question, reporting_bugs
from solver.values.records import Lazy


class NamedClues(Lazy):
    """A field that lists some clues. Pictures are drawn from its `source`."""

    def __init__(self, source: Blame, clues: Callable[[], list[Clue]]) -> None:
        super().__init__(reporting_bugs()(lambda: tuple(each.label for each in clues())), bulky=False)
        self.source = source


def fields(question: Question) -> Fields:
    found = Blame(question.scope)
    return {
        "count": len(found.clues),
        "unique": found.count == 1 if found.count else None,
        "conflict": NamedClues(found, lambda: found.conflict),
        "smallest": Lazy(reporting_bugs()(lambda: found.is_smallest if found.conflict else None), bulky=False),
        "culprits": NamedClues(found, lambda: found.culprits),
        "spare": NamedClues(found, lambda: found.spare),
    }
