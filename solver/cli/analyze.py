"""`puzzle analyze`."""

import json
from functools import partial
from typing import Any

import click

from solver.base.errors import PuzzleError
from solver.cli import authoring, common


@click.command("analyze")
@authoring.file_argument
@click.argument("query", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@partial(authoring.max_states_option, 1_000_000)
@authoring.data_options
@common.limit_options
def command(
    file: str,
    query: str | None,
    as_json: bool,
    max_states: int,
    settings: tuple[str, ...],
    judge_input: str | None,
    case: int | None,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Tell how large and how hard a puzzle is, whether its solution is unique, or why it has none."""
    from solver.values.records import plain
    from solver.views.reports import constraints_report, graph_report

    found: dict[str, Any] = {}
    with common.watching(time_limit, memory_limit):
        puzzle = authoring.open_case(file, settings, judge_input, case)
        book, lines = puzzle.rulebook, [puzzle.title] * bool(puzzle.title)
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
                return common.complain(f"{error}\n  {authoring.TOO_MANY}", common.STOPPED)
            lines += graph_report(found)
        if book.variables and not query:
            from solver.queries.conflicts import analyze_constraints

            found |= analyze_constraints(puzzle.scope)
            lines += constraints_report(found)
        print(json.dumps({"format": 1, **plain(found)}, ensure_ascii=False) if as_json else "\n".join(lines))
    return common.ANSWERED
