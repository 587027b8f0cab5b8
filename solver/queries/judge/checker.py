"""Other people's programs that judge an output, for problems with several right answers."""

import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from solver.base import files
from solver.base.errors import LimitReached, PuzzleError
from solver.base.processes import split_command
from solver.queries.judge.commands import run_command

_ARGUMENTS = {
    "default": "input expected actual",
    "testlib": "input actual expected",
    "kattis": "input expected feedback_folder",
}
CHECKER_STYLES = tuple(_ARGUMENTS)
_KATTIS_ACCEPTS, _KATTIS_REJECTS, _TESTLIB_FAILS = 42, 43, 3
# A careless checker reads any word as 0, which may be the answer, so a number is tried as well.
_NONSENSE = ("this is no answer to anything\n", "-918273645 546372819 -192837465\n")
_SECONDS_FOR_NONSENSE = 5.0  # beyond what the real output took; a checker may loop on what it cannot read
_MOST_SAID = 2000


class UnfitChecker(PuzzleError):
    """No case can be judged with this checker."""


@dataclass(frozen=True)
class Checker:
    """A checker's command. `time_limit` is for each run of it."""

    command: str
    style: str = "default"
    time_limit: float | None = None
    folder: str | None = None  # where it runs, if not in the working folder
    style_option: str = "--checker-style"  # as advice names it

    def complaint(self, case: Path, answer: Path | None, actual: str) -> str | None:
        """None if the checker accepts the output, else what it said. With no `answer`, it is given an empty file."""
        began = monotonic()
        status, said = self._run(case, answer, actual, self.time_limit)
        if not self._accepts(status):
            return self._rejection(status, said)
        # Where nothing is to be printed, a correct checker may read nothing.
        if self not in _known_to_reject and (actual.strip() or not answer or files.read_bytes(answer).strip()):
            self._try_nonsense(case, answer, monotonic() - began + _SECONDS_FOR_NONSENSE)
            _known_to_reject.add(self)
        return None

    def _accepts(self, status: int) -> bool:
        return status == (_KATTIS_ACCEPTS if self.style == "kattis" else 0)

    def _rejection(self, status: int, said: str) -> str:
        is_broken = {"testlib": status == _TESTLIB_FAILS, "kattis": status != _KATTIS_REJECTS}.get(self.style)
        if is_broken or status < 0:
            how = f"signal {-status}" if status < 0 else f"status {status}"
            why = f"the checker itself failed, with {how}"
            raise PuzzleError(f"{why}: {said}" if said else why, mend=self._mend())
        said = said or f"the checker gave status {status}"
        if self.style != "kattis" and status in (_KATTIS_ACCEPTS, _KATTIS_REJECTS):
            return f"{said}; for a Kattis validator, pass `{self.style_option} kattis`"
        return said

    def _try_nonsense(self, case: Path, answer: Path | None, seconds: float) -> None:
        """Raises if the checker accepts nonsense, as one does that takes its files in another order."""
        for nonsense in _NONSENSE:
            try:
                status, said = self._run(case, answer, nonsense, min(seconds, self.time_limit or seconds))
            except LimitReached:
                return
            if self.style == "default" and status == _TESTLIB_FAILS and said.startswith("FAIL"):
                why = f"the checker `{self.command}` takes the output for the jury's answer, as testlib would"
                raise UnfitChecker(why, mend=self._mend())
            if not self._accepts(status):
                return
        why = f"the checker `{self.command}` accepts anything: it passed nonsense as the output for {case.name}"
        raise UnfitChecker(why, mend=self._mend())

    def _mend(self) -> str:
        others = (
            f"`{self.style_option} {style}` gives `{_ARGUMENTS[style]}`" for style in _ARGUMENTS if style != self.style
        )
        return f"it was given `{_ARGUMENTS[self.style]}`; {', and '.join(others)}"

    def _run(self, case: Path, answer: Path | None, actual: str, seconds: float | None) -> tuple[int, str]:
        """The program's exit status, and what it said."""
        try:
            with tempfile.TemporaryDirectory(prefix="puzzlewright-", ignore_cleanup_errors=True) as name:
                folder = Path(name)
                output, empty, log, feedback = (folder / each for each in ("actual.out", "none.ans", "log", "feedback"))
                output.write_bytes(actual.encode(errors="backslashreplace"))
                empty.touch()
                feedback.mkdir()
                places = {
                    "input": files.on_disk(case, folder / "case.in"),
                    "expected": files.on_disk(answer, folder / "expected.ans") if answer else empty,
                    "actual": output,
                    "feedback_folder": f"{feedback}{os.sep}",
                }
                arguments = [str(places[each]) for each in _ARGUMENTS[self.style].split()]
                command = [*(split_command(self.command) or [self.command]), *arguments]
                given = output if self.style == "kattis" else Path(os.devnull)
                status = run_command(command, "the checker", given, log, log, seconds, self.folder)
                return status, "\n".join(filter(None, map(_start_of, (feedback / "judgemessage.txt", log))))
        except (OSError, ValueError) as error:
            raise UnfitChecker(f"cannot run the checker `{self.command}`: {error}") from None


_known_to_reject: set[Checker] = set()  # those that this process has seen reject nonsense


def _start_of(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return file.read(_MOST_SAID).decode(errors="replace").strip()
    return ""
