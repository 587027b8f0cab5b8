"""Writing corrections to disk: checked first, all at once, and with every other byte as it was."""

import codecs
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress

import yaml

from solver.base import files
from solver.base.errors import Place, PuzzleError
from solver.language.documents import Document, parse_document
from solver.language.shared_rules import load_rulebook
from solver.tools.suite.job_tests import stamp_of, verdict_in
from solver.tools.suite.jobs import Job, Outcome, Result
from solver.values.base import Value
from solver.writing.yaml_edits import Edit, edits_for
from solver.writing.yaml_values import one_line, same

_LINE_END = re.compile(r"\r\n|\r|\n")
_MARKED = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_WIDEST_SHOWN = 200


class Updater:
    def __init__(self) -> None:
        self._earlier: dict[str, set[str]] = {}  # for each version that we wrote, those that it grew from

    def apply(self, results: Sequence[Result]) -> None:
        """Writes the corrections among one job's results, and marks each as updated or says why it is not."""
        corrections = [(result, result.correction) for result in results if result.correction]
        if not corrections:
            return
        job, attempt = results[0].job, Result(results[0].job, "")
        path = (job.answer or job.path.with_suffix(".out")) if job.judge else job.path
        with verdict_in(attempt):
            old = files.read_bytes(path) if os.path.lexists(path) else b""
            known = {stamp_of(old), *self._earlier.get(stamp_of(old), ())}
            if any(correction.stamp not in known for _, correction in corrections):
                raise PuzzleError(f"{path.name} changed while its tests ran", mend="run the update again")
            values = {result.name: correction.value for result, correction in corrections}
            new = _with_output(old, values[job.name]) if job.judge else _with_expectations(job, old, values)
            files.write(path, new)
            self._earlier[stamp_of(new)] = known
        for result, correction in corrections:
            if attempt.outcome.is_trouble:
                result.outcome = attempt.outcome
                result.message += f"\nnot updated: {attempt.message}"
            else:
                result.outcome, result.message = Outcome.UPDATED, _account(result, correction.value)
                result.warnings = [*result.warnings, *filter(None, [correction.warning])]


def _account(result: Result, value: Value) -> str:
    if result.mismatches:
        return "\n".join(f"{each.place}: {each.message}" for each in result.mismatches)
    shown = "its output" if result.job.judge else one_line(value)
    return f"recorded {shown[:_WIDEST_SHOWN]}{'...' * (len(shown) > _WIDEST_SHOWN)}"


def _with_expectations(job: Job, old: bytes, values: dict[str, Value]) -> bytes:
    def read(content: bytes) -> tuple[Document, dict[str, Value]]:
        document = parse_document(files.decode(content, job.file), job.file, job.path)
        return document, {name: each.value for name, each in load_rulebook(document).expect.items()}

    before, expect = read(old)
    wanted = expect | values
    new = edited(old, edits_for(before.source.text, wanted))
    with suppress(PuzzleError):
        after, written = read(new)
        if same(written, wanted) and _rest_of(after) == _rest_of(before):
            return new
    section = before.sections.get("expect")
    place = before.source.place(section.key) if section else Place(job.file, 1)
    mend = "if another section uses an anchor from `expect`, write its value out; or make the change by hand"
    raise PuzzleError("the answer cannot be written here without changing something else", place, mend)


def _rest_of(document: Document) -> dict[str, Value]:
    def shape(node: yaml.Node | tuple[yaml.Node, yaml.Node]) -> Value:
        if isinstance(node, yaml.ScalarNode):
            return node.value.removesuffix("\n"), node.style  # a block that ended the file gains a line end
        return [shape(part) for part in (node if isinstance(node, tuple) else node.value)]

    return {name: shape(entry.value) for name, entry in document.sections.items() if name != "expect"}


def _with_output(old: bytes, output: str) -> bytes:
    """Lines that are right stay, with whatever blanks end them."""
    text, lines = files.decode(old, "the answer"), output.rstrip().split("\n")
    if not text:
        return edited(old, [Edit(0, 0, output)])
    olds, edits, start, end = text.rstrip().split("\n"), [], 0, 0
    for was, line in zip(olds, lines, strict=False):
        if was.rstrip() != line.rstrip():
            edits.append(Edit(start, start + len(was.rstrip()), line.rstrip()))
        end = start + len(was)
        start = end + 1
    return edited(old, [*edits, Edit(end, len(text.rstrip()), "".join("\n" + line for line in lines[len(olds) :]))])


def edited(content: bytes, edits: list[Edit]) -> bytes:
    """The edits' offsets count in the text as it is read: with no BOM, and with plain line ends."""
    marked = next((each for each in _MARKED if content.startswith(codecs.encode("\ufeff", each))), None)
    encoding, mark = marked or json.detect_encoding(content), "\ufeff" * bool(marked)
    units = re.findall(r"\r\n|.", content.decode(encoding).removeprefix(mark), re.DOTALL)
    for start, end, text in reversed(edits):
        nearest = (units[at] for at in (*range(start, min(start + 500, len(units))), *range(start - 1, -1, -1)))
        line_end = next(filter(_LINE_END.fullmatch, nearest), "\n") if "\n" in text else "\n"
        units[start:end] = [text.replace("\n", line_end)]
    return (mark + "".join(units)).encode(encoding)
