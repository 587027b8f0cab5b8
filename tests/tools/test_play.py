"""`puzzle play`, through a pseudo-terminal and through a pipe."""

import json
import os
import re
import select
import subprocess

import pytest

import solver
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import PUZZLE, ROOT

COURTYARD = ROOT / "puzzles/dice/courtyard.yaml"
KEYS = {"N": "\x1b[A", "S": "\x1b[B", "E": "\x1b[C", "W": "\x1bOD"}
COUNTER = """
state: {n: 0}
moves:
  add: {if: n < 9, then: {n: n + 2}}
  odd: {if: n == 0, then: {n: 1}}
goal: n == 4
"""


class Terminal:
    def __init__(self, *arguments):
        self.termios, self.fcntl = pytest.importorskip("termios"), pytest.importorskip("fcntl")
        self.ours, self.theirs = os.openpty()
        self.modes = self.termios.tcgetattr(self.theirs)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs)
        command = [PUZZLE, "play", *map(str, arguments)]
        self.process = subprocess.Popen(command, **streams, start_new_session=True, preexec_fn=self._take_control)
        self.unread = b""

    def _take_control(self):
        self.fcntl.ioctl(0, self.termios.TIOCSCTTY, 0)  # so that Ctrl-C becomes a signal

    def type(self, keys, until):
        """What is printed up to the end of the pattern `until`."""
        os.write(self.ours, keys.encode())
        while not (found := re.search(until.encode(), self.unread, re.DOTALL)):
            assert select.select([self.ours], [], [], 60)[0], self.unread.decode()
            self.unread += os.read(self.ours, 1 << 16)
        printed, self.unread = self.unread[: found.end()], self.unread[found.end() :]
        return printed.decode().replace("\r\n", "\n")

    def end(self):
        """The exit status, once the terminal is as it was."""
        status = self.process.wait(60)
        assert self.termios.tcgetattr(self.ours) == self.modes
        return status


@pytest.fixture
def terminal():
    opened = []
    yield lambda *arguments: opened.append(Terminal(*arguments)) or opened[-1]
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.ours)
        os.close(each.theirs)


def replayed(rules, printed):
    return solver.loads(f"rules: {rules}\n{printed[printed.rindex('queries:') :]}").ask("played")


@pytest.mark.slow
def test_a_long_search_for_a_hint_needs_no_query_in_the_file(cli, write):
    rules = "state: {n: 1}\nmoves: {step: {then: {n: (n * 48271) % 2147483647}}}\ngoal: n * n == 2"
    done = cli("play", write(rules), "--time-limit", 1, stdin="hint\n")
    assert "No hint: stopped by the time limit" in done.stdout and not done.stderr


def test_a_compiled_hint_has_labels_though_no_query_of_the_file_wants_any(cli, write):
    done = cli("play", write(COUNTER + "queries: {all: {find: reachable}}"), "--engine", "native", stdin="hint\n")
    assert "Hint: add. The best route from here costs 2." in done.stdout


def test_following_hints_with_the_arrow_keys_wins_at_the_least_cost(terminal):
    game = terminal(COURTYARD)
    assert "Arrow keys move" in game.type("", "> ")
    game.type(KEYS["N"], "No move goes north")
    game.type(KEYS["S"], "1 move, cost 1")
    assert "so far" not in game.type("\x7f", r"cube: top 1,.*?moves:")
    game.type("ex\x7f\r", "1 move, cost 1")
    game.type("restart\r", "cube: top 1,")
    for remaining in range(12, 0, -1):
        hint = re.search(r"Hint: (\w)\. .* costs (\d+)", game.type("\t", r"costs \d+\."))
        assert int(hint[2]) == remaining
        game.type(KEYS[hint[1]], "cube: ")
    printed = game.type("", r"Solved in 12 moves.*\]\r\n")
    assert game.end() == 0
    assert (replayed(COURTYARD, printed).solved, replayed(COURTYARD, printed).cost) == (True, 12)


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)])
def test_leaving_keeps_the_moves_and_restores_the_terminal(terminal, write, key, status):
    game = terminal(write("rules: hex-route\ngiven: {map: [S.., ..G]}"))
    assert "PageDown" in game.type("", "> ")
    game.type("\x1b[6~", "cost 1.*> ")
    assert "moves: ['SE']" in game.type(key, r"find: replay.*\]")
    assert game.end() == status


def test_a_lost_game_is_told_until_the_move_is_undone(cli, write):
    turns = cli("play", write(COUNTER), stdin="odd\nhint\nundo\nad\n1\nADD\n").stdout.split("\n> ")
    assert ["can no longer be reached" in turn for turn in turns] == [False, True, *[False] * 5]
    assert "cannot be reached from here" in turns[2]
    assert "did you mean `add`?" in turns[4]
    assert "Solved in 2 moves" in turns[6]


def test_a_limit_stops_a_hint_and_not_the_game(cli, write):
    endless = write("state: {n: 0}\nmoves: {up: {then: {n: n + 1}}}\ngoal: n < 0")
    result = cli("play", endless, "--time-limit", 1, "--engine", "networkx", stdin="hint\nup\n")
    assert result.returncode == 0
    assert "No hint: stopped by the time limit" in result.stdout
    assert "be reached" not in result.stdout
    assert result.stdout.endswith("moves: ['up']\n")


def test_any_label_can_be_played_and_replayed(cli, write):
    labels = ["hint", "it's", 'a "b": #c', "back\\slash", "é😀", "bell\x07", "7", "NO"]
    rules = write(
        f"given: {{names: {json.dumps(labels, ensure_ascii=False)}}}\nstate: {{n: 0}}\n"
        "moves:\n  next:\n    if: n < len(names)\n    then: {n: n + 1}\n    label: names[n]\ngoal: n == len(names)"
    )
    printed = cli("play", rules, stdin="\n".join(["/hint", *labels])).stdout
    assert "Hint: hint." in printed
    assert "\x07" not in printed
    assert replayed(rules, printed).moves == tuple(labels)


def test_one_of_several_starts_can_be_chosen(cli, write):
    puzzle = write(COUNTER.replace("{n: 0}", "{n: {starts: [0, 2]}}"))
    printed = cli("play", puzzle, stdin="restart 3\nrestart 2\nadd\n").stdout
    assert "from 1 to 2" in printed
    assert "Solved in 1 move," in printed
    assert "# Add a `start` for n = 2," in printed


def test_a_piece_may_come_onto_a_plane_during_the_game(cli, write):
    rules = "let:\n  far: plane().cell(70, 70)\nstate: {at: null}\nmoves: {drop: {then: {at: far}}}\ngoal: at == far"
    printed = cli("play", write(rules), stdin="drop\n").stdout
    assert ". . . . @ . . . ." in printed
    assert "Solved in 1 move," in printed


def test_a_puzzle_with_no_state_is_refused(cli):
    result = cli("play", "dice")
    assert (result.returncode, result.stdout) == (2, "")
    assert "no `state`" in result.stderr


GAMES = ROOT / "puzzles/games"


def test_the_opponent_punishes_a_mistake_and_undo_takes_back_both_moves(cli):
    game = GAMES / "noughts-and-crosses.yaml"
    printed = cli("play", game, "--engine", "networkx", stdin="b2\nundo\nundo\na1\na2\nc3\n").stdout
    turns = printed.split("\n> ")
    assert "You are X." in turns[0] and "Your opponent plays a3." in turns[1]
    assert "X" not in turns[2].partition("player")[0] and "nothing to undo" in turns[3]
    assert "You lose, after 6 moves." in turns[-1]
    assert replayed(game, printed).moves == ("a1", "b2", "a2", "a3", "c3", "c1")


def test_the_second_player_is_told_of_a_win_and_gets_it(cli):
    nim = ("play", GAMES / "nim.yaml", "--set", "sizes=[1, 1]", "--as")
    turns = cli(*nim, "Second", stdin="hint\n1 from B\n").stdout.split("\n> ")
    assert "Your opponent plays 1 from A." in turns[0]
    assert "Hint: 1 from B. You can win in 1 move." in turns[1]
    assert "You win, after 2 moves." in turns[2]
    assert "there is no player `third`" in cli(*nim, "third").stderr
    assert "`--as` is for a game of two" in cli("play", COURTYARD, "--as", "X").stderr


def test_the_opponent_may_move_twice_and_tells_apart_moves_with_one_label(cli, write):
    rules = """
state: {n: 0}
moves: {go: {for: 'k in [1, 2]', if: n < 4, then: {n: n + k}, label: ('go')}}
game: {players: ['A', 'B'], turn: ('AAABBB'[n]), winner: ('A' if n == 4 else 'B' if n in [3, 5] else null)}
"""
    printed = cli("play", write(rules), "--as", "B").stdout
    assert printed.count("Your opponent plays go.") == 2 and "You lose, after 2 moves." in printed


def test_in_a_game_too_large_to_solve_the_opponent_still_avoids_a_quick_loss(cli, write):
    rules = """
state: {n: 1}
moves:
  blunder: {if: n > 0, then: {n: 0}}
  grow: {for: k in range(9), if: n > 0, then: {n: 10 * n + k}}
game: {stuck: win}
"""
    printed = cli("play", write(rules), "--as", "second", "--time-limit", 0.3, "--engine", "networkx").stdout
    assert "Your opponent plays grow 0." in printed
