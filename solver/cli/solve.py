"""`puzzle solve`."""

import json
from typing import Any

import click

from solver.base.errors import LimitReached, PuzzleError, counted, describe
from solver.cli import common


@click.command("solve")
@click.argument("file", type=click.Path())
@click.argument("queries", nargs=-1, metavar="[QUERY]...")
@click.option("--json", "as_json", is_flag=True, help="Print the answers as JSON.")
@click.option("--full", is_flag=True, help="Include bulky fields in the JSON.")
@click.option("-v", "--verbose", is_flag=True, help="Tell which engine ran, and how many states it visited.")
@common.set_option
@common.engine_option
@common.limit_options
def command(
    file: str,
    queries: tuple[str, ...],
    as_json: bool,
    full: bool,
    verbose: bool,
    settings: tuple[str, ...],
    engine: str,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Answer a puzzle's queries, and compare them with its `expect`."""
    from solver.base.limits import Watch
    from solver.language.lints import warn_of_doubts
    from solver.queries.expectations import differences
    from solver.values.records import plain

    if not as_json:
        from solver.views.text import show_answer

    answers: dict[str, Any] = {}
    stopped: dict[str, str] = {}
    statuses = []
    with common.watching(time_limit, memory_limit) as watch:
        puzzle = common.open_puzzle(file, settings)
        book = puzzle.rulebook
        if not book.queries:
            mend = "run it with `puzzle judge`" if book.judge else "add `queries:`, such as `route: {find: shortest}`"
            raise PuzzleError("the file has no queries", book.place, mend)
        for name in queries:
            puzzle.query(name)
        warn_of_doubts(puzzle.scope)
        if puzzle.title and not as_json:
            print(puzzle.title)
        for name in dict.fromkeys(queries or book.queries):
            try:
                with Watch():
                    answer = puzzle.ask(name, engine=engine)
                    if as_json:
                        answers[name] = plain(answer, full)
                    else:
                        print(show_answer(name, answer))
                    if expectation := puzzle.expectations.get(name):
                        for difference in differences(answer, expectation.value):
                            failure = describe(difference.describe(name), expectation.place_of(difference.path))
                            statuses.append(common.complain(failure, common.FAILED))
            except LimitReached as error:
                stopped[name] = str(error)
                statuses.append(common.complain(f"{name}: {error}", common.STOPPED))
            except PuzzleError as error:
                raise error.at(book.queries[name].place) from None
            finally:
                if verbose:
                    common.report_runs(watch.runs)
                watch.runs.clear()
    if as_json:
        print(json.dumps({"format": 1, "answers": answers, "stopped": stopped}, ensure_ascii=False))
    elif not statuses and (met := len(puzzle.expectations.keys() & (queries or book.queries))):
        print(f"{counted(met, 'expectation')} met")
    return common.worst(statuses)
