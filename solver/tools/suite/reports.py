"""A run's results as text, JSON and JUnit XML."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from textwrap import indent
from xml.etree import ElementTree

from solver.base.errors import counted
from solver.tools.suite.jobs import Outcome, Result
from solver.views.svg.svg import NOT_XML

_NOT_SHOWN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a terminal would obey these
_JUNIT_TAGS = {
    Outcome.FAILED: "failure",
    Outcome.STOPPED: "error",
    Outcome.BAD_INPUT: "error",
    Outcome.CRASHED: "error",
    Outcome.SKIPPED: "skipped",
}


def _escaped(text: str, unfit: re.Pattern[str]) -> str:
    return unfit.sub(lambda found: ascii(found[0])[1:-1], text)


def account(result: Result) -> str:
    """One result as it is printed: its outcome, its id and its message."""
    heading = f"{result.outcome.upper()} {result.id}"
    body = f": {result.message}" if result.outcome is Outcome.SKIPPED else "\n" + indent(result.message, "  ")
    return _escaped(heading + body, _NOT_SHOWN)


def summary(results: Sequence[Result], not_run: int, seconds: float, cross_check: bool) -> str:
    counts = Counter(result.outcome for result in results)
    parts = [f"{counts[each]:,} {each}" for each in Outcome if counts[each] or each is Outcome.PASSED]
    if cross_check:
        parts[-1] += f" ({sum(len(result.engines) > 1 for result in results):,} compared across engines)"
    if not_run > 0:
        parts.append(f"{counted(not_run, 'file')} not run")
    return f"{', '.join(parts)} in {seconds:.2f} s"


def as_json(results: Sequence[Result], not_run: int) -> str:
    tests = [
        {
            "file": result.job.file,
            "name": result.name,
            "outcome": result.outcome,
            "message": result.message,
            "differences": [
                {
                    "file": each.place.file,
                    "line": each.place.line,
                    "where": each.where,
                    "expected": each.expected,
                    "actual": each.actual,
                }
                for each in result.mismatches
            ],
            "engines": result.engines,
            "seconds": round(result.seconds, 4),
        }
        for result in results
    ]
    counts = Counter(result.outcome for result in results)
    totals = {str(each): counts[each] for each in Outcome}
    return json.dumps({"format": 1, "tests": tests, "counts": totals, "complete": not not_run}, ensure_ascii=False)


def as_junit(results: Sequence[Result]) -> bytes:
    """A test suite for each file. An error's `type` tells a limit from bad input and from a crash."""
    root = ElementTree.Element("testsuites", name="puzzles", attrib=_totals(results))
    for file, grouped in groupby(results, lambda result: result.job.file):
        own = list(grouped)
        suite = ElementTree.SubElement(root, "testsuite", _totals(own), name=file)
        for result in own:
            case = ElementTree.SubElement(suite, "testcase", classname=file, name=result.name or file, file=file)
            case.set("time", f"{result.seconds:.4f}")
            if result.mismatches and result.mismatches[0].place.file == file:
                case.set("line", str(result.mismatches[0].place.line))
            if tag := _JUNIT_TAGS.get(result.outcome):
                headline = result.message.partition("\n")[0]
                ElementTree.SubElement(case, tag, type=str(result.outcome), message=headline).text = result.message
            elif result.message:
                ElementTree.SubElement(case, "system-out").text = result.message
            if result.warnings:
                ElementTree.SubElement(case, "system-err").text = "\n".join(result.warnings)
    ElementTree.indent(root)
    text = _escaped(ElementTree.tostring(root, encoding="unicode"), NOT_XML)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()


def _totals(results: Sequence[Result]) -> dict[str, str]:
    tags = Counter(_JUNIT_TAGS.get(result.outcome) for result in results)
    counts = {"tests": len(results), "failures": tags["failure"], "errors": tags["error"], "skipped": tags["skipped"]}
    return {name: str(n) for name, n in counts.items()} | {"time": f"{sum(each.seconds for each in results):.4f}"}
