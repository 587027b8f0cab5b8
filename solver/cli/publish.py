"""`puzzle publish`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError, counted
from solver.cli import batch, common

if TYPE_CHECKING:
    from solver.queries.instance import Instance
    from solver.queries.puzzle_files import FilePuzzle

_POSITIVE = click.FloatRange(0, min_open=True)
Source = tuple[str, Callable[[], "Instance"], bool]  # its name, how to open it, and whether a folder gave it


def _has_rules(path: str) -> bool:
    from solver.language.documents import built_in_names
    from solver.tools.suite.discovery import PUZZLES, is_puzzle_file

    return (
        Path(path).is_dir() or path.lower().endswith(PUZZLES) or path in built_in_names() or is_puzzle_file(Path(path))
    )


def _level_of(rules: "Instance", member: "FilePuzzle") -> "Instance":
    level = rules.with_member(member)
    level.check_address()
    level.title = member.title if member.title.strip("0123456789") else f"Level {member.number}"
    if member.rules and not member.title:
        level.title = level.rulebook.title
    return level


def _sources(paths: Sequence[str]) -> Iterator[Source]:
    """Files of puzzles take the rules of the rulebook that was named before them."""
    rules = None
    kinds = list(map(_has_rules, paths))
    for path, has_rules, next_has_rules in zip(paths, kinds, [*kinds[1:], True], strict=True):
        if not (has_rules or rules) and (listed := batch.addresses_in(path)):
            yield from ((f"{path}, {each.heading}", partial(_level_of, book, each), False) for book, each in listed)
        elif not has_rules and rules:
            for member in batch.members_of(rules, path, None):
                yield f"{path}, {member.heading}", partial(_level_of, rules, member), False
        elif not has_rules and Path(path).is_file():
            raise PuzzleError(f"{path} has no rules", mend=f"name its rulebook first, as in `RULEBOOK {path}`")
        elif has_rules and not next_has_rules and not Path(path).is_dir():
            rules = common.open_puzzle(path)
        else:
            rules = None
            for file in common.puzzle_files([path]):
                yield str(file), partial(common.open_puzzle, str(file)), Path(path).is_dir()


@click.command("publish")
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="PATH...")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="An .html file.")
@click.option("--title", default="", help="The pack's. Default: the name of the page.")
@click.option("--time-limit", type=_POSITIVE, default=60, metavar="SECONDS", help="For each search. Default: 60.")
@click.option("--memory-limit", type=_POSITIVE, metavar="MB", help="Default: half the machine's.")
def command(paths: tuple[str, ...], output: Path, title: str, time_limit: float, memory_limit: float | None) -> int:
    """Write puzzles as one page that people can play and print.

    A PATH is a puzzle file, a folder of them, or a rulebook followed by files of puzzles.
    """
    from solver.targets.page.packs import ENDINGS, WHY_NO_LEVEL, LevelPack, refuse_too_many

    files.ending_of(output, ENDINGS)
    refuse_too_many(len(sources := list(_sources(paths))))
    statuses = []
    with common.limits_with_progress(None, memory_limit), LevelPack(time_limit, replaces=output) as pack:
        for name, opened, is_found in sources:
            try:
                puzzle = opened()
                why = WHY_NO_LEVEL.get(puzzle.role) if is_found else None
                remarks = [f"left out: {why}"] if why else pack.add(puzzle).remarks
                for remark in remarks:
                    print(f"{name}: {remark}")
            except PuzzleError as error:
                statuses.append(common.complain(f"{error}\n{name}: left out", common.BAD_INPUT))
            except LimitReached as error:
                statuses.append(common.complain(f"{name}: left out: {error}", common.STOPPED))
        if not pack:
            raise PuzzleError(f"there is no puzzle to publish in {', '.join(paths)}")
        named = output.stem.replace("-", " ").replace("_", " ").capitalize()
        page = pack.page(title or (named if len(pack) > 1 else ""))
    files.write(output, page)
    print(f"{output}: {counted(len(pack), 'level')}, {len(page.encode(errors='replace')) // 1000:,} kB")
    return common.worst(statuses)
