"""`puzzle new`."""

import click

from solver.cli import common
from solver.formats.puzzlink.addresses import is_link


@click.command("new")
@click.argument("rulebook", required=False, shell_complete=common.complete_rulebook)
def command(rulebook: str | None) -> None:
    """Print a starter puzzle for a rulebook, or with none, a starter for rules of your own.

    For a puzz.link address, print its puzzle as a file.
    """
    from solver.writing.starters import own_rules, starter

    if rulebook and is_link(rulebook):
        from solver.tools.suite.importing import file_of

        print(file_of(common.open_puzzle(rulebook)), end="")
        return
    text, missing = starter(common.open_puzzle(rulebook).rulebook, rulebook) if rulebook else (own_rules(), [])
    print(text, end="")
    if missing:
        common.complain(f"the rulebook has no example of {', '.join(missing)}: fill in the placeholders under `given`")
