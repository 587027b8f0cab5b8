"""What `show`, `play`, `analyze` and `graph` share: their options, the puzzle that they look at, and output."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from solver.base.errors import PuzzleError
from solver.cli import batch, common

if TYPE_CHECKING:
    from solver.language.scope import Scope
    from solver.queries.instance import Instance
    from solver.queries.question import Question

TOO_MANY = "raise `--max-states`, or try the rules on smaller data with `--set`"


file_argument = click.argument("file", type=click.Path())
words_argument = click.argument("words", nargs=-1, metavar="[PUZZLES] [QUERY]")


def data_options(command: common.F) -> common.F:
    command = click.option("--case", type=click.IntRange(1), metavar="N", help="With --input. Default: 1.")(command)
    judge_input = click.option("--input", "judge_input", type=click.Path(), help="Take the data from a judge's input.")
    return common.set_option(judge_input(batch.pick_option(command)))


def max_states_option(default: int, command: common.F) -> common.F:
    size = click.IntRange(1)
    return click.option("--max-states", type=size, default=default, metavar="N", help=f"Default: {default:,}.")(command)


def open_rules(
    file: str,
    words: Sequence[str],
    settings: Iterable[str],
    judge_input: str | None,
    case: int | None,
    pick: str | None,
) -> "tuple[Instance, str | None, Sequence[str]]":
    """The puzzle, perhaps with one case of a judge's input; the file of puzzles, if one is named; and the queries."""
    from solver.language.lints import run_lints
    from solver.queries.instance import Instance

    if case and not judge_input:
        raise PuzzleError("`--case` needs `--input`", mend="in a file of puzzles, choose with `--pick`")
    puzzle = common.open_puzzle(file, settings)
    puzzles, queries = batch.split_arguments(puzzle, words, pick)
    if puzzles is not None:
        if judge_input:
            raise PuzzleError(f"both `--input` and {puzzles} give the data", mend="leave out one of them")
        return puzzle, puzzles, queries
    if judge_input:
        puzzle = with_settings_restored(Instance(_case_scope(puzzle, judge_input, case or 1), {}), puzzle, settings)
    elif (judge := puzzle.rulebook.judge) and not settings and judge.read.keys() - puzzle.scope.data.keys():
        mend = "add `--input FILE`, and `--case N` for a case after the first"
        raise PuzzleError("this is a judge problem, so its data comes from an input", puzzle.rulebook.place, mend)
    run_lints(puzzle.scope)
    return puzzle, None, queries


def open_case(
    file: str,
    words: Sequence[str],
    settings: Iterable[str],
    judge_input: str | None,
    case: int | None,
    pick: str | None,
) -> "tuple[Instance, Sequence[str]]":
    """One puzzle, with sound data, and the queries."""
    puzzle, puzzles, queries = open_rules(file, words, settings, judge_input, case, pick)
    if puzzles is not None:
        first, *others = batch.members_of(puzzle, puzzles, pick, settings)
        if others:
            raise PuzzleError(f"{puzzles} has {len(others) + 1:,} puzzles", mend="choose one with `--pick N`")
        puzzle = puzzle.with_member(first)
    puzzle.check()
    return puzzle, queries


def one_query(queries: Sequence[str]) -> str | None:
    if len(queries) > 1:
        raise PuzzleError(f"this command takes one query, not {len(queries)}: {', '.join(queries)}")
    return queries[0] if queries else None


def with_settings_restored(read: "Instance", opened: "Instance", settings: Iterable[str]) -> "Instance":
    """`read`, which is `opened` with data from some input, after putting back what `--set` gave."""
    before, names = opened.scope.data, (each.partition("=")[0] for each in settings)
    return read.with_data({name: before[name] for name in names if read.scope.data[name] is not before[name]})


def _case_scope(puzzle: "Instance", path: str, wanted: int) -> "Scope":
    from solver.base import files
    from solver.queries.judge.cases import each_case

    count = 0
    for count, scope in enumerate(each_case(puzzle, files.read_text(Path(path)), path), 1):
        if count == wanted:
            return scope
    raise PuzzleError(f"there is no case {wanted}: {path} has {count}")


def graph_question(puzzle: "Instance", name: str | None, engine: str = "auto") -> "Question":
    """The named query's start and goal. With no name, the file's, or the first query's if the file has no goal."""
    from solver.queries.default_question import graph_question

    return graph_question(puzzle.scope_on(engine), puzzle.query(name) if name else None, engine)
