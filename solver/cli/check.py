"""`puzzle check`."""

import click

from solver.base.errors import LimitReached, PuzzleError
from solver.cli import common


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="PATH...")
@common.limit_options
def command(paths: tuple[str, ...], time_limit: float | None, memory_limit: float | None) -> int:
    """Find the mistakes in files, or in folders of them, without solving."""
    from solver.queries.trial_run import check_data

    statuses = []
    for path in common.puzzle_files(paths):
        try:
            with common.limits_with_progress(time_limit, memory_limit):
                check_data(common.open_puzzle(str(path)).scope)
            print(f"{path}: ok")
            statuses.append(common.ANSWERED)
        except PuzzleError as error:
            statuses.append(common.complain(error, common.BAD_INPUT))
        except LimitReached as error:
            statuses.append(common.complain(f"{path}: {error}", common.STOPPED))
    if not statuses:
        raise PuzzleError(f"there are no .yaml files in {', '.join(paths)}")
    return common.worst(statuses)
