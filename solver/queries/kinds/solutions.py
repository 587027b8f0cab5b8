"""The `solutions` query: counting and listing the solutions of the constraints."""

import sys
from collections.abc import Callable

from solver.queries.question import Fields, Question, reporting_bugs
from solver.queries.solution_counts import SolutionCounter
from solver.values.records import Lazy, Record


class Solutions(Lazy):
    """The field `all`. `first(n)` is `all[:n]`, without the cost of the rest."""

    def __init__(self, first: Callable[[int], tuple[Record, ...]], are_at_hand: bool) -> None:
        super().__init__(lambda: first(sys.maxsize))
        self.first = first
        self.are_at_hand = are_at_hand  # the search that counted them kept the first ones


def fields(question: Question) -> Fields:
    counter = SolutionCounter(question)
    count = counter.count()
    is_complete = counter.limit is None or count < counter.limit
    is_unique_known = count > 1 or (count == 1 and is_complete)
    found: Fields = {
        "count": count,
        "unique": count == 1 if is_unique_known else None,
        "complete": is_complete,
        "all": Solutions(reporting_bugs()(lambda most: counter.first(min(most, count))), counter.has_sample),
    }
    if "distinct" in question.query.options:
        found["values"] = Lazy(counter.distinctions)
    return found
