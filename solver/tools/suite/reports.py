"""A run's results as JSON and JUnit XML."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from solver.tools.suite.jobs import Outcome, Result

_JUNIT_TAGS = {
    Outcome.FAILED: "failure",
    Outcome.STOPPED: "error",
    Outcome.BAD_INPUT: "error",
    Outcome.CRASHED: "error",
    Outcome.SKIPPED: "skipped",
}


def as_json(results: Sequence[Result], not_run: int, unchanged: int) -> str:
    tests = [
        {
            "file": result.job.file,
            "name": result.name,
            "outcome": result.outcome,
            "rulebook": result.rulebook,
            "changes": result.changes,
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
            "visited": result.visited,
        }
        for result in results
    ]
    counts = Counter(result.outcome for result in results)
    totals = {str(each): counts[each] for each in Outcome}
    report = {"format": 1, "tests": tests, "counts": totals, "complete": not not_run, "unchanged": unchanged}
    return json.dumps(report, ensure_ascii=False)


def as_junit(results: Sequence[Result]) -> bytes:
    """A test suite for each file. An error's `type` tells a limit from bad input and from a crash."""
    from xml.etree import ElementTree

    from solver.views.svg.svg import NOT_XML

    root = ElementTree.Element("testsuites", name="puzzles", attrib=_totals(results))
    for file, grouped in groupby(results, lambda result: result.job.file):
        own = list(grouped)
        suite = ElementTree.SubElement(root, "testsuite", _totals(own), name=file)
        for result in own:
            case = ElementTree.SubElement(suite, "testcase", classname=file, name=result.name or file, file=file)
            case.set("time", f"{result.seconds:.4f}")
            if result.mismatches and result.mismatches[0].place.file == file:
                case.set("line", str(result.mismatches[0].place.line))
            if result.visited:
                properties = ElementTree.SubElement(case, "properties")
                for unit, count in result.visited.items():
                    ElementTree.SubElement(properties, "property", name=unit, value=str(count))
            if tag := _JUNIT_TAGS.get(result.outcome):
                headline = next(iter(result.changes), result.message).partition("\n")[0]
                ElementTree.SubElement(case, tag, type=str(result.outcome), message=headline).text = result.message
            elif result.message:
                ElementTree.SubElement(case, "system-out").text = result.message
            if result.warnings:
                ElementTree.SubElement(case, "system-err").text = "\n".join(result.warnings)
    ElementTree.indent(root)
    text = NOT_XML.sub(lambda found: ascii(found[0])[1:-1], ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()


def _totals(results: Sequence[Result]) -> dict[str, str]:
    tags = Counter(_JUNIT_TAGS.get(result.outcome) for result in results)
    counts = {"tests": len(results), "failures": tags["failure"], "errors": tags["error"], "skipped": tags["skipped"]}
    return {name: str(n) for name, n in counts.items()} | {"time": f"{sum(each.seconds for each in results):.4f}"}
