"""Working through a file of puzzles: in order, perhaps in several processes, and past any that goes wrong."""

import json
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from solver.base.errors import LimitReached, PuzzleError, PuzzleWarning, counted
from solver.cli import common
from solver.formats.puzzlink.addresses import is_link

if TYPE_CHECKING:
    from solver.queries.instance import Instance
    from solver.queries.puzzle_files import FilePuzzle

_LARGEST_BATCH = 25
_TALLIES = {
    common.ANSWERED: "answered",
    common.FAILED: "failed",
    common.STOPPED: "stopped",
    common.BAD_INPUT: "refused",
}
pick_option = click.option("--pick", metavar="N|TITLE", help="Take only this puzzle of a file of puzzles.")
jobs_option = click.option("--jobs", type=click.IntRange(1), metavar="N", help="Worker processes. Default: 1.")


@dataclass
class Report:
    """The output and status for one puzzle. Its lines are printed at once, or if it `is_buffered`, by `flush`."""

    is_buffered: bool = False
    status: int = common.ANSWERED
    fields: dict[str, Any] = field(default_factory=dict)  # for JSON
    lines: list[tuple[bool, str]] = field(default_factory=list)  # each with whether it goes to standard error

    def say(self, text: str) -> None:
        self.lines.append((False, text))
        if not self.is_buffered:
            self.flush()

    def complain(self, message: object, status: int = common.ANSWERED) -> None:
        self.lines.append((True, str(message)))
        self.status = common.worst([self.status, status])
        if not self.is_buffered:
            self.flush()

    def fail(self, error: object, status: int) -> None:
        self.fields["error"] = str(error)
        self.complain(error, status)

    def flush(self) -> None:
        for is_error, text in self.lines:
            if is_error:
                common.complain(text)
            else:
                print(text)
        self.lines.clear()


Work = Callable[["Instance", "FilePuzzle | None", Report], None]


def split_arguments(puzzle: "Instance", words: Sequence[str], pick: str | None) -> tuple[str | None, Sequence[str]]:
    """The file of puzzles, if one follows the rulebook, and the queries. A query's name is never taken for a file."""
    from solver.base.files import is_file

    if puzzle.listed_in:
        return puzzle.listed_in, words
    if words and words[0] not in puzzle.queries and (is_file(words[0]) or not words[0].isidentifier()):
        return words[0], words[1:]
    if pick is not None:
        raise PuzzleError("`--pick` needs a file of puzzles", mend="name it after the rulebook")
    return None, words


def members_of(
    puzzle: "Instance", file: str, pick: str | None, settings: Iterable[str] = (), memory_limit: float | None = None
) -> "list[FilePuzzle]":
    """The puzzles in a file, or the one that is picked. The time limit is for each, so it does not cover this."""
    from solver.base import files
    from solver.base.limits import ResourceLimits
    from solver.queries import puzzle_files
    from solver.queries.addresses import ADDRESS

    if is_link(file):
        name, content = ADDRESS, file.encode(errors="replace")
    elif file == "-":
        name, content = "<stdin>", files.read_stream(sys.stdin.buffer, "<stdin>")
    else:
        name, content = file, files.read_bytes(Path(file))
    if name.lower().endswith((".yaml", ".yml")):
        raise PuzzleError(f"{file} has rules of its own", mend="name it alone, or give several to `puzzle test`")
    with ResourceLimits(None, memory_limit):
        members = puzzle.members_in(content, name)
    for given in {each.partition("=")[0] for each in settings} & members[0].data.keys():
        raise PuzzleError(f"both `--set` and {name} give `{given}`", mend="leave out one of them")
    return members if pick is None else [puzzle_files.pick(members, pick)]


def addresses_in(word: str) -> "list[tuple[Instance, FilePuzzle]]":
    """Each puzzle of an address or a file of them, with rules to open it by. Anything else has none."""
    from solver.base.limits import ResourceLimits
    from solver.queries.addresses import named_addresses

    with ResourceLimits():
        members = list(named_addresses(word))
    rules = common.open_puzzle(word) if members else None
    return [(rules, member) for member in members if rules]


@dataclass(frozen=True)
class BatchTask:
    """The same work for each puzzle. A worker is sent this, and loads the rulebook once."""

    rules: str
    settings: tuple[str, ...]
    work: Work
    time_limit: float | None
    memory_limit: float | None

    def report_on(self, member: "FilePuzzle", rules: "Instance | None" = None) -> Report:
        from solver.base.limits import ResourceLimits

        report = Report(is_buffered=True)
        with warnings.catch_warnings():
            warnings.simplefilter("default", PuzzleWarning)
            warnings.showwarning = lambda message, *_, **__: report.complain(message)
            try:
                rules = rules or _loaded(self.rules, self.settings)
                with ResourceLimits(self.time_limit, self.memory_limit):
                    puzzle = rules.with_member(member)
                    self.work(puzzle, member, report)
                puzzle.scope.clear()  # answers refer back to it, and the collector is slow to free such cycles
            except PuzzleError as error:
                if not error.place or error.place.file != member.place.file:
                    error.context.append(f"in {member.heading}, at {member.place}")
                report.fail(error, common.BAD_INPUT)
            except LimitReached as error:
                report.fail(f"{member.place}: {error}", common.STOPPED)
        return report

    def reports_on(self, members: "Sequence[FilePuzzle]") -> list[Report]:
        return list(map(self.report_on, members))


@cache
def _loaded(rules: str, settings: tuple[str, ...]) -> "Instance":
    with warnings.catch_warnings(action="ignore"):  # the parent has already warned
        return common.open_puzzle(rules, settings)


def _from_workers(task: BatchTask, members: "Sequence[FilePuzzle]", jobs: int) -> Iterator[Report]:
    from solver.base.workers import ProcessPool, WorkerDied

    size = max(1, min(_LARGEST_BATCH, len(members) // (16 * jobs)))
    with ProcessPool(jobs) as pool:
        batches = (members[at : at + size] for at in range(0, len(members), size))
        waiting = deque((batch, pool.submit(task.reports_on, batch)) for batch in batches)
        while waiting:
            batch, future = waiting.popleft()
            try:
                yield from future.result()
            except WorkerDied as death:
                if len(batch) > 1:  # one of them may be the cause
                    waiting.extendleft(([one], pool.submit(task.reports_on, [one])) for one in batch[::-1])
                    continue
                report = Report(is_buffered=True)
                report.fail(f"{batch[0].place}: its worker died ({death})", common.STOPPED)
                yield report


def each_report(
    task: BatchTask, rules: "Instance", members: "Sequence[FilePuzzle]", jobs: int | None
) -> "Iterator[tuple[FilePuzzle, Report]]":
    """Each puzzle with its report, in order, from this process or from `jobs` workers."""
    from solver.base.limits import ResourceLimits
    from solver.language.lints import run_lints

    with suppress(PuzzleError, LimitReached), ResourceLimits(task.time_limit, task.memory_limit):
        run_lints(rules.with_member(members[0]).scope)  # these are about the rules, so once is enough
    jobs = min(jobs or 1, len(members))
    reports = _from_workers(task, members, jobs) if jobs > 1 else (task.report_on(each, rules) for each in members)
    with common.progress_bar(len(members), "puzzles") as advance:
        for done, (report, member) in enumerate(zip(reports, members, strict=True), 1):
            yield member, report
            sys.stdout.flush()  # what is finished must not be lost if a long search is killed
            advance(done)


def tally(statuses: Sequence[int]) -> str:
    """A closing line, such as `9 puzzles: 8 answered, 1 stopped`."""
    parts = (f"{statuses.count(each):,} {word}" for each, word in _TALLIES.items() if each in statuses)
    return f"{counted(len(statuses), 'puzzle')}: {', '.join(parts)}"


def print_reports(reports: "Iterable[tuple[FilePuzzle, Report]]", as_json: bool) -> int:
    """Prints them, and gives the exit status. JSON is one object, written a puzzle at a time to save memory."""
    statuses = list[int]()
    for member, report in reports:
        if as_json:
            about = {"number": member.number, "title": member.title, "line": member.place.line, "status": report.status}
            start = "," if statuses else '{"format": 1, "puzzles": [\n '
            print(start + json.dumps(about | {"error": None} | report.fields, ensure_ascii=False))
        else:
            print(f"\n{member.heading}" if statuses else member.heading)
        report.flush()
        statuses.append(report.status)
    print("]}" if as_json else "\n" + tally(statuses))
    return common.worst(statuses)


def print_lines(reports: "Iterable[tuple[FilePuzzle, Report]]") -> int:
    """Prints a line for each puzzle, from the text of its answers, and gives the exit status."""
    statuses = list[int]()
    for member, report in reports:
        parts = list(report.fields.get("answers", {}).values())
        if report.status:
            parts.append(_TALLIES[report.status].upper())
        print(f"{member.heading}  {'; '.join(parts)}")
        report.flush()
        statuses.append(report.status)
    print(tally(statuses))
    return common.worst(statuses)


def print_csv(reports: "Iterable[tuple[FilePuzzle | None, Report]]", columns: Sequence[str], title: str = "") -> int:
    """Prints a row for each puzzle, and gives the exit status. `title` is for a puzzle that has a file to itself."""
    from solver.cli.csv_rows import print_row

    statuses = set[int]()
    print_row(["number", "title", "line", *columns, "status", "error"])
    for member, report in reports:
        about = (member.number, member.title, member.place.line) if member else (1, title, 1)
        cells = {column: cell for part in report.fields.get("answers", {}).values() for column, cell in part.items()}
        error = report.fields.get("error") or next(iter(report.fields.get("stopped", {}).values()), "")
        print_row([*about, *map(cells.get, columns), report.status, error.partition("\n")[0]])
        report.flush()
        statuses.add(report.status)
    return common.worst(statuses)
