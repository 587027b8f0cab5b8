"""`puzzle play`'s side of the conversation: what it shows, and what each entry does."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from solver.base.errors import LimitReached, counted, suggest
from solver.queries.notation import written_moves
from solver.tools.play.session import Option, Session
from solver.values.base import brief
from solver.values.dice import Die
from solver.values.directions import COMPASS, FACES, Direction
from solver.views.scene.scenes import Stage
from solver.views.text.answers import described, listed_moves
from solver.views.text.text_boards import ARROWS, draw_layout, is_too_large, printable
from solver.writing.yaml_values import text_literal

COMMANDS = ("undo", "restart", "hint", "quit")
_MOST_LISTED = 60


class Conversation:
    """`limits` opens the time and memory limits, which hold for each turn and not for the player's thinking."""

    def __init__(self, session: Session, has_keys: bool, limits: Callable[[], AbstractContextManager[object]]) -> None:
        self.session, self.has_keys, self.limits = session, has_keys, limits
        self.is_over = False
        self._options: list[Option] = []
        self._stage = Stage(session.space.scope, [session.space.record(session.start)._items()])

    def instructions(self) -> Iterator[str]:
        yield "Type a move or its number, or: undo, restart, hint, quit."
        if self.has_keys and any(option.way for option in self._options):
            is_slanted = any(option.way in COMPASS[1::2] for option in self._options)
            slanted = " Home, PageUp, End and PageDown are ↖ ↗ ↙ ↘." * is_slanted
            yield f"Arrow keys move, Backspace undoes and Tab gives a hint.{slanted}"
        elif self.has_keys:
            yield "Backspace undoes and Tab gives a hint."
        if (count := len(self.session.space.starts)) > 1:
            yield f"There are {count:,} starts; `restart N` picks one."

    def position(self) -> list[str]:
        with self.limits():
            return list(self._position())

    def _position(self) -> Iterator[str]:
        session = self.session
        values = session.space.record(session.state)._items()
        scene = self._stage_for(values).scene(values)
        for layout in scene.layouts:
            yield from draw_layout(self._stage, layout, landmarks=True)
            if is_too_large(layout.board):
                scene.notes |= {piece.name: values[piece.name] for piece in layout.pieces if piece.name in values}
        for name, die in scene.dice.items():
            faces = ", ".join(f"{face} {brief(die[face], 20)}" for face in FACES) if isinstance(die, Die) else die
            yield printable(f"{name}: {faces}")
        yield from (printable(f"{name} = {brief(value, 2000)}") for name, value in scene.notes.items())
        yield from self._standing()

    def _standing(self) -> Iterator[str]:
        session, route = self.session, self.session.route
        tally = f"{counted(len(route.steps), 'move')}, cost {route.cost}"
        if session.is_solved:
            self.is_over = True
            yield f"Solved in {tally}."
            return
        if route.steps:
            yield f"so far: {tally}"
        yield self._offer()
        if session.is_hopeless():
            yield (
                "The goal can no longer be reached: undo, or restart." if route.steps else "The goal cannot be reached."
            )

    def _offer(self) -> str:
        """The moves that the next entry may choose from."""
        self._options = self.session.options()
        shown = [self._named(number, option) for number, option in enumerate(self._options[:_MOST_LISTED], 1)]
        more = [f"and {len(self._options) - _MOST_LISTED:,} more"] * (len(self._options) > _MOST_LISTED)
        return listed_moves(shown + more, width=80) if shown else "No move applies."

    def _stage_for(self, values: dict[str, object]) -> Stage:
        """On a plane, the view grows to hold wherever the player has been."""
        space = self.session.space
        if any(not layout.name for layout in self._stage.scene(values).layouts):
            symbols = self._stage.symbols
            self._stage = Stage(space.scope, [space.record(state)._items() for state in self.session.route.states])
            self._stage.margin, self._stage.symbols = 4, symbols
        return self._stage

    def _has_numbers(self) -> bool:
        return not any(option.step.label.isdecimal() for option in self._options)

    def _named(self, number: int, option: Option) -> str:
        arrow = f" {ARROWS[option.way]}" if self.has_keys and option.way in ARROWS else ""
        cost = f" (cost {option.step.cost})" * (option.step.cost != 1)
        return f"[{number}] " * self._has_numbers() + printable(option.step.label) + arrow + cost

    def enter(self, entry: str | Direction) -> str | None:
        """Acts on a line or a key. Gives a reply, or None when the position has changed."""
        if isinstance(entry, Direction):
            fitting = [option for option in self._options if option.way == entry]
            if len(fitting) != 1:
                return f"{'Several moves go' if fitting else 'No move goes'} {entry}." + " Type one." * bool(fitting)
            self.session.made.append(fitting[0])
            return None
        word, _, rest = entry.lower().removeprefix("/").partition(" ")
        # A move wins over a command, since a word game may well have a move `hint`. A `/` forces the command.
        is_command = word in COMMANDS and entry.removeprefix("/").startswith(word)
        if option := None if is_command and entry[0] == "/" else self._option(entry, exactly=is_command):
            self.session.made.append(option)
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
        mend = suggest(entry, [*(option.step.label for option in self._options[:1000]), *COMMANDS])
        return printable(f"`{entry}` is not a legal move here" + (f"; {mend}" if mend else "."))

    def _option(self, entry: str, exactly: bool) -> Option | None:
        exact = [option for option in self._options if option.step.label == entry]
        alike = [option for option in self._options if option.step.label.lower().split() == entry.lower().split()]
        if exact or (not exactly and len({option.step.label for option in alike}) == 1):
            return (exact or alike)[0]
        numbered = {str(number): option for number, option in enumerate(self._options, 1)}
        return numbered.get(entry) if self._has_numbers() else None

    def _undo(self) -> bool:
        return bool(self.session.made and self.session.made.pop())

    def _restart(self, number: str) -> str | None:
        starts = self.session.space.starts
        if number and not (number.isdecimal() and len(number) < 20 and 1 <= int(number) <= len(starts)):
            return f"`restart` takes a number from 1 to {len(starts):,}, or none."
        self.session.made.clear()
        self.session.start = starts[int(number) - 1] if number else self.session.start
        return None

    def _hint(self) -> str:
        if self.session.space.goal is None:
            return "This puzzle has no goal, so there is no hint."
        try:
            with self.limits():
                hint = self.session.hint()
        except LimitReached as error:
            return f"No hint: {error}."
        if hint is None:
            return "The goal cannot be reached from here."
        return f"Hint: {printable(hint[0].label)}. The best route from here costs {hint[1]}."

    def replay(self) -> Iterator[str]:
        """The moves as a query to paste into the file."""
        session, question = self.session, self.session.question
        labels = [option.step.label for option in session.made]
        if not all(option.replays for option in session.made):
            yield "# Two moves had the same label, and `replay` will take the first. Give them different labels."
        if question.query.start or "goal" in question.query.options:
            yield f"# Add the `start` and `goal` of the query `{question.query.name}`."
        if len(session.space.starts) > 1:
            start = described(session.space.record(session.start)._items())
            yield printable(f"# Add a `start` for {start}, or `replay` takes the start from which these moves do best.")
        for notation, moves in written_moves(question.scope.rulebook, labels).items() if labels else ():
            yield f"# {notation}: {moves}"
        yield from ("queries:", "  played:", "    find: replay", f"    moves: [{', '.join(map(text_literal, labels))}]")
