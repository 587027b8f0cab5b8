"""The `candidates` query: for each variable, the values that it takes in some solution."""

from solver.engines.constraints.model.problem import ConstraintModel
from solver.queries.candidates import Candidates
from solver.queries.constraint_engines import begin
from solver.queries.question import Fields, Question
from solver.values.records import Lazy


class CandidateValues(Lazy):
    """The field `values`. Pictures are drawn from its `source`."""

    def __init__(self, source: Candidates) -> None:
        super().__init__(source.record, bulky=False)
        self.source = source


def candidates_of(question: Question) -> Candidates:
    run = begin(question.query.name)
    model = ConstraintModel(question.scope, local=question.local)
    model.drop_guarded_values()
    return Candidates(model, question.engine, run)


def fields(question: Question) -> Fields:
    found = candidates_of(question)
    return {"found": bool(found.solutions), "values": CandidateValues(found) if found.solutions else None}
