"""Finding a suite's puzzle files and cases, and the judge rulebook that each case belongs to."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from operator import attrgetter
from pathlib import Path

from solver.base.errors import LimitReached, PuzzleError
from solver.base.limits import ResourceLimits
from solver.language.documents import built_in_names, find_rules, read_document
from solver.queries.judge.recorded import ANSWERS, answer_file, case_file, is_package_metadata
from solver.tools.suite.jobs import Job, Outcome

PUZZLES = (".yaml", ".yml")
SUFFIXES = (*PUZZLES, ".in", *ANSWERS)
_CASE_FOLDERS = ("cases", "test", "tests", "data", "sample", "samples", "secret")  # ours, oj's and Kattis's


def split_id(argument: str) -> tuple[str, str]:
    """The file and the test's name in an id. The name is empty for a path."""
    if "::" not in argument or os.path.lexists(argument):
        return argument, ""
    splits = [(argument[: found.start()], argument[found.end() :]) for found in re.finditer("::", argument)]
    return next((split for split in splits if os.path.lexists(split[0])), splits[0])


def find_jobs(arguments: Iterable[str]) -> list[Job]:
    """A job for each file that paths or test ids name, once, in order. One that cannot run comes with its verdict."""
    finder, found = _Finder(), dict[Path, Job]()
    for path, name in map(split_id, arguments):
        for job in finder.jobs_named(Path(path), name) if name else finder.jobs_at(Path(path)):
            if (first := found.setdefault(job.path, job)).chosen and first is not job:
                found[job.path] = replace(first, chosen=first.chosen + job.chosen) if job.chosen else job
    judged = {job.judge for job in found.values()}
    return [replace(job, has_cases=True) if job.path in judged else job for job in found.values()]


def rules_among(paths: Sequence[str]) -> Path | None:
    """The rulebook, if the paths are one and then files of puzzles in its format."""
    first, *others = paths[0], *(split_id(each)[0] for each in paths[1:])
    is_file = first.lower().endswith(PUZZLES) and os.path.isfile(first)
    if not (others and (is_file or first in built_in_names())):
        return None
    ours = SUFFIXES if is_file or os.path.exists(first) else PUZZLES
    if any(os.path.isdir(each) or each.lower().endswith(ours) or is_puzzle_file(Path(each)) for each in others):
        return None
    return None if is_file and not all(map(os.path.isfile, others)) else find_rules(first)


def is_puzzle_file(path: Path) -> bool:
    """A puzzle file that is named on the command line may have any ending."""
    try:
        with ResourceLimits():
            return os.path.isfile(path) and not read_document(path).sections.keys().isdisjoint(("rules", "queries"))
    except (PuzzleError, LimitReached):
        return False


def _job(path: Path, verdict: tuple[Outcome, str] | None = None) -> Job:
    return Job(path.as_posix(), Path(os.path.abspath(path)), verdict=verdict)


def _lacks_rules(path: Path) -> bool:
    return path.suffix.lower() not in SUFFIXES and os.path.isfile(path) and not is_puzzle_file(path)


def _without_rules(path: Path, argument: str) -> Job:
    mend = f"for a file of puzzles, name its rulebook first: `puzzle test RULEBOOK {shlex.quote(argument)}`"
    return _job(path, (Outcome.BAD_INPUT, f"{path} has no rules that can be read\n  {mend}"))


def walk(
    folder: Path, above: tuple[Path, ...] = (), deep: bool = True, suffixes: tuple[str, ...] = SUFFIXES
) -> Iterator[Path | Job]:
    """The files that may be part of a suite, and a verdict for each folder that cannot be read."""
    real = Path(os.path.realpath(folder))
    if any(each.is_relative_to(real) for each in above):  # a link that leads back up
        return
    try:
        entries = sorted((each for each in os.scandir(folder) if each.name[0] != "."), key=attrgetter("name"))
    except OSError as error:
        yield _job(folder, (Outcome.BAD_INPUT, f"cannot read {folder}: {error.strerror}"))
        return
    for entry in entries:
        is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # a link may lead to itself
        if is_folder:
            if deep:
                yield from walk(folder / entry.name, (*above, real), suffixes=suffixes)
        elif entry.name.lower().endswith(suffixes) and not is_package_metadata(path := folder / entry.name):
            yield path


class _Finder:
    def __init__(self) -> None:
        self.known_judges: dict[Path, bool] = {}
        self.listings: dict[Path, list[Path]] = {}

    def jobs_at(self, path: Path) -> Iterator[Job]:
        if os.path.isdir(path):
            for found in walk(path):
                yield from [found] if isinstance(found, Job) else self.jobs_for(found)
        elif not os.path.lexists(path):
            yield _job(path, (Outcome.BAD_INPUT, f"cannot read {path}: there is no such file or folder"))
        elif _lacks_rules(path):
            yield _without_rules(path, str(path))
        else:
            yield from self.jobs_for(path)
            if self.is_judge(path):
                yield from list(self.cases_of(path)) or self.unclaimed_cases_near(path)

    def jobs_named(self, path: Path, name: str) -> Iterator[Job]:
        """The job for a test's id."""
        if os.path.isdir(path):
            yield _job(path, (Outcome.BAD_INPUT, f"{path} is a folder, and an id is FILE::NAME\n  try `-k {name}`"))
            return
        if _lacks_rules(path):
            yield _without_rules(path, f"{path}::{name}")
            return
        for job in islice(self.jobs_at(path), 1):
            if job.judge and name != job.name:
                yield _job(path, (Outcome.BAD_INPUT, f"{path} is a case of `{job.name}`, not of `{name}`"))
            else:
                yield job if job.verdict or job.judge else replace(job, chosen=(name,))

    def cases_of(self, judge: Path) -> Iterator[Job]:
        folders = filter(os.path.isdir, (judge.parent / name for name in (*_CASE_FOLDERS, judge.stem)))
        for found in (*walk(judge.parent, deep=False), *(each for folder in folders for each in walk(folder))):
            if isinstance(found, Job):
                yield found
            elif found.suffix.lower() not in PUZZLES and _job(judge).path in self.judges_for(_job(found).path):
                yield from self.jobs_for(found)

    def unclaimed_cases_near(self, judge: Path) -> Iterator[Job]:
        """Cases in a neighbouring folder that nothing claims. They were probably meant to run, so they are faults."""
        for case in sorted(judge.parent.glob("[!.]*/*.in")):
            if answer_file(case) and not self.judges_for(_job(case).path):
                yield self.case(case)

    def jobs_for(self, path: Path) -> Iterator[Job]:
        suffix = path.suffix.lower()
        if os.path.exists(path) and not os.path.isfile(path):  # reading a pipe could wait for ever
            yield _job(path, (Outcome.BAD_INPUT, f"cannot read {path}: it is not an ordinary file"))
        elif suffix == ".in":
            yield self.case(path)
        elif suffix not in ANSWERS:
            yield _job(path)
        elif not case_file(path) and self.judges_for(_job(path).path):
            yield _job(path, (Outcome.SKIPPED, "there is no .in file beside it"))

    def case(self, path: Path) -> Job:
        job = _job(path)
        judges = self.judges_for(job.path)
        answer = answer_file(job.path)
        if len(judges) == 1:
            return replace(job, judge=judges[0], answer=answer)
        if judges:
            why = f"this case could belong to {' or '.join(judge.name for judge in judges)}"
        elif answer:
            why = "no judge rulebook that can be read goes with this case"
        else:  # MANIFEST.in and its kind
            return _job(path, (Outcome.SKIPPED, "it has no judge rulebook and no answer, so it is not taken as a case"))
        mend = "keep the cases of NAME.yaml in a folder NAME beside it"
        return _job(path, (Outcome.BAD_INPUT, f"{job.file}: {why}\n  {mend}"))

    def judges_for(self, case: Path) -> list[Path]:
        """The judge rulebooks with the best claim to the case. The nearest wins, and a name beats a place."""
        for folder in case.parents:
            between = case.parent.relative_to(folder).parts
            holds_cases = not between or between[0] in _CASE_FOLDERS
            for name in reversed(between[:2] if holds_cases else between[:1]):
                if named := [home for each in PUZZLES if self.is_judge(home := folder / f"{name}{each}")]:
                    return named
            # A folder such as `tests` may hold anything, so in it a built-in rulebook's name beats the place.
            if between[:1] != ("cases",) and any(f"judge/{name}" in self.built_in for name in between):
                continue
            if holds_cases and (judges := self.judges_in(folder)):
                named = [each for each in judges if re.match(rf"{re.escape(each.stem)}[-_. ]", case.name)]
                return [max(named, key=lambda judge: len(judge.stem))] if named else judges
        return [find_rules(f"judge/{each.name}") for each in case.parents if f"judge/{each.name}" in self.built_in][:1]

    @cached_property
    def built_in(self) -> list[str]:
        return list(built_in_names())

    def judges_in(self, folder: Path) -> list[Path]:
        if folder not in self.listings:
            paths = (each for each in walk(folder, deep=False, suffixes=PUZZLES) if isinstance(each, Path))
            self.listings[folder] = [path for path in paths if self.is_judge(path)]
        return self.listings[folder]

    def is_judge(self, path: Path) -> bool:
        if path not in self.known_judges:
            try:
                with ResourceLimits():
                    is_yaml = path.suffix.lower() in PUZZLES and os.path.isfile(path)
                    self.known_judges[path] = is_yaml and "judge" in read_document(path).sections
            except (PuzzleError, LimitReached):  # its own job will say what is wrong
                self.known_judges[path] = False
        return self.known_judges[path]
