"""`puzzle check`."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import click

from solver.base.errors import LimitReached, PuzzleError
from solver.cli import batch, common
from solver.formats.puzzlink.addresses import is_link

if TYPE_CHECKING:
    from solver.queries.instance import Instance


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="PATH...")
@common.limit_options
def command(paths: tuple[str, ...], time_limit: float | None, memory_limit: float | None) -> int:
    """Find the mistakes in files, or in folders of them, without solving."""
    from solver.language.documents import built_on
    from solver.queries.trial_run import check_data

    statuses, bases = [], built_on(common.puzzle_files(word for word in paths if not is_link(word)))
    for path, opened in _puzzles(paths):
        try:
            with common.limits_with_progress(time_limit, memory_limit):
                puzzle = opened()
                puzzle.check_address()
                check_data(puzzle.scope, os.path.realpath(path) in bases)
            print(f"{path}: ok")
            statuses.append(common.ANSWERED)
        except PuzzleError as error:
            statuses.append(common.complain(error, common.BAD_INPUT))
        except LimitReached as error:
            statuses.append(common.complain(f"{path}: {error}", common.STOPPED))
    if not statuses:
        raise PuzzleError(f"there are no .yaml files in {', '.join(paths)}")
    return common.worst(statuses)


def _puzzles(paths: tuple[str, ...]) -> Iterator[tuple[str, Callable[[], "Instance"]]]:
    """The name of each puzzle, and how to open it."""
    for word in paths:
        listed = []
        with suppress(PuzzleError):  # opening it raises the same again, as one fault among others
            listed = batch.addresses_in(word)
        for rules, member in listed:
            yield word if is_link(word) else f"{word}, {member.heading}", partial(rules.with_member, member)
        if not listed:
            names = [word] if is_link(word) else map(str, common.puzzle_files([word]))
            yield from ((name, partial(common.open_puzzle, name)) for name in names)
