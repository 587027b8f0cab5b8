"""Writing the statements of C++ functions."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from solver.core.types import Type
from solver.engines.native.cpp_names import CppNames

ERROR, RETURN = "error", "return"  # what an off-board read can lead to, besides the label of a move's next binding
_SIMPLE = re.compile(r"-?[\w:]+(\{\d*\})?")
_KEPT = re.compile(r"\w+_\d+\(\)")  # the use of a value that no state affects


@dataclass
class _Body:
    """The function being printed."""

    off_board: str
    lines: list[str] = field(default_factory=list)
    known: dict[str, str] = field(default_factory=dict)  # the variable that holds each of some expressions
    exits: set[str] = field(default_factory=set)  # those of `off_board` that have been used
    cycle: Collection[object] = ()  # the functions that may call it back


class Statements:
    """A function is added to `functions` when it is finished, and so comes after those that it uses."""

    def __init__(self) -> None:
        self.cpp = CppNames()
        self.functions: list[str] = []
        self._body = _Body(ERROR)

    def function(self, head: str, off_board: str, fill: Callable[[], None]) -> bool:
        """Prints a function, and says whether it may return with `off_board` set."""
        outer, self._body = self._body, _Body(off_board)
        with self._block(head):
            fill()
        inner, self._body = self._body, outer
        self.functions.append("\n".join(inner.lines))
        return RETURN in inner.exits

    def _say(self, *lines: str) -> None:
        self._body.lines += lines

    @contextmanager
    def _block(self, head: str = "") -> Iterator[None]:
        self._say(f"{head} {{".lstrip())
        with self._scope():
            yield
        self._say("}")

    @contextmanager
    def _scope(self) -> Iterator[None]:
        outer, self._body.known = self._body.known, dict(self._body.known)
        yield
        self._body.known = outer

    @contextmanager
    def _off_board_goes_to(self, target: str) -> Iterator[None]:
        outer, self._body.off_board = self._body.off_board, target
        yield
        self._body.off_board = outer

    def _held(self, text: str) -> str:
        """A name for the expression's value, declaring a variable unless it is simple already."""
        if _SIMPLE.fullmatch(text):
            return text
        self._say(f"const auto {(name := self.cpp.fresh('value'))} = {text};")
        if _KEPT.fullmatch(text):
            self._body.known[text] = name
        return name

    def _declared(self, of: Type, start: str = "{}") -> str:
        self._say(f"{self.cpp.type(of)} {(name := self.cpp.fresh('result'))} = {start};")
        return name

    def _unless_off_board(self, text: str) -> str:
        target = self._body.off_board
        if target == ERROR:
            return f"on_the_board({text})"
        name = self._held(text)
        self._body.exits.add(target)
        self._say("if (off_board) return {};" if target == RETURN else f"if (left_the_board()) goto {target};")
        return name

    def _shared(self, text: str, may_leave_board: bool) -> str:
        """Like `_held`, but reuses an earlier variable: the C++ compiler cannot merge repeats of `board[at + d]`."""
        known = self._body.known
        if text not in known:
            known[text] = self._held(self._unless_off_board(text) if may_leave_board else text)
        return known[text]
