"""`puzzle show`."""

from pathlib import Path

import click

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError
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
    from solver.views.svg.figures import Figure, Picture
    from solver.views.svg.step_page import page

    ending, status = authoring.output_format(output, (".svg", ".html")), common.ANSWERED
    answers = {}
    with common.limits_with_progress(time_limit, memory_limit):
        puzzle, queries = authoring.open_case(file, words, settings, judge_input, case, pick)
        if unsolved and queries:
            raise PuzzleError("`--unsolved` answers no query", mend="leave out the flag, or the queries")
        book = puzzle.rulebook
        picture = Picture(puzzle.scope_on(engine), puzzle.title, book.about)
        asked = [] if unsolved else [puzzle.query(name) for name in queries or book.queries]
        for query in asked:
            try:
                answers[query.name] = puzzle.ask(query.name, engine=engine)
            except LimitReached as error:
                answers[query.name] = error
                status = common.complain(f"{query.name}: {error}", common.STOPPED)
    # Drawing has an allowance of its own, so that a search that was stopped still leaves a picture of the rest.
    with common.limits_with_progress(time_limit, memory_limit):
        for name, answer in answers.items():
            if isinstance(answer, LimitReached):
                picture.figures.append(Figure(f"{name}: {answer}"))
            else:
                picture.add_answer(name, answer)
        if not queries or picture.is_blank:
            picture.add_data()
        if not picture.figures:
            raise PuzzleError("there is nothing to draw: no board, die, net or answer", book.place)
        files.write(output, picture.svg() if ending == ".svg" else page(picture))
    return status
