"""`puzzle import`."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from solver.base import files
from solver.base.errors import PuzzleError, counted
from solver.cli import batch, common
from solver.cli.solve import Solving, chosen_queries
from solver.formats.puzzlink.addresses import is_link

if TYPE_CHECKING:
    from solver.queries.instance import Instance
    from solver.queries.puzzle_files import FilePuzzle


@dataclass(frozen=True)
class _Recording(Solving):
    """Makes the text of a puzzle's file. An answer that a limit stopped is left out of it."""

    folder: Path = Path()

    def __call__(self, puzzle: "Instance", member: "FilePuzzle | None", report: batch.Report) -> None:
        from solver.tools.suite.arbitrary import is_arbitrary
        from solver.tools.suite.importing import puzzle_file

        assert member
        puzzle.check()
        super().__call__(puzzle, member, report)
        scope = puzzle.scope_on(self.engine)
        settled = {name: each for name, each in report.fields["answers"].items() if not is_arbitrary(scope, name)}
        report.fields["text"] = puzzle_file(puzzle, member, settled, self.folder)

    def add_answer(self, name: str, answer: Any, report: batch.Report) -> None:
        from solver.tools.suite.recording import new_expectation

        report.fields["answers"][name] = new_expectation([answer], None)


def _write_new(path: Path, text: str) -> None:
    files.make_folder(path.parent)
    try:
        files.write(path, text, must_be_new=True)
    except FileExistsError as error:
        raise files.cannot_write(path, error) from None


@click.command("import")
@click.argument("rulebook", type=click.Path(), shell_complete=common.complete_rulebook)
@click.argument("puzzles", required=False, type=click.Path(allow_dash=True))
@click.argument("queries", nargs=-1, metavar="[QUERY]...")
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@batch.pick_option
@batch.jobs_option
@common.set_option
@common.engine_option
@common.limit_options
def command(
    rulebook: str,
    puzzles: str | None,
    queries: tuple[str, ...],
    output: Path,
    pick: str | None,
    jobs: int | None,
    settings: tuple[str, ...],
    engine: str,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Write a file of puzzles as puzzle files with their answers, for `puzzle test`. The limits hold for each."""
    with common.limits_with_progress(time_limit, memory_limit):
        rules = common.open_puzzle(rulebook, settings)
    if rules.listed_in or is_link(rulebook):  # addresses need no rulebook
        puzzles, queries = rulebook, (*filter(None, [puzzles]), *queries)
    if puzzles is None:
        raise click.UsageError("Missing argument 'PUZZLES'.")
    record = _Recording(chosen_queries(rules, queries), engine, folder=output)
    members = batch.members_of(rules, puzzles, None, settings, memory_limit)
    stem, digits = (
        ("" if puzzles == "-" or is_link(puzzles) else Path(puzzles).stem.lstrip(".")) or "puzzle",
        len(str(len(members))),
    )
    if pick is not None:
        from solver.queries.puzzle_files import pick as picked

        members = [picked(members, pick)]
    paths = {each.number: output / f"{stem}-{each.number:0{digits}}.yaml" for each in members}
    if taken := next(filter(os.path.lexists, paths.values()), None):
        raise PuzzleError(f"{taken} is already there, so nothing was written", mend="name another folder after `-o`")
    task, statuses, written = batch.BatchTask(rulebook, settings, record, time_limit, memory_limit), [], 0
    for member, report in batch.each_report(task, rules, members, jobs):
        report.flush()
        statuses.append(report.status)
        if "text" in report.fields:
            _write_new(paths[member.number], report.fields["text"])
            written += 1
    print(f"{batch.tally(statuses)}; {counted(written, 'file')} written in {output}")
    return common.worst(statuses)
