"""`puzzle solve`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import click

from solver.base.errors import CountTooLarge, LimitReached, Place, PuzzleError, counted, describe
from solver.cli import batch, common

if TYPE_CHECKING:
    from solver.queries.instance import Instance
    from solver.queries.puzzle_files import FilePuzzle
    from solver.views.text.answer_rows import AnswerRows


@dataclass(frozen=True)
class Solving:
    """Answers a puzzle's queries, and compares them with what is expected."""

    queries: Sequence[str]
    engine: str
    form: str = "text"  # or `json`, `csv`, or `line` for a line of text
    full: bool = False
    verbose: bool = False
    rows: "AnswerRows | None" = None  # for `csv` and `line`

    def __call__(self, puzzle: "Instance", member: "FilePuzzle | None", report: batch.Report) -> None:
        from solver.base.limits import ResourceLimits, current

        report.fields |= {"answers": {}, "stopped": {}}
        runs = current().runs
        for name in self.queries:
            try:
                with ResourceLimits():
                    answer = puzzle.ask(name, engine=self.engine)
                    self.add_answer(name, answer, report)
                    _compare(puzzle, member, name, answer, report)
            except LimitReached as error:
                report.fields["stopped"][name] = str(error)
                report.complain((f"{member.place}: " if member else "") + f"{name}: {error}", common.STOPPED)
            except PuzzleError as error:
                if len(self.queries) > 1 and _is_only_for_residues(puzzle, name, error):
                    report.complain(f"{name}: there are too many to count in full")
                    continue
                raise error.at(member.place if member else puzzle.query(name).place) from None
            finally:
                if self.verbose:
                    for line in common.run_lines(runs):
                        report.complain(line)
                runs.clear()

    def in_rows(self, puzzle: "Instance", form: str) -> "Solving":
        """The same work, with each puzzle's answers as a row of `csv` or as a `line`."""
        from solver.views.text.answer_rows import AnswerRows

        return replace(self, form=form, rows=AnswerRows(puzzle.rulebook, self.queries))

    def add_answer(self, name: str, answer: Any, report: batch.Report) -> None:
        if self.rows:
            report.fields["answers"][name] = (self.rows.cells if self.form == "csv" else self.rows.line)(name, answer)
        elif self.form == "json":
            from solver.values.records import plain

            report.fields["answers"][name] = plain(answer, self.full)
        else:
            from solver.views.text.answers import show_answer

            report.say(show_answer(name, answer))


def _is_only_for_residues(puzzle: "Instance", name: str, error: PuzzleError) -> bool:
    """Whether a count is too large, where the file reads it modulo a number and expects nothing of it."""
    is_reduced = any(variant.name == name for variant in puzzle.rulebook.variants.values())
    return isinstance(error, CountTooLarge) and is_reduced and name not in puzzle.expectations


def _compare(puzzle: "Instance", member: "FilePuzzle | None", name: str, answer: Any, report: batch.Report) -> None:
    from solver.queries.expectations import differences

    if expectation := puzzle.expectations.get(name):
        for difference in differences(answer, expectation.value):
            report.complain(describe(difference.describe(name), expectation.place_of(difference.path)), common.FAILED)
    if member and member.has_claims:
        from solver.tools.suite.recorded_answers import main_query, unmet_claims

        if name == main_query(puzzle.rulebook):
            for claim in unmet_claims(puzzle, member, name, answer):
                report.complain(describe(claim.message, claim.place), common.FAILED)


def chosen_queries(puzzle: "Instance", names: Sequence[str]) -> list[str]:
    book = puzzle.rulebook
    if not book.queries:
        mend = "run it with `puzzle judge`" if book.judge else "add `queries:`, such as `route: {find: shortest}`"
        raise PuzzleError("the file has no queries", book.place, mend)
    return [puzzle.query(name).name for name in dict.fromkeys(names or book.queries)]


def _print_table(
    files: Sequence[str],
    names: Sequence[str],
    solve: Solving,
    settings: Sequence[str],
    limits: tuple[float | None, float | None],
) -> int:
    """Prints one CSV for several puzzle files: a row for each, with the columns of them all."""
    from solver.language.data import Datum
    from solver.language.lints import run_lints
    from solver.queries.puzzle_files import FilePuzzle

    rows, columns = [], dict[str, None]()
    for number, file in enumerate(files, 1):
        report = batch.Report(is_buffered=True)
        rows.append((FilePuzzle(number, file, "", Datum(None), Place(file, 1)), report))
        try:
            with common.limits_with_progress(*limits):
                puzzle = common.open_puzzle(file, settings)
                work = replace(solve, queries=chosen_queries(puzzle, names)).in_rows(puzzle, "csv")
                columns |= dict.fromkeys(work.rows.columns if work.rows else ())
                run_lints(puzzle.scope, work.queries)
                work(puzzle, None, report)
        except PuzzleError as error:
            report.fail(error, common.BAD_INPUT)
        except LimitReached as error:
            report.fail(f"{file}: {error}", common.STOPPED)
    return batch.print_csv(rows, list(columns))


def _is_yaml(word: str) -> bool:
    return word.lower().endswith((".yaml", ".yml"))


@click.command("solve")
@click.argument("file", type=click.Path())
@click.argument("words", nargs=-1, metavar="[PUZZLES] [QUERY]...")
@click.option("--json", "as_json", is_flag=True, help="Print the answers as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the answers as CSV, with a row for each puzzle.")
@click.option("--full", is_flag=True, help="Include bulky fields in the JSON, or draw each puzzle of a file.")
@click.option("-v", "--verbose", is_flag=True, help="Tell which engine ran, and how many states it visited.")
@batch.pick_option
@batch.jobs_option
@common.set_option
@common.engine_option
@common.limit_options
def command(
    file: str,
    words: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    full: bool,
    verbose: bool,
    pick: str | None,
    jobs: int | None,
    settings: tuple[str, ...],
    engine: str,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Answer a puzzle's queries, and compare them with its `expect`.

    With PUZZLES, a file such as a Sokoban collection or - for standard input, FILE is the rulebook. Each puzzle is
    answered in turn, on a line of its own, and the limits hold for each. With --csv, several puzzle files give one
    table.
    """
    from solver.language.lints import run_lints

    if as_json and as_csv:
        raise PuzzleError("`--json` and `--csv` do not go together")
    if _is_yaml(file) and (others := list(filter(_is_yaml, words))):
        if not as_csv or pick or jobs:
            mend = "for a table of them, use `--csv` without `--pick` or `--jobs`; to check them, use `puzzle test`"
            raise PuzzleError(f"{others[0]} has rules of its own, so it is solved by itself", mend=mend)
        names = [word for word in words if word not in others]
        solve = Solving((), engine, verbose=verbose)
        return _print_table([file, *others], names, solve, settings, (time_limit, memory_limit))
    report = batch.Report()
    with common.limits_with_progress(time_limit, memory_limit):
        puzzle = common.open_puzzle(file, settings)
        puzzles, queries = batch.split_arguments(puzzle, words, pick)
        solve = Solving(chosen_queries(puzzle, queries), engine, "json" if as_json else "text", full, verbose)
        if as_csv:
            solve = solve.in_rows(puzzle, "csv")
        if puzzles is None:
            run_lints(puzzle.scope, solve.queries)
            if puzzle.title and solve.form == "text":
                print(puzzle.title)
            solve(puzzle, None, report)
    if puzzles is not None:
        members = batch.members_of(puzzle, puzzles, pick, settings, memory_limit)
        if solve.form == "text" and len(members) > 1 and not full:
            solve = solve.in_rows(puzzle, "line")
        task = batch.BatchTask(file, settings, solve, time_limit, memory_limit)
        reports = batch.each_report(task, puzzle, members, jobs)
        if not solve.rows:
            return batch.print_reports(reports, as_json)
        return batch.print_csv(reports, solve.rows.columns) if as_csv else batch.print_lines(reports)
    if solve.rows:
        return batch.print_csv([(None, report)], solve.rows.columns, puzzle.title)
    if as_json:
        print(json.dumps({"format": 1, **report.fields}, ensure_ascii=False))
    elif not report.status and (met := len(puzzle.expectations.keys() & solve.queries)):
        print(f"{counted(met, 'expectation')} met")
    return report.status
