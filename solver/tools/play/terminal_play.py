"""`puzzle play`: what it shows, and what each entry does."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from solver.base.errors import LimitReached, counted, suggest
from solver.queries.notation import written_moves
from solver.tools.play.playthrough import LegalMove, Playthrough
from solver.values.base import brief
from solver.values.dice import Die
from solver.values.directions import COMPASS, FACES, Direction
from solver.views.scene.scenes import SceneBuilder
from solver.views.text.answers import described, listed_moves
from solver.views.text.text_boards import ARROWS, draw_panel, is_too_large, printable
from solver.writing.yaml_values import text_literal

COMMANDS = ("undo", "restart", "hint", "quit")
_MOST_LISTED = 60


class TerminalPlay:
    """`limits` opens the time and memory limits, which hold for each turn and not for the player's thinking."""

    def __init__(
        self, playthrough: Playthrough, has_keys: bool, limits: Callable[[], AbstractContextManager[object]]
    ) -> None:
        self.playthrough, self.has_keys, self.limits = playthrough, has_keys, limits
        self.is_over = False
        self._moves: list[LegalMove] = []
        self._news: list[str] = []  # what has happened since the last position was shown
        self._builder = SceneBuilder(playthrough.space.scope, [playthrough.space.record(playthrough.start)._items()])

    def instructions(self) -> Iterator[str]:
        yield "Type a move or its number, or: undo, restart, hint, quit."
        if self.has_keys and any(move.way for move in self._moves):
            is_slanted = any(move.way in COMPASS[1::2] for move in self._moves)
            slanted = " Home, PageUp, End and PageDown are ↖ ↗ ↙ ↘." if is_slanted else ""
            yield f"Arrow keys move, Backspace undoes and Tab gives a hint.{slanted}"
        elif self.has_keys:
            yield "Backspace undoes and Tab gives a hint."
        if (count := len(self.playthrough.space.starts)) > 1:
            yield f"There are {count:,} starts; `restart N` picks one."

    def position(self) -> list[str]:
        """The lines to print for the present state."""
        news, self._news = self._news, []
        with self.limits():
            return [*news, *self._position()]

    def _position(self) -> Iterator[str]:
        playthrough = self.playthrough
        values = playthrough.space.record(playthrough.state)._items()
        scene = self._builder_for(values).scene(values)
        for panel in scene.panels:
            yield from draw_panel(self._builder, panel, landmarks=True)
            if is_too_large(panel.board):
                scene.notes |= {piece.name: values[piece.name] for piece in panel.pieces if piece.name in values}
        for name, die in scene.dice.items():
            faces = ", ".join(f"{face} {brief(die[face], 20)}" for face in FACES) if isinstance(die, Die) else die
            yield printable(f"{name}: {faces}")
        yield from (printable(f"{name} = {brief(value, 2000)}") for name, value in scene.notes.items())
        yield from self._status()

    def _status(self) -> Iterator[str]:
        playthrough, route = self.playthrough, self.playthrough.route
        tally = f"{counted(len(route.steps), 'move')}, cost {route.cost}"
        if playthrough.is_solved:
            self.is_over = True
            yield f"Solved in {tally}."
        else:
            yield from self._going_on(tally)

    def _going_on(self, tally: str) -> Iterator[str]:
        playthrough, made = self.playthrough, self.playthrough.made
        if made:
            yield f"so far: {tally}"
        if (loss := playthrough.space.loss(playthrough.state)) is not None:
            self._moves = []
            yield from (printable(f"Lost: {loss}"), "Undo, or restart.")
            return
        yield self._offer()
        if playthrough.is_hopeless():
            yield "The goal can no longer be reached: undo, or restart." if made else "The goal cannot be reached."

    def _offer(self) -> str:
        """The moves that the next entry may choose from."""
        self._moves = self.playthrough.legal_moves()
        shown = [self._named(number, move) for number, move in enumerate(self._moves[:_MOST_LISTED], 1)]
        if len(self._moves) > _MOST_LISTED:
            shown.append(f"and {len(self._moves) - _MOST_LISTED:,} more")
        return listed_moves(shown, width=80) if shown else "No move applies."

    def _builder_for(self, values: dict[str, object]) -> SceneBuilder:
        """On a plane, the view grows to hold wherever the player has been."""
        space = self.playthrough.space
        if any(not panel.name for panel in self._builder.scene(values).panels):
            symbols = self._builder.symbols
            self._builder = SceneBuilder(
                space.scope, [space.record(state)._items() for state in self.playthrough.route.states]
            )
            self._builder.margin, self._builder.symbols = 4, symbols
        return self._builder

    def _has_numbers(self) -> bool:
        return not any(move.step.label.isdecimal() for move in self._moves)

    def _named(self, number: int, move: LegalMove) -> str:
        arrow = f" {ARROWS[move.way]}" if self.has_keys and move.way in ARROWS else ""
        cost = f" (cost {move.step.cost})" if move.step.cost != 1 else ""
        prefix = f"[{number}] " if self._has_numbers() else ""
        score = f" (score {move.score})" if move.score else ""
        return prefix + printable(move.step.label) + arrow + cost + score

    def enter(self, entry: str | Direction) -> str | None:
        """Acts on a line or a key. Gives a reply, or None when the position has changed."""
        if isinstance(entry, Direction):
            fitting = [move for move in self._moves if move.way == entry]
            if len(fitting) != 1:
                return f"Several moves go {entry}. Type one." if fitting else f"No move goes {entry}."
            self._make(fitting[0])
            return None
        word, _, rest = entry.lower().removeprefix("/").partition(" ")
        # A move wins over a command, since a word game may well have a move `hint`. A `/` forces the command.
        is_command = word in COMMANDS and entry.removeprefix("/").startswith(word)
        is_forced = is_command and entry.startswith("/")
        if not is_forced and (move := self._typed_move(entry, exactly=is_command)):
            self._make(move)
            return None
        if word == "restart":
            return self._restart(rest.strip())
        if word == "undo" and not rest:
            return None if self._undo() else "There is nothing to undo."
        if word == "hint" and not rest:
            return self._hint()
        if word == "quit" and not rest:
            self.is_over = True
            return ""
        if not entry:
            return ""
        mend = suggest(entry, [*(move.step.label for move in self._moves[:1000]), *COMMANDS])
        return printable(f"`{entry}` is not a legal move here" + (f"; {mend}" if mend else "."))

    def _make(self, move: LegalMove) -> None:
        made = self.playthrough.make(move)
        if move.draws:
            self._news.append(f"Outcome: {printable(made.step.label)}.")

    def _typed_move(self, entry: str, exactly: bool) -> LegalMove | None:
        exact = [move for move in self._moves if move.step.label == entry]
        alike = [move for move in self._moves if move.step.label.lower().split() == entry.lower().split()]
        if exact or (not exactly and len({move.step.label for move in alike}) == 1):
            return (exact or alike)[0]
        numbered = {str(number): move for number, move in enumerate(self._moves, 1)}
        return numbered.get(entry) if self._has_numbers() else None

    def _undo(self) -> bool:
        if not self.playthrough.made:
            return False
        self.playthrough.made.pop()
        return True

    def _restart(self, number: str) -> str | None:
        starts = self.playthrough.space.starts
        if number and not (number.isdecimal() and len(number) < 20 and 1 <= int(number) <= len(starts)):
            return f"`restart` takes a number from 1 to {len(starts):,}, or none."
        self.playthrough.made.clear()
        self.playthrough.start = starts[int(number) - 1] if number else self.playthrough.start
        return None

    def _hint(self) -> str:
        if self.playthrough.space.goal is None:
            return "This puzzle has no goal, so there is no hint."
        try:
            with self.limits():
                hint = self.playthrough.hint()
        except LimitReached as error:
            return f"No hint: {error}."
        if hint is None:
            return "The goal cannot be reached from here."
        return f"Hint: {printable(hint[0].label)}. The best route from here costs {hint[1]}."

    def replay(self) -> Iterator[str]:
        """The moves as a query to paste into the file."""
        playthrough, question = self.playthrough, self.playthrough.question
        labels = [move.step.label for move in playthrough.made]
        if not all(move.replays for move in playthrough.made):
            yield "# Two moves had the same label, and `replay` will take the first. Give them different labels."
        if question.query.start or "goal" in question.query.options:
            yield f"# Add the `start` and `goal` of the query `{question.query.name}`."
        if len(playthrough.space.starts) > 1:
            start = described(playthrough.space.record(playthrough.start)._items())
            yield printable(f"# Add a `start` for {start}, or `replay` takes the start from which these moves do best.")
        if labels:
            for notation, written in written_moves(question.scope.rulebook, labels).items():
                yield f"# {notation}: {written}"
        yield from ("queries:", "  played:", "    find: replay", f"    moves: [{', '.join(map(text_literal, labels))}]")
