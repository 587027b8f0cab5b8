"""`puzzle analyze`."""

import json
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from solver.base.errors import PuzzleError
from solver.cli import authoring, collection, common

if TYPE_CHECKING:
    from solver.collection import Member
    from solver.instance import Instance


def _analyze(
    query: str | None, max_states: int, as_json: bool, puzzle: "Instance", _: "Member | None", report: collection.Report
) -> None:
    from solver.values.records import plain
    from solver.views.reports import constraints_report, graph_report

    puzzle.check()
    book, found, lines = puzzle.rulebook, dict[str, Any](), list[str]()
    if not (book.state or book.variables):
        why = "there is nothing to analyze: the file has no `state` and no `variables`"
        raise PuzzleError(why, book.place, "`puzzle solve` answers its queries")
    if book.state or query:
        from solver.graphs.graph import TooManyStates
        from solver.queries.analysis import analyze_graph
        from solver.queries.graph import space_of

        try:
            found |= analyze_graph(space_of(authoring.graph_question(puzzle, query)), max_states)
        except TooManyStates as error:
            return report.give_up(f"{error}\n  {authoring.TOO_MANY}", common.STOPPED)
        lines += graph_report(found)
    if book.variables and not query:
        from solver.queries.conflicts import analyze_constraints

        found |= analyze_constraints(puzzle.scope)
        lines += constraints_report(found)
    return report.fields.update(plain(found)) if as_json else report.say("\n".join(lines))


@click.command("analyze")
@authoring.file_argument
@authoring.words_argument
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@partial(authoring.max_states_option, 1_000_000)
@authoring.data_options
@collection.jobs_option
@common.limit_options
def command(
    file: str,
    words: tuple[str, ...],
    as_json: bool,
    max_states: int,
    settings: tuple[str, ...],
    judge_input: str | None,
    case: int | None,
    pick: str | None,
    jobs: int | None,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Tell how large and how hard a puzzle is, whether its solution is unique, or why it has none."""
    with common.watching(time_limit, memory_limit):
        puzzle, puzzles, queries = authoring.open_rules(file, words, settings, judge_input, case, pick)
        analyze = partial(_analyze, authoring.one_query(queries), max_states, as_json)
        if puzzles is None:
            analyze(puzzle, None, report := collection.Report(is_held=True))
            if not report.status and (as_json or puzzle.title):
                print(json.dumps({"format": 1, **report.fields}, ensure_ascii=False) if as_json else puzzle.title)
            report.tell()
            return report.status
    members = collection.members_of(puzzle, puzzles, pick, settings, memory_limit)
    task = collection.Task(file, settings, analyze, time_limit, memory_limit)
    return collection.print_reports(collection.each_report(task, puzzle, members, jobs), as_json)
