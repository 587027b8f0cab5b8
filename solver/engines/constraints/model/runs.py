"""Terms for the runs in a line, whether written with `run_lengths` or by splitting a text."""

from collections.abc import Sequence

from solver.core.logic_builtins import run_lengths
from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.algebra import apply, term
from solver.engines.constraints.model.terms import Call, Function, Predicate
from solver.values.base import Value


def _lengths(*marks: bool) -> Value:
    return run_lengths(marks)


def _has_lengths(wanted: Sequence[int], *marks: bool) -> bool:
    return run_lengths(marks) == wanted


class RunLengths(Call):
    """The lengths of the runs of some safe conditions."""

    def __init__(self, marks: Sequence[Value]) -> None:
        self.marks = marks
        super().__init__(_lengths, list(map(term, marks)), safe=True)

    def length(self) -> Value:
        befores = [False, *self.marks]
        starts = (algebra.both(algebra.negation(a), b) for a, b in zip(befores, self.marks, strict=False))
        return algebra.total((1, term(start)) for start in starts)

    def equal(self, lengths: Value) -> Value:
        is_possible = all(isinstance(length, int) and length > 0 for length in lengths)
        return is_possible and sum(lengths) + len(lengths) - 1 <= len(self.marks) and HasRuns(self.marks, lengths)


class HasRuns(Predicate):
    """Whether the runs have given lengths, which an automaton can tell. It starts in state 0."""

    def __init__(self, marks: Sequence[Value], lengths: Sequence[int]) -> None:
        self.marks = list(map(term, marks))
        super().__init__(_has_lengths, [term(lengths), *self.marks], safe=True)
        # A state for each mark of the shortest line that fits, with a gap at each end. A gap may repeat.
        self.shortest = shortest = [False, *(mark for length in lengths for mark in [True] * length + [False])]
        self.steps = {(state, False): state for state, mark in enumerate(shortest) if not mark}
        self.steps |= {(state, mark): state + 1 for state, mark in enumerate(shortest[1:])}
        self.ends = range(len(shortest))[-2:]


class Split(Call):
    """A text of known length, split at one character. `marks` tell where that character is not."""

    def __init__(self, function: Function, text: Value, letters: Sequence[Value], gap: Sequence[str]) -> None:
        super().__init__(function, list(map(term, (text, *gap))), safe=True)
        self.has_empties = bool(gap)
        self.marks = [apply(_is_ink, letter, *gap, safe=True) for letter in letters]


def _is_ink(letter: str, gap: str | None = None) -> bool:
    return letter != gap if gap else not letter.isspace()
