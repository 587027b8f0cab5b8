"""`puzzle address`."""

import click

from solver.base.errors import PuzzleError
from solver.cli import batch, common


@click.command("address")
@click.argument("file", type=click.Path())
@click.argument("puzzles", required=False, type=click.Path(allow_dash=True))
@batch.pick_option
@common.set_option
def command(file: str, puzzles: str | None, pick: str | None, settings: tuple[str, ...]) -> int:
    """Print a pencil puzzle's puzz.link address, or a line for each puzzle of a file."""
    with common.limits_with_progress(None, None):
        puzzle = common.open_puzzle(file, settings)
        if not (puzzles := puzzles or batch.split_arguments(puzzle, (), pick)[0]):
            print(puzzle.address())
            return common.ANSWERED
        statuses = []
        for member in batch.members_of(puzzle, puzzles, pick, settings):
            try:
                print(puzzle.with_member(member).address())
            except PuzzleError as error:
                statuses.append(common.complain(error.at(member.place), common.BAD_INPUT))
    return common.worst(statuses)
