"""A word game's board with its premiums, its tiles and a play."""

from collections.abc import Callable, Iterator, Sequence

from solver.values.words.board_and_rack import BoardAndRack
from solver.values.words.plays import Play
from solver.values.words.positions import Position
from solver.values.words.premiums import Premium, column_name
from solver.views.svg import svg
from solver.views.svg.svg import FAINT, INK, PAPER, Drawing, Point, tag

_LETTER_COLORS = {2: "#cfe6f7", 3: "#86b9e8"}
_WORD_COLORS = {2: "#f9d5d0", 3: "#ee9187"}
_TILE, _NEW_TILE, _EMPTY = "#f1dcae", "#ffd84d", "#f3f1ea"
_MARGIN = 22
_MOST_LISTED = 10
_MOST_STEPS = 50


def _tile(at: Point, size: float, name: str, points: int, is_new: bool = False) -> str:
    """A new tile has a heavy edge. A blank is in lower case, and has no points."""
    x, y = at
    edge = {"stroke": INK if is_new else "#a88f57", "stroke_width": size / (13 if is_new else 34)}
    square = {"x": x + size * 0.04, "y": y + size * 0.04, "width": size * 0.92, "height": size * 0.92, "rx": size / 9}
    face = tag("rect", **square, fill=_NEW_TILE if is_new else _TILE, **edge)
    face += svg.label((x + size * 0.46, y + size * 0.47), name, size * 0.56, size * 0.7, font_weight=600)
    return face + svg.label((x + size * 0.77, y + size * 0.77), str(points or ""), size * 0.24, size * 0.34)


def _square(at: Point, size: float, premium: Premium) -> str:
    color = _EMPTY
    if premium.word > 1:
        color = _WORD_COLORS.get(premium.word, "#e06a8c")
    elif premium.letter > 1:
        color = _LETTER_COLORS.get(premium.letter, "#a79be8")
    words = "".join(f"{factor}{sign}" for factor, sign in ((premium.letter, "L"), (premium.word, "W")) if factor > 1)
    center = at[0] + size / 2, at[1] + size / 2
    mark = svg.label(center, "★", size * 0.6) if premium.start else svg.label(center, words, size * 0.32, size * 0.9)
    return tag("rect", x=float(at[0]), y=float(at[1]), width=size, height=size, fill=color, stroke=PAPER) + mark


def board(position: BoardAndRack, play: Play | None = None) -> Drawing:
    premiums, values = position.game.premiums, position.tile_values
    size = max(12, min(34, 800 // max(premiums.width, premiums.height)))

    def corner(square: int) -> Point:
        return _MARGIN + square % premiums.width * size, _MARGIN + square // premiums.width * size

    names: list[tuple[Point, str]] = [((_MARGIN + (x + 0.5) * size, 11), column_name(x)) for x in range(premiums.width)]
    names += [((9, _MARGIN + (y + 0.5) * size), str(y + 1)) for y in range(premiums.height)]
    ground = [svg.label(at, name, min(11, size * 0.6), fill=FAINT) for at, name in names]
    for square, (premium, tile) in enumerate(zip(premiums.squares, position.board.values, strict=True)):
        ground.append(_square(corner(square), size, premium if tile == "." else Premium()))
        ground += [_tile(corner(square), size, tile, values[tile])] if tile != "." else []
    placed = zip(play.placed, play.tiles, strict=True) if play is not None else ()
    new = "".join(_tile(corner(square), size, tile, values[tile], is_new=True) for square, tile in placed)
    whole = Drawing(_MARGIN + premiums.width * size, _MARGIN + premiums.height * size, ["".join(ground), new])
    if position.rack:
        rack = "".join(_tile((36 * n, 0), 34, tile, values[tile]) for n, tile in enumerate(position.rack))
        whole.put(svg.captioned("rack", Drawing(36 * len(position.rack), 34, [rack])), _MARGIN, whole.height + 10)
    return whole


def plays(position: Position, ranked: Sequence[Play]) -> tuple[Drawing, Callable[[], Iterator[tuple[str, Drawing]]]]:
    """The best play on the board beside the runners-up, and each of those in turn."""

    def steps() -> Iterator[tuple[str, Drawing]]:
        for rank, play in enumerate(ranked[:_MOST_STEPS], 1):
            yield f"Play {rank}: {play.notation} for {play.score}", board(position, play)

    rows = [[play.notation, str(play.score), play.leave or ""] for play in ranked[:_MOST_LISTED]]
    listing = svg.table([["play", "score", "leave"], *rows]) if rows else Drawing()
    key = svg.paragraph("2L doubles a letter, and 3W triples a word. Lower case is a blank.", 11, FAINT, width=260)
    return svg.flow([board(position, ranked[0] if ranked else None), svg.column([listing, key])]), steps
