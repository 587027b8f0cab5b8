"""`puzzle new`."""

import click

from solver.cli import common
from solver.formats.puzzlink.addresses import is_link


@click.command("new")
@click.argument("rulebook", required=False, shell_complete=common.complete_rulebook)
@click.argument("address", required=False)
def command(rulebook: str | None, address: str | None) -> None:
    """Print a starter puzzle for a rulebook, or with none, a starter for rules of your own.

    For a puzz.link address, alone or after a rulebook, print its puzzle as a file.
    """
    from solver.writing.starters import own_rules, starter

    if address and not is_link(address):
        raise click.UsageError(f"{address} is not a puzz.link address")
    if rulebook and (address or is_link(rulebook)):
        from solver.cli.batch import members_of
        from solver.tools.suite.importing import file_of

        puzzle = common.open_puzzle(rulebook)
        if address:
            puzzle = puzzle.with_member(members_of(puzzle, address, None)[0])
        print(file_of(puzzle), end="")
        return
    text, missing = starter(common.open_puzzle(rulebook).rulebook, rulebook) if rulebook else (own_rules(), [])
    print(text, end="")
    if missing:
        common.complain(f"the rulebook has no example of {', '.join(missing)}: fill in the placeholders under `given`")
