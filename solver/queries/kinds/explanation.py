"""The `explanation` query: the solve as a person would make it, and how hard that is."""

from solver.queries.explanation import Explanation
from solver.queries.question import Fields, Question, reporting_bugs
from solver.values.records import Lazy


class ExplainedSteps(Lazy):
    """The field `steps`. Pictures are drawn from its `source`."""

    def __init__(self, source: Explanation) -> None:
        super().__init__(reporting_bugs()(lambda: source.records), bulky=False)
        self.source = source


def fields(question: Question) -> Fields:
    return fields_of(Explanation(question.scope, question.query, question.engine))


def fields_of(found: Explanation) -> Fields:
    path = found.path
    return {
        "solved": path.is_solved,
        "difficulty": path.difficulty,
        "guesses": path.guesses,
        "steps": ExplainedSteps(found),
    }
