"""A run as text: a line for each puzzle that changed, each fault once, and a summary by rulebook."""

import os
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from textwrap import indent

from solver.base.errors import Place, counted
from solver.tools.suite.jobs import Outcome, Result
from solver.views.text.text_marks import columns

_MOST_CHANGES = 3  # on one line
_MOST_NAMED = 5  # of the tests that one line is about
_OWN_RULES = "(own rules)"


def in_full(result: Result) -> str:
    """One test with its whole message, under any words for what changed."""
    words = dict.fromkeys(each.change for each in result.mismatches if each.change)
    heading = f"{result.outcome.upper()} {result.id}  {'; '.join(words)}".rstrip()
    return f"{heading}\n{indent(result.message, '  ')}"


def in_brief(results: Sequence[Result]) -> str:
    """A line for tests of one puzzle that have one outcome. Only grids, and remarks that need it, take more."""
    first = results[0]
    queries_with = defaultdict[str, list[str]](list)
    for result in results:
        for change in result.changes:
            queries_with[change].append(result.name)
    # A change that not all of them have is named by its query, unless it names that itself.
    parts = [
        change if len(names) == len(results) or names[0] in change else f"{', '.join(names)}: {change}"
        for change, names in queries_with.items()
    ]
    if len(parts) > _MOST_CHANGES:
        parts[_MOST_CHANGES:] = [f"and {len(parts) - _MOST_CHANGES:,} more"]
    below = [grid for result in results for grid in result.grids]
    for result in results:
        if "\n" in result.remarks:
            below.append(result.remarks)
        elif result.remarks:
            parts.append(result.remarks if len(results) == 1 else f"{result.name}: {result.remarks}")
    heading = f"{first.outcome.upper()} {first.id if len(results) == 1 else first.job.file}  {'; '.join(parts)}"
    return "\n".join([heading.rstrip(), *(indent(each, "  ") for each in dict.fromkeys(below))])


class Faults:
    """The bad input that has been printed, and the tests that met the same again."""

    def __init__(self) -> None:
        self._first_with: dict[Hashable, Result] = {}
        self._repeats: dict[str, list[Result]] = {}  # by the id of the first

    def is_repeat(self, result: Result) -> bool:
        """Notes a result, and tells whether every fault in it has been met before."""
        marks = [_marks(result, *fault) for fault in result.faults]
        firsts = [next(filter(None, map(self._first_with.get, each)), None) for each in marks]
        if firsts and all(firsts) and firsts[0]:
            self._repeats.setdefault(firsts[0].id, []).append(result)
            return True
        for each in marks:
            for mark in each:
                self._first_with.setdefault(mark, result)
        return False

    def lines(self) -> Iterator[str]:
        for first, others in self._repeats.items():
            yield f"BAD INPUT {len(others):,} more with the same fault as {first}: {_first_ids(others)}"


def _first_ids(results: Sequence[Result]) -> str:
    return ", ".join(each.id for each in results[:_MOST_NAMED]) + (", ..." if len(results) > _MOST_NAMED else "")


def not_compared(results: Sequence[Result], baseline: Path) -> str | None:
    """A warning, if some tests passed with nothing in the baseline to compare them with."""
    new = [each for each in results if each.outcome is Outcome.PASSED and each.name not in dict(each.job.baseline)]
    return f"warning: {baseline} has no baseline for {counted(len(new), 'test')}: {_first_ids(new)}" if new else None


def _marks(result: Result, place: Place | None, message: str) -> list[Hashable]:
    """What makes two faults one: the same place or, within puzzles of the same rulebook, the same words."""
    words = (result.rulebook or result.job.file, message)
    if place is None:
        return [words]
    spot = (path := os.path.abspath(place.file), place.line, place.column)
    return [spot, words] if path == str(result.job.path) else [spot]


def _tally(results: Sequence[Result]) -> str:
    counts = Counter(result.outcome for result in results)
    return ", ".join(f"{counts[each]:,} {each}" for each in Outcome if counts[each] or each is Outcome.PASSED)


def _visited(results: Iterable[Result]) -> str:
    totals = Counter[str]()
    for result in results:
        totals.update(result.visited)
    return ", ".join(f"{unit} {count:,}" for unit, count in sorted(totals.items()))


def _table(rows: Sequence[Sequence[str]], right_aligned: int) -> Iterator[str]:
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [
            gap + cell if at == right_aligned else cell + gap
            for at, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        yield "  ".join(cells).rstrip()


def slowest(results: Sequence[Result], most: int) -> Iterator[str]:
    """The tests that took longest, or all of them if `most` is 0."""
    timed = (result for result in results if result.outcome is not Outcome.SKIPPED)
    chosen = sorted(timed, key=lambda result: -result.seconds)[: most or None]
    if chosen:
        yield "the slowest tests:"
        yield from _table([("", f"{each.seconds:.2f} s", each.id, _visited([each])) for each in chosen], 1)


def by_rulebook(results: Sequence[Result]) -> Iterator[str]:
    """A line for each rulebook, with those that had trouble last, where they are seen."""
    groups = defaultdict[str, list[Result]](list)
    for result in results:
        if result.outcome is not Outcome.SKIPPED:
            groups[result.rulebook or result.job.file].append(result)
    used = {result.rulebook for result in results}
    for name in [name for name in groups if name not in used]:
        groups[_OWN_RULES] += groups.pop(name)
    order = sorted(groups, key=lambda name: (any(each.outcome.is_trouble for each in groups[name]), name))
    rows = [
        (name, _tally(own), f"{sum(each.seconds for each in own):.2f} s", _visited(own))
        for name, own in ((name, groups[name]) for name in order)
    ]
    return _table(rows, 2)


def summary(results: Sequence[Result], not_run: int, unchanged: int, seconds: float, cross_check: bool) -> str:
    parts = [_tally(results)]
    if cross_check:
        parts[-1] += f" ({sum(len(result.engines) > 1 for result in results):,} compared across engines)"
    if unchanged:
        parts.append(f"{unchanged:,} left out as unchanged")
    if not_run > 0:
        parts.append(f"{counted(not_run, 'file')} not run")
    return f"{', '.join(parts)} in {seconds:.2f} s"
