"""What `puzzle scrabble` prints, as lines of text and as JSON."""

from collections.abc import Iterator, Sequence

from solver.base.errors import counted
from solver.tools.scrabble.replay import Turn
from solver.values.base import Value
from solver.values.words.plays import Play
from solver.values.words.positions import Position
from solver.values.words.premiums import column_name
from solver.values.words.typed_plays import Verdict


def _aligned(rows: Sequence[Sequence[str]], numbers: Sequence[int], gap: str = "  ") -> Iterator[str]:
    """The columns whose indexes are in `numbers` go to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        yield gap.join(cell.rjust(width) if n in numbers else cell.ljust(width) for n, (cell, width) in cells).rstrip()


def position_lines(position: Position) -> Iterator[str]:
    board = position.board
    rows = [[str(y), *(board[cell] for cell in row)] for y, row in enumerate(board.rows, 1)]
    yield from _aligned([["", *map(column_name, range(board.width))], *rows], [0], " ")


def plays_lines(position: Position, count: int, plays: Sequence[Play]) -> Iterator[str]:
    if not position.held:
        yield "the rack is empty; give one with `--rack`"
        return
    yield f"rack {position._plain()['rack']}: {counted(count, 'play')}"
    if rows := [(str(p.score), p.notation, p.leave or "", " ".join(p.cross_words)) for p in plays]:
        yield from _aligned([("score", "play", "leave", "cross-words"), *rows], [0])


def verdict_line(checked: Verdict) -> str:
    if not checked.legal:
        return f"illegal: {checked.why}"
    return f"{checked.notation} scores {checked.score}: {', '.join((checked.word, *checked.cross_words))}"


def turn_fields(turn: Turn) -> dict[str, Value]:
    event, checked, top, faults = turn
    return {
        "file": event.place.file,
        "line": event.place.line,
        "player": event.player,
        "rack": event.rack or None,
        "kind": event.kind,
        "recorded": event.score,
        "total": event.total,
        "notation": checked and checked.notation,
        "score": checked and checked.score,
        "why": checked and checked.why,
        "best": top and top.best,
        "best_plays": list(top.best_plays) if top else [],
        "faults": faults,
    }


def _turn_row(turn: Turn) -> tuple[str, ...]:
    event, checked, top, _ = turn
    remarks = [f"recorded as {event.score}"] if turn.is_misscored else []
    if checked and checked.why:
        remarks.append(checked.why)
    return (
        event.player,
        event.rack,
        checked.notation if checked else f"({' '.join(filter(None, (event.kind, event.text)))})",
        str((checked or event).score),
        str(event.total),
        *((top.best_plays[0], str(top.best)) if top and top.count else ("", "")),
        "; ".join(remarks),
    )


def game_lines(turns: Sequence[Turn]) -> Iterator[str]:
    heading = ("player", "rack", "play", "score", "total", "best play", "score", "")
    yield from _aligned([heading, *map(_turn_row, turns)], [3, 4, 6])
    yield from (f"{turn.event.place}: {fault}" for turn in turns for fault in turn.faults)
    plays, wrong = sum(turn.checked is not None for turn in turns), sum(turn.is_misscored for turn in turns)
    faults = sum(len(turn.faults) for turn in turns)
    but = f", but the record has {counted(faults, 'fault')}" if faults and not wrong else ""
    yield f"{plays - wrong} of {counted(plays, 'recorded score')} reproduced{but}"
