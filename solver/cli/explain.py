"""`puzzle explain`."""

import json
from pathlib import Path

import click

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError
from solver.cli import authoring, common


@click.command("explain")
@authoring.file_argument
@click.argument("words", nargs=-1, metavar="[PUZZLES]")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="An .html page that steps through it.")
@click.option("--json", "as_json", is_flag=True, help="Print the steps as JSON.")
@authoring.data_options
@common.limit_options
def command(
    file: str,
    words: tuple[str, ...],
    output: Path | None,
    as_json: bool,
    settings: tuple[str, ...],
    judge_input: str | None,
    case: int | None,
    pick: str | None,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Solve a constraint puzzle step by step, easiest first, and give the reason for each step."""
    from solver.language.scope import NO_LOCALS
    from solver.queries.explanation import Explanation
    from solver.queries.kinds.explanation import fields_of
    from solver.queries.question import Question, reporting_bugs
    from solver.queries.uniqueness import own_query
    from solver.values.records import Answer, plain
    from solver.views.text.reasoning import explanation_verdict, step_lines

    ending = files.ending_of(output, (".html",)) if output else ""
    with common.limits_with_progress(time_limit, memory_limit):
        puzzle, queries = authoring.open_case(file, words, settings, judge_input, case, pick)
        if queries:
            raise PuzzleError(f"there is no file of puzzles named `{queries[0]}`", mend="`explain` takes no query")
        if not (book := puzzle.rulebook).variables:
            why = "only a puzzle with `variables` and `constraints` can be explained"
            raise PuzzleError(why, book.place, "to step through a route, use `puzzle show FILE -o page.html`")
        question = Question(puzzle.scope, own_query(book, "explanation"), NO_LOCALS, "auto")
        with reporting_bugs():
            explanation = Explanation(question.scope, question.query, question.engine)
            try:
                found = Answer(fields_of(explanation), question)
                steps = found.steps
            except LimitReached:
                if not as_json and (steps := explanation.records_so_far(memory_limit)):
                    print("\n".join([*filter(None, [puzzle.title]), *step_lines(steps)]), flush=True)
                raise
            except PuzzleError as error:
                raise error.at(book.place) from None
        if output:
            from solver.views.svg.puzzle_pictures import file_text, picture_of

            files.write(output, file_text(picture_of(puzzle, "auto", {"": found}, with_data=False), ending))
        if as_json:
            lines = [json.dumps({"format": 1, **plain(found)}, ensure_ascii=False)]
        else:
            lines = [*filter(None, [puzzle.title]), *(() if output else step_lines(steps)), explanation_verdict(found)]
    print("\n".join(lines))
    return common.ANSWERED
