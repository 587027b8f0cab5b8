"""`puzzle analyze` on many puzzles: a row for each, as text, CSV or JSON."""

import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solver.base.errors import LimitReached, PuzzleError, PuzzleWarning, TooManyStates
from solver.base.limits import ResourceLimits
from solver.cli import authoring, common, csv_rows
from solver.cli.batch import Report
from solver.tools.generate import grading

if TYPE_CHECKING:
    from solver.queries.instance import Instance
    from solver.queries.puzzle_files import FilePuzzle

Row = dict[str, Any]
_EMPTY: Row = {"file": None, "title": None, **dict.fromkeys(grading.COLUMNS), "status": 0, "error": None}


@dataclass(frozen=True)
class Grader:
    """Fills in a puzzle's row of the table."""

    query: str | None
    max_states: int
    settings: tuple[str, ...]
    time_limit: float | None
    memory_limit: float | None

    def __call__(self, puzzle: "Instance", _: "FilePuzzle | None", report: Report) -> None:
        puzzle.check()
        if not (puzzle.rulebook.state or self.query):
            return report.fields.update(grading.constraints_row(puzzle))
        try:
            question = authoring.graph_question(puzzle, self.query)
            return report.fields.update(grading.graph_row(question, self.max_states))
        except TooManyStates as error:
            raise LimitReached(f"{error}; raise `--max-states`") from None

    def report_on(self, path: Path, is_named: bool) -> Report | None:
        """One file's row, or None if it was found in a folder and is not a level."""
        report = Report(is_buffered=True, fields={"file": path.as_posix()})
        with warnings.catch_warnings():
            warnings.simplefilter("default", PuzzleWarning)
            warnings.showwarning = lambda message, *_, **__: report.complain(message)
            try:
                with ResourceLimits(self.time_limit, self.memory_limit):
                    puzzle = common.open_puzzle(str(path))
                    if not (is_named or grading.is_a_level(puzzle)):
                        return None
                    report.fields["title"] = puzzle.title
                    self(puzzle.with_settings(self.settings), None, report)
            except PuzzleError as error:
                if not error.place or error.place.file != str(path):
                    error.context.append(f"in {path}")
                report.fail(error, common.BAD_INPUT)
            except LimitReached as error:
                report.fail(f"{path}: {error}", common.STOPPED)
        return report

    def reports_on(self, paths: Sequence[str], jobs: int | None) -> Iterator[Report]:
        named = set(map(Path, paths))
        files = [(path, path in named) for path in dict.fromkeys(common.puzzle_files(paths))]
        jobs = min(jobs or 1, len(files))
        reports = self._from_workers(files, jobs) if jobs > 1 else (self.report_on(*each) for each in files)
        with common.progress_bar(len(files), "puzzles") as advance:
            for done, report in enumerate(reports, 1):
                if report:
                    yield report
                advance(done)

    def _from_workers(self, files: Sequence[tuple[Path, bool]], jobs: int) -> Iterator[Report | None]:
        from solver.base.workers import ProcessPool, WorkerDied

        with ProcessPool(jobs) as pool:
            for path, future in [(each[0], pool.submit(self.report_on, *each)) for each in files]:
                try:
                    yield future.result()
                except WorkerDied as death:
                    report = Report(is_buffered=True, fields={"file": path.as_posix()})
                    report.fail(f"{path}: its worker died ({death})", common.STOPPED)
                    yield report


def rows_of(reports: Iterable[Report]) -> Iterator[Row]:
    for report in reports:
        report.flush()
        yield _EMPTY | report.fields | {"status": report.status}


def print_table(rows: list[Row], order: str | None, form: str) -> None:
    if order:
        rows = sorted(rows, key=lambda row: (row[order] is None, row[order] or 0))
    methods = {key: method for key, method in grading.METHODS.items() if any(row[key] is not None for row in rows)}
    if form == "json":
        print(json.dumps({"format": 1, "methods": list(methods.values()), "puzzles": rows}, ensure_ascii=False))
    elif form == "csv":
        for values in (_EMPTY, *(row.values() for row in rows)):
            csv_rows.print_row(values)
    else:
        print("\n".join(_lines(rows)))
        for key, method in methods.items():
            print(f"difficulty, where there are {key}: {method}" if len(methods) > 1 else f"difficulty: {method}")


def _lines(rows: Sequence[Row]) -> Iterator[str]:
    from rich.cells import cell_len

    columns = [each for each in grading.COLUMNS if any(row[each] is not None for row in rows)]
    table = [["puzzle", *(each.replace("_", " ") for each in columns), ""]]
    for row in rows:
        name = "".join(c if c.isprintable() else " " for c in row["file"])
        table.append([name, *(_cell(column, row[column]) for column in columns), _remark(row)])
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for name, *cells, remark in table:
        figures = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=False))
        yield "  ".join([name + " " * (widths[0] - cell_len(name)), *figures, remark]).rstrip()


def _cell(column: str, value: Any) -> str:
    return "-" if value is None else "2+" if (column, value) == ("solutions", 2) else f"{value:,}"


def _remark(row: Row) -> str:
    if row["status"]:
        return "stopped" if row["status"] == common.STOPPED else "refused"
    return "no solution" if 0 in (row["best_routes"], row["solutions"]) else ""
