"""What every engine offers to `queries/scheduler.py`, which chooses among them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class CannotAnswer(Exception):
    """This engine cannot answer this question; the message says why. Unless that is final, it may be asked again."""

    def __init__(self, why: str, is_final: bool = True) -> None:
        super().__init__(why)
        self.is_final = is_final


class Engine(ABC, Generic[T]):
    """One way to answer one question. Every engine for a question must give the same answer, ties aside."""

    name: str  # as `-v` prints it

    @abstractmethod
    def answer(self) -> T:
        """Does the work, or raises `CannotAnswer`. It may be cancelled at any check of the limits, and asked again."""

    def prepare(self, running: str, seconds: float) -> bool:
        """Called before an earlier engine starts, and at each check of the limits while it runs.

        `seconds` is that engine's time since the last call. Gives whether this one should take over now, or raises
        `CannotAnswer`.
        """
        return False

    def stand_down(self, running: str, seconds: float, is_answered: bool) -> None:
        """Called when the question is over, with an answer or an error, to free or to keep what was prepared."""

    def holds_memory(self) -> bool:
        """Whether what it has prepared may be why another engine ran out of memory."""
        return False


class SimpleEngine(Engine[T]):
    """An engine that needs no preparation."""

    def __init__(self, name: str, work: Callable[[], T]) -> None:
        self.name, self._work = name, work

    def answer(self) -> T:
        return self._work()
