"""`puzzle scrabble`."""

import json
from typing import TYPE_CHECKING, Any

import click

from solver.base.errors import LimitReached, PuzzleError
from solver.cli import authoring, common

if TYPE_CHECKING:
    from solver.queries.instance import Instance
    from solver.tools.scrabble.gcg import Gcg

# The JSON, the text, and whether every play was legal, or the game as recorded.
_Report = tuple[dict[str, Any], list[str], bool]


@click.command("scrabble")
@click.argument("sources", nargs=-1, metavar="[SOURCE]...", type=click.Path(allow_dash=True, readable=False))
@click.option("--rack", metavar="TILES", help="The tiles to play from, with ? for a blank.")
@click.option("--play", metavar="'8D WORD'", help="Check this play instead of listing the best.")
@click.option("--top", type=click.IntRange(0), default=10, show_default=True, help="How many plays to list.")
@click.option("--rules", default="scrabble", metavar="FILE", help="A file that builds on `scrabble`, for another game.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@common.set_option
@common.engine_option
@common.limit_options
def command(
    sources: tuple[str, ...],
    rack: str | None,
    play: str | None,
    top: int,
    rules: str,
    as_json: bool,
    settings: tuple[str, ...],
    engine: str,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """List the best Scrabble plays, check one, or check whole games.

    Each SOURCE is a file that holds a board, CGP lines or a GCG game; a CGP line itself; or - for standard input.
    With none, the board is empty.
    """
    from solver.tools.scrabble.sources import read_source

    with common.limits_with_progress(time_limit, memory_limit):
        puzzle = common.open_puzzle(rules, settings)

    def report_on(source: str | None) -> _Report:
        found = [puzzle] if source is None else read_source(puzzle, source)
        if isinstance(found, list):
            positions = (authoring.with_settings_restored(each, puzzle, settings) for each in found)
            reports = [_position(each, rack, play, top, engine) for each in positions]
            lines = [line for report in reports for line in ("", *report[1])][1:]
            return {"positions": [report[0] for report in reports]}, lines, all(report[2] for report in reports)
        if rack is not None or play is not None:
            raise PuzzleError("`--rack` and `--play` are for a board or a CGP line, and this is a whole game")
        return _game(puzzle, found, engine)

    has_several, statuses, gathered = len(sources) > 1, list[int](), dict[str, list[Any]]()
    for source in sources or (None,):
        try:
            with common.limits_with_progress(time_limit, memory_limit):
                fields, lines, is_right = report_on(source)
        except (PuzzleError, LimitReached) as error:
            if not has_several:
                raise
            is_bad = isinstance(error, PuzzleError)
            message = str(error) if getattr(error, "place", None) else f"{source}: {error}"
            statuses.append(common.complain(message, common.BAD_INPUT if is_bad else common.STOPPED))
            gathered.setdefault("errors", []).append({"file": source, "message": message})
            continue
        statuses.append(common.ANSWERED if is_right else common.FAILED)
        if as_json:
            for key, items in fields.items():
                gathered.setdefault(key, []).extend(items)
        else:
            print("\n".join([f"{source}:", *lines, ""] if has_several else lines))
    if as_json:
        print(json.dumps({"format": 1, **gathered}, ensure_ascii=False))
    elif has_several:
        print(f"{statuses.count(common.ANSWERED)} passed, {len(statuses) - statuses.count(common.ANSWERED)} failed")
    return common.worst(statuses)


def _position(puzzle: "Instance", rack: str | None, play: str | None, most: int, engine: str) -> _Report:
    from solver.queries.kinds.plays import first_plays, warn_about_position
    from solver.tools.scrabble import reports, setup
    from solver.values.records import plain
    from solver.values.words.positions import Position

    if rack is not None:
        puzzle = setup.with_rack(puzzle, rack)
    elif "rack" not in puzzle.scope.data:
        if play is None:
            raise PuzzleError("there is no rack to play from", mend="pass `--rack TILES`, with `?` for a blank")
        puzzle = puzzle.given(rack="")
    position = setup.position_of(puzzle)
    fields = {**plain(position), "invalid_words": position.invalid_words}
    if play is not None:
        warn_about_position(position)
        checked = Position(position.game, position.laid, position.held or None).check(play)
        return fields | {"check": plain(checked)}, [reports.verdict_line(checked)], checked.legal
    answer = puzzle.ask("plays", engine=engine)
    if not hasattr(answer, "best_plays"):
        raise PuzzleError("`plays` must find the plays of one position", puzzle.query("plays").place)
    plays = first_plays(answer, most)
    lines = [*reports.position_lines(position), *reports.plays_lines(position, answer.count, plays)]
    return fields | plain(answer) | {"plays": plain(plays)}, lines, True


def _game(puzzle: "Instance", game: "Gcg", engine: str) -> _Report:
    from solver.tools.scrabble import replay, reports

    turns = list(replay.turns(puzzle, game, engine))
    is_right = not any(turn.is_misscored or turn.faults for turn in turns)
    return {"turns": list(map(reports.turn_fields, turns))}, list(reports.game_lines(turns)), is_right
