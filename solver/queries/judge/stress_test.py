"""Looking for an input on which a user's program and a rulebook differ."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError
from solver.base.processes import split_command
from solver.core.tree import Global
from solver.queries.instance import Instance
from solver.queries.judge.cases import CaseReader
from solver.queries.judge.checker import Checker
from solver.queries.judge.commands import how_to_run, run_command
from solver.queries.judge.recorded import first_difference

_SECONDS_A_RUN = 10.0  # for a program of the user's, if there is no time limit
_MOST_QUOTED = 300  # letters of what a failing program said last
_TO_NEXT_CASE = re.compile(r"\s*(\n|\Z)|\A|(?<=\n)")  # blank lines stay with the case before


class Difference(NamedTuple):
    given: str
    expected: str  # by the rulebook
    complaint: str


@dataclass
class StressTest:
    """`answer` gives the rulebook's output for an input and its name. `folder` is for temporary files."""

    puzzle: Instance
    answer: Callable[[str, str], str]
    program: str
    generator: str
    checker: Checker | None
    time_limit: float | None
    folder: Path

    def input_for(self, seed: int) -> str:
        """What the generator prints. The seed takes the place of `{seed}`, or else is its last argument."""
        spelled = self.generator if "{seed}" in self.generator else self.generator + " {seed}"
        command = spelled.replace("{seed}", str(seed))
        printed, fault = self._run(
            command, "the generator", Path(os.devnull), max(self.time_limit or 0, _SECONDS_A_RUN)
        )
        if fault or not printed.strip():
            mend = "`--inputs` takes a command that is given a seed as its last argument, and prints one input"
            raise PuzzleError(f"`{command}` gave no input: {fault or 'it printed nothing'}", mend=mend)
        return printed

    def difference(self, given: str, name: str) -> Difference | None:
        """How the program goes wrong on the input, if it does. The rulebook's own errors and limits are raised."""
        expected, case, answer = self.answer(given, name), self.folder / "case.in", self.folder / "case.out"
        case.write_bytes(given.encode())
        printed, complaint = self._run(self.program, "the program", case, self.time_limit or _SECONDS_A_RUN)
        if not complaint and self.checker:
            answer.write_bytes(expected.encode(errors="backslashreplace"))
            complaint = self.checker.complaint(case, answer, printed)
        elif not complaint and (found := first_difference(expected, printed)):
            complaint = "line {}: the rulebook prints {!r}, and the program {!r}".format(*found)
        return Difference(given, expected, complaint) if complaint else None

    def shrunk(self, found: Difference) -> Difference:
        """The difference with as few cases as will show it. Values are left alone, since they must stay legal."""
        if (parts := _cases_of(self.puzzle, found.given)) is None:
            return found
        cases, joined = parts
        step = len(cases)
        while step > 1:
            step, at = (step + 1) // 2, 0
            while at < len(cases):
                rest = [*cases[:at], *cases[at + step :]]
                if rest and (smaller := self._difference_if_legal(joined(rest))):
                    found, cases = smaller, rest
                else:
                    at += step
        return found

    def _difference_if_legal(self, given: str) -> Difference | None:
        try:
            return self.difference(given, "a part of the input")
        except (PuzzleError, LimitReached):
            return None

    def _run(self, command: str, name: str, given: Path, seconds: float) -> tuple[str, str | None]:
        """What the command prints, and how it failed, if it did."""
        output, errors = self.folder / "output", self.folder / "errors"
        words = [command]
        try:
            words = split_command(command) or words
            status = run_command(words, name, given, output, errors, seconds)
        except LimitReached as limit:
            return "", str(limit)
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or error
            raise PuzzleError(f"cannot run {name} `{command}`: {why}", mend=how_to_run(words[0])) from None
        if status:
            said = errors.read_bytes().decode(errors="replace").strip().rpartition("\n")[2][:_MOST_QUOTED]
            how = f"signal {-status}" if status < 0 else f"status {status}"
            return "", f"{name} failed with {how}: {said}".removesuffix(": ")
        return files.as_decoded(output.read_bytes().decode(errors="replace")), None


def _cases_of(puzzle: Instance, given: str) -> tuple[list[str], Callable[[Sequence[str]], str]] | None:
    """The text of each case, and a function that makes an input of some of them. None if it cannot be cut up so."""
    reader = CaseReader(puzzle, given, "the input")
    judge, ends = reader.judge, [reader.start]
    count = judge.cases.core if judge.cases else None
    if count and not (isinstance(count, Global) and [*judge.first] == [count.name]):
        return None
    while reader.read() is not None:
        reader.pass_to(reader.tokens.position)
        ends.append(reader.start)
    cuts = []
    for end in ends:
        if not (line_end := _TO_NEXT_CASE.match(given, end)):
            return None  # two cases share a line
        cuts.append(line_end.end())

    def joined(cases: Sequence[str]) -> str:
        head = re.sub(r"\S+", str(len(cases)), given[: cuts[0]]) if count else given[: cuts[0]]
        return head + "".join(cases) + given[cuts[-1] :]

    return [given[start:end] for start, end in pairwise(cuts)], joined
