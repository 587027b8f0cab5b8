"""`puzzle rules`."""

import click

from solver.cli import common
from solver.formats.puzzlink.addresses import is_link


@click.command("rules")
@click.argument("name", required=False, shell_complete=common.complete_rulebook)
def command(name: str | None) -> None:
    """List the built-in rulebooks, or print one: by its name, or the one for a puzz.link address."""
    from solver.base import files
    from solver.language.documents import built_in_names, find_rules, read_document

    if name and is_link(name):
        print(common.open_puzzle(name).rulebook.documents[-1].source.text, end="")
        return
    if name:
        print(files.read_text(find_rules(name)), end="")
        return
    names = built_in_names()
    for each in names:
        print(each.ljust(max(map(len, names)) + 1), read_document(find_rules(each)).text("title"))
