"""`puzzle analyze`."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from solver.base.errors import LimitReached, PuzzleError, TooManyStates
from solver.cli import authoring, batch, common

if TYPE_CHECKING:
    from solver.cli.pack_table import Grader
    from solver.queries.instance import Instance
    from solver.queries.puzzle_files import FilePuzzle

_ORDERS = ("cost", "states", "best_routes", "dead_ends", "solutions", "difficulty")


def _analyze(
    query: str | None, max_states: int, as_json: bool, puzzle: "Instance", _: "FilePuzzle | None", report: batch.Report
) -> None:
    from solver.queries.analysis import findings
    from solver.values.records import plain
    from solver.views.text.analysis_report import whole_report

    found = dict[str, Any]()
    try:
        for each in findings(puzzle, query, max_states):
            found |= each
    except TooManyStates as error:
        report.fail(f"{error}\n  {authoring.TOO_MANY}", common.STOPPED)
        return
    except LimitReached:
        if found and not as_json:
            report.say("\n".join(whole_report(found)))
        raise
    if as_json:
        report.fields.update(plain(found))
    else:
        report.say("\n".join(whole_report(found)))


def _pack_in(file: str, words: Sequence[str], has_data: bool) -> list[str]:
    """The folders and files of a pack, if that is what is named. With data, a built-in's name beats a folder's."""
    from solver.language.documents import built_in_names

    is_built_in = file in built_in_names() or f"judge/{file}" in built_in_names()
    is_folder = os.path.isdir(file) and not (is_built_in and has_data)
    folders = (word for word in words if os.path.isdir(word) and (is_folder or not word.isidentifier()))
    others = {*folders, *(word for word in words if word.lower().endswith((".yaml", ".yml")))}
    return [file, *filter(others.__contains__, words)] if is_folder or (others and os.path.isfile(file)) else []


def _tabulate(reports: Iterator[batch.Report], order: str | None, form: str) -> int:
    from solver.cli import pack_table

    rows = list[pack_table.Row]()
    try:
        rows.extend(pack_table.rows_of(reports))
    finally:  # after Ctrl-C too
        if rows:
            pack_table.print_table(rows, order, form)
            sys.stdout.flush()
    if not rows:
        raise PuzzleError("there are no puzzles to analyze there", mend="rulebooks, generators and judges are skipped")
    return common.worst(row["status"] for row in rows)


def _named(file: str, reports: "Iterator[tuple[FilePuzzle, batch.Report]]") -> Iterator[batch.Report]:
    for member, report in reports:
        report.fields |= {"file": f"{file}:{member.place.line}", "title": member.title or member.heading}
        yield report


@click.command("analyze")
@authoring.file_argument
@authoring.words_argument
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table of the puzzles as CSV.")
@click.option("--sort", "order", type=click.Choice(_ORDERS), help="Print a table of the puzzles, in this order.")
@partial(authoring.max_states_option, 1_000_000)
@authoring.data_options
@batch.jobs_option
@common.limit_options
def command(
    file: str,
    words: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    order: str | None,
    max_states: int,
    settings: tuple[str, ...],
    judge_input: str | None,
    case: int | None,
    pick: str | None,
    jobs: int | None,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Tell how large and how hard a puzzle is, whether its solution is unique, or why it has none.

    For a folder, several puzzle files or a file of puzzles, print one table.
    """
    if as_json and as_csv:
        raise PuzzleError("`--json` and `--csv` do not go together")
    form, is_table = "json" if as_json else "csv" if as_csv else "text", as_csv or order
    pack = _pack_in(file, words, bool(settings or judge_input or any(map(os.path.isfile, words)) or "-" in words))

    def grader(query: str | None) -> "Grader":
        from solver.cli.pack_table import Grader

        return Grader(query, max_states, settings, time_limit, memory_limit)

    if pack:
        if judge_input or case or pick is not None:
            raise PuzzleError("`--input`, `--case` and `--pick` do not go with a folder, or with several files")
        query = authoring.one_query([word for word in words if word not in pack])
        return _tabulate(grader(query).reports_on(pack, jobs), order, form)
    with common.limits_with_progress(time_limit, memory_limit):
        puzzle, puzzles, queries = authoring.open_rules(file, words, settings, judge_input, case, pick)
        query = authoring.one_query(queries)
        analyze: batch.Work = grader(query) if is_table else partial(_analyze, query, max_states, as_json)
        if puzzles is None:
            report = batch.Report(is_buffered=True)
            try:
                analyze(puzzle, None, report)
            except LimitReached:
                report.flush()
                raise
            if is_table:
                report.fields |= {"file": file, "title": puzzle.title}
                return _tabulate(iter([report]), order, form)
            if not report.status and (as_json or puzzle.title):
                print(json.dumps({"format": 1, **report.fields}, ensure_ascii=False) if as_json else puzzle.title)
            report.flush()
            return report.status
    members = batch.members_of(puzzle, puzzles, pick, settings, memory_limit)
    if form == "text" and len(members) > 1:
        is_table, analyze = True, grader(query)
    task = batch.BatchTask(file, settings, analyze, time_limit, memory_limit)
    reports = batch.each_report(task, puzzle, members, jobs)
    return _tabulate(_named(puzzles, reports), order, form) if is_table else batch.print_reports(reports, as_json)
