"""Running CP-SAT. It works in a thread of its own, so that this one can keep to the limits and hear Ctrl-C.

Only `cp_model_helper` is imported: `cp_model` would bring pandas, which takes longer than most puzzles do.
"""

from collections.abc import Callable, Generator, Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from ortools.sat.python import cp_model_helper

from solver.base.limits import Run, tick

_helper: Any = cp_model_helper
_SECONDS_BETWEEN_TICKS = 0.02
_LINES_AT_ONCE = 20_000
# One worker, so that a problem always has the same solutions in the same order.
_ALWAYS = "num_workers:1 catch_sigint_signal:false "


class _Handoff(_helper.SolutionCallback):  # type: ignore[misc]
    """Holds the solver still at each solution, until the thread that asked for it has read it."""

    def __init__(self, events: SimpleQueue[Any]) -> None:
        super().__init__()
        self.events, self.resumed, self.is_wanted = events, SimpleQueue[None](), True

    def OnSolutionCallback(self) -> None:
        if self.is_wanted:
            self.events.put(self)
            self.resumed.get()
        if not self.is_wanted:
            self.StopSearch()


class Solver:
    """Runs CP-SAT on a model given as lines of text, which may gain more lines between runs."""

    def __init__(self, lines: Sequence[str], run: Run) -> None:
        self._lines, self._run = lines, run
        self._model, self._read = _helper.CpModelProto(), 0
        self.is_finished = False  # the last search saw every solution, or proved that its last one is the best

    def _model_with(self, extra: str) -> Any:
        while self._read < len(self._lines):
            tick()
            lines = self._lines[self._read : self._read + _LINES_AT_ONCE]
            _merge(self._model, "\n".join(lines))
            self._read += len(lines)
        if not extra:
            return self._model
        (model := _helper.CpModelProto()).copy_from(self._model)
        _merge(model, extra)
        return model

    def solutions(self, parameters: str, extra: str = "") -> Generator[Callable[[int], int], None, None]:
        """Yields a function that reads each solution, valid until the next. `extra` is text for this run alone."""
        model, wrapper, events = self._model_with(extra), _helper.SolveWrapper(), SimpleQueue[Any]()
        _merge(settings := _helper.SatParameters(), _ALWAYS + parameters)
        wrapper.set_parameters(settings)
        wrapper.add_solution_callback(handoff := _Handoff(events))
        self.is_finished, before = False, self._run.visited

        def solve() -> None:
            try:
                events.put(wrapper.solve(model))
            except Exception as error:
                events.put(error)

        thread = Thread(target=solve, name="CP-SAT", daemon=True)
        try:
            thread.start()
            while (event := _next(events)) is handoff:
                self._run.visited = before + handoff.NumBranches()
                yield handoff.SolutionIntegerValue
                handoff.resumed.put(None)
        finally:
            handoff.is_wanted = False
            handoff.resumed.put(None)
            while thread.is_alive():
                wrapper.stop_search()
                thread.join(_SECONDS_BETWEEN_TICKS)
        if isinstance(event, Exception):
            raise event
        if event.status.name == "MODEL_INVALID":
            raise RuntimeError(f"a bug in the cpsat engine: {event.solution_info[:500]}")
        self._run.visited = before + event.num_branches
        self.is_finished = event.status.name in ("OPTIMAL", "INFEASIBLE")


def _merge(message: Any, text: str) -> None:
    if not message.merge_text_format(text):
        raise RuntimeError("a bug in the cpsat engine: CP-SAT cannot read its model")


def _next(events: SimpleQueue[Any]) -> Any:
    while True:
        tick()
        try:
            return events.get(timeout=_SECONDS_BETWEEN_TICKS)
        except Empty:
            continue
