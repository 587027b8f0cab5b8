"""Small constraint puzzles to publish. Tests share their pages, and so their builds."""

from functools import cache

from solver.queries.instance import load, loads
from solver.targets.page.packs import page_for
from tests.support.paths import ROOT

RING = "rules: crossword\ngiven: {grid: ['C..', '.#.', '...'], words: [cat, cow, ten, win, cub, cot, tan, ban, bin]}"
PLANETS = """
rules: crossword
given: {words: [planets, spark, snowy, usher], grid: ['_##_##_', '___n___', '_##_##_', '_##_##_', '_##_##_']}
"""
BRIDGES = "rules: hashi\ngiven: {grid: ['2.2.2', '.....', '3...2', '.....', '2.1..']}"
YAJILIN = "rules: yajilin\ngiven: {grid: ['. . . . .', '. . . . .', '. . . 2W .', '. . . . .', '. . . . 0N']}"
BOXES = """
let: {board: "square(['2.2', '2..'])", clues: board.find_all('2')}
variables:
  box: {for: k in clues, in: "[b for b in board.blocks(2, 1) + board.blocks(1, 2) if k in b]"}
constraints:
  cover: all(sum(c in box[k] for k in clues) == 1 for c in board.cells)
show: {grid: dashes, regions: box.values()}
"""
PAIRS = """
let: {board: 'square(width=3, height=2)'}
variables: {side: {for: c in board.cells, in: range(3)}}
constraints: {sizes: 'sorted(side.values()) == [0, 0, 1, 1, 2, 2] and side[0, 0] == side[0, 1]'}
show: {regions: side}
"""
FLEET = """
rules: battleships
given: {grid: ['<...', '....', '....', '....'], fleet: [2, 1, 1], rows: [2, 0, 1, 1], columns: [2, 1, 0, 1]}
"""
TRAY = "rules: packing\ngiven: {grid: ['....', '....'], pieces: [LLL/L.., JJJ/..J]}"
NUMBERS = """
let: {board: "square(['1..'])"}
variables: {n: {for: c in board.find_all('.'), in: "range(1, 41)"}}
"""
LOOP = "rules: slitherlink\ngiven: {grid: ['...', '...', '..2']}"


@cache
def page(name):
    """Of a gallery puzzle, or of the text of a file."""
    return page_for(loads(name) if "\n" in name else load(ROOT / "puzzles" / f"{name}.yaml"))
