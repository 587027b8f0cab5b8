"""`puzzle show`."""

from pathlib import Path

import click

from solver.base import files
from solver.base.errors import LimitReached
from solver.cli import authoring, common


@click.command("show")
@authoring.file_argument
@click.argument("words", nargs=-1, metavar="[PUZZLES] [QUERY]...")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="An .svg or .html file.")
@click.option("--unsolved", is_flag=True, help="Draw the puzzle alone, and answer no query.")
@authoring.data_options
@common.engine_option
@common.limit_options
def command(
    file: str,
    words: tuple[str, ...],
    output: Path,
    unsolved: bool,
    settings: tuple[str, ...],
    judge_input: str | None,
    case: int | None,
    pick: str | None,
    engine: str,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Draw a puzzle and its answers, as a picture or as a page that steps through them."""
    from solver.views.svg.puzzle_pictures import ENDINGS, file_text, picture_of, queries_to_draw

    ending, status = files.ending_of(output, ENDINGS), common.ANSWERED
    answers = {}
    with common.limits_with_progress(time_limit, memory_limit):
        puzzle, queries = authoring.open_case(file, words, settings, judge_input, case, pick)
        for name in queries_to_draw(puzzle, queries, unsolved):
            try:
                answers[name] = puzzle.ask(name, engine=engine)
            except LimitReached as error:
                answers[name] = error
                status = common.complain(f"{name}: {error}", common.STOPPED)
    # Drawing has an allowance of its own, so that a search that was stopped still leaves a picture of the rest.
    with common.limits_with_progress(time_limit, memory_limit):
        files.write(output, file_text(picture_of(puzzle, engine, answers, with_data=not queries), ending))
    return status
