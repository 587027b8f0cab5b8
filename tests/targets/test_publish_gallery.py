"""Every gallery puzzle, published and finished in a real browser. Python is the oracle for the WebAssembly."""

import base64
import random

import pytest

from solver.queries.instance import load, loads
from solver.queries.question import space_of
from solver.targets.page.html_file import script
from solver.targets.page.move_levels import question_of
from solver.targets.page.packs import page_for
from solver.tools.play.playthrough import Playthrough
from solver.values.base import ordered
from solver.values.boards import Board
from solver.values.dice import ArrowDie, Die
from solver.values.records import Record
from tests.support.paths import ROOT
from tests.support.published import unpacked, with_level
from tests.support.random_rules import random_rulebook

GALLERY = [path for path in sorted(ROOT.glob("puzzles/*/*.yaml")) if path.parent.name != "generators"]
ONLY_COUNTED = {"cube-nets", "orientations", "round-trips", "self-avoiding-walks"}  # there is nowhere to get to
NEED_PYTHON = {"endgame"}  # word plays have no compiled form
WALK = """
async ([program, blobs, places]) => {
  const engine = await Engine.of(program, blobs.map((each) => Uint8Array.from(atob(each), (c) => c.charCodeAt(0))));
  const plain = (value) =>
    value instanceof Cell ? [value.x, value.y]
    : value instanceof Entries ? value.entries.map(plain)
    : value instanceof Die ? value.faces.map(plain)
    : itemsOf(value)?.map(plain) ?? value;
  const start = engine.starts()[0];
  let state = start;
  return places.map((place) => {
    const [{ values, isGoal }, moves] = [engine.look(state), engine.moves(state)];
    state = moves[place]?.state ?? start;
    const variables = program.state[2].map((name) => plain(values.get(name)));
    return [variables, isGoal, moves.map(({ label, cost }) => [label, cost])];
  });
}
"""


def plain(value):
    if isinstance(value, Board):
        return [[list(cell), plain(value[cell])] for cell in value.cells]
    if isinstance(value, ArrowDie):
        return list(value.arrows)
    if isinstance(value, dict | Record):
        return [plain(each) for each in (value if isinstance(value, dict) else value._items()).items()]
    if isinstance(value, tuple | frozenset | Die):
        items = value.faces if isinstance(value, Die) else ordered(value) if isinstance(value, frozenset) else value
        return list(map(plain, items))
    return value


def hold_equal_on_a_random_walk(player, puzzle, html):
    space, chance, places, wanted = space_of(question_of(puzzle)), random.Random(1), [], []
    state = space.starts[0]
    for _ in range(60):
        steps = list(space.steps(state))
        wanted.append([plain(state), space.is_goal(state), [[step.label, step.cost] for step in steps]])
        places.append(chance.randrange(len(steps)) if steps else 0)
        state = steps[places[-1]].state if steps else space.starts[0]
    pack, blobs = unpacked(html)
    given = [pack["levels"][0]["program"], [base64.b64encode(each).decode() for each in blobs], places]
    assert player.page.evaluate(f"given => {{ {script('engine.js')} return ({WALK})(given); }}", given) == wanted


def replay(player, puzzle):
    playthrough = Playthrough(question_of(puzzle))
    if playthrough.hint() is None:
        return player.click("It cannot be done")
    while not playthrough.is_solved:
        step = playthrough.hint()[0]
        playthrough.made.append(next(each for each in playthrough.legal_moves() if each.step == step))
        player.move(step.label)
    return player.sees(".ending", f"Solved in {len(playthrough.made)} move")


def take_hints(player):
    while True:
        player.page.wait_for_selector("button[title=H]:enabled, .ending b")
        if player.ending:
            return
        player.press("h")
        player.page.wait_for_selector("button.hinted", state="attached")
        player.page.eval_on_selector(".controls details", "fold => fold.open = true")
        player.page.click("button.hinted")


def fill_in(player, html):
    if not player.level["isPossible"]:
        return player.click("It cannot be done")
    solution = player.level["solution"]
    player.open(with_level(html, solution=None)).fill_in(solution)  # so that only the compiled rules can tell a win
    return None


@pytest.mark.parametrize("seed", range(4))
def test_random_rules_move_as_they_do_in_python(seed, player):
    puzzle = loads(random_rulebook(seed))
    hold_equal_on_a_random_walk(player, puzzle, html := page_for(puzzle, 2))
    player.open(html).has_moved(0)


@pytest.mark.parametrize("path", GALLERY, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_gallery_puzzle_can_be_finished(path, player):
    html, book = page_for(puzzle := load(path)), puzzle.rulebook
    if path.stem in ONLY_COUNTED | NEED_PYTHON or not (book.state or book.variables):
        assert not player.open(html).page.locator(".answer figure").first.is_visible()
        player.page.get_by_text("Show the answer").click()
        assert player.page.locator(".answer figure").first.is_visible()
        return
    if book.state:
        hold_equal_on_a_random_walk(player, puzzle, html)
    assert not player.open(html).ending
    if book.game:
        take_hints(player)
    elif player.level.get("valued"):
        take_hints(player)
        while player.ending == "lost" and book.has_chance:  # by bad luck
            player.press("r")
            take_hints(player)
    elif book.state:
        replay(player, puzzle)
    else:
        fill_in(player, html)
    assert player.ending == "won"
