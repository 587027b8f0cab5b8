"""What a file of puzzles says of their answers: costs, counts and saved solutions."""

import warnings
from collections.abc import Iterator

from solver.language.rulebook import Rulebook
from solver.queries.instance import Instance
from solver.queries.puzzle_files import FilePuzzle
from solver.queries.saved_solutions import solution_fault
from solver.tools.suite.changes import mismatches
from solver.tools.suite.jobs import Mismatch
from solver.tools.suite.recording import has_no_solution
from solver.values.base import Value


def main_query(book: Rulebook) -> str | None:
    """The first query that looks for a solution of the puzzle as it stands."""
    for name, query in book.queries.items():
        is_other = query.clauses or query.changes or query.start or query.options.keys() & {"goal", "within"}
        if query.traits.seeks_solution and not is_other:
            return name
    return None


def unmet_claims(puzzle: Instance, member: FilePuzzle, name: str, answer: Value) -> Iterator[Mismatch]:
    """Where what the file records differs from `answer`, which is that of the main query, `name`."""
    fields = puzzle.query(name).traits.fields
    known = {field: value for field, value in member.known.items() if field in fields}
    if known:
        yield from mismatches(name, answer, known, lambda _: member.place, list)
    for place, why in member.false_claims:
        yield Mismatch(place, "solution", True, False, why)
    if member.filled_in and not member.false_claims and not _is_solution(puzzle, member, name, answer):
        yield Mismatch(member.place, "solution", True, False, "the recorded solution breaks the rules")
    for place, written in member.solutions:
        if fault := solution_fault(puzzle, written):
            yield Mismatch(place, "solution", True, False, fault)


def _is_solution(puzzle: Instance, member: FilePuzzle, name: str, answer: Value) -> bool:
    assert member.filled_in
    with warnings.catch_warnings(action="ignore"):  # they would be about the solution, and seem to be about the puzzle
        return not has_no_solution(answer) and not has_no_solution(
            puzzle.with_data({member.name: member.filled_in}).ask(name)
        )
