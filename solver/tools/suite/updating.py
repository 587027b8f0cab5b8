"""Writing corrections to disk: checked first, all at once, and with every other byte as it was."""

import os
from collections.abc import Sequence
from contextlib import suppress

from solver.base import files
from solver.base.errors import Place, PuzzleError
from solver.base.files import stamp_of
from solver.language.documents import Document, parse_document
from solver.language.shared_rules import load_rulebook
from solver.tools.suite.job_tests import recording_outcome
from solver.tools.suite.jobs import Job, Outcome, Result
from solver.values.base import Value
from solver.writing.file_edits import Edit, differ_only_in, edited
from solver.writing.yaml_edits import edits_for_expect
from solver.writing.yaml_values import one_line, same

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
        with recording_outcome(attempt):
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
                result.remark(f"not updated: {attempt.message}")
            else:
                result.outcome, result.remarks = Outcome.UPDATED, _account(result, correction.value)
                result.warnings = [*result.warnings, *filter(None, [correction.warning])]


def _account(result: Result, value: Value) -> str:
    if result.mismatches:
        return ""
    shown = "its output" if result.job.judge else one_line(value)
    return f"recorded {shown[:_WIDEST_SHOWN]}..." if len(shown) > _WIDEST_SHOWN else f"recorded {shown}"


def _with_expectations(job: Job, old: bytes, values: dict[str, Value]) -> bytes:
    def read(content: bytes) -> tuple[Document, dict[str, Value]]:
        document = parse_document(files.decode(content, job.file), job.file, job.path)
        return document, {name: each.value for name, each in load_rulebook(document).expect.items()}

    before, expect = read(old)
    wanted = expect | values
    new = edited(old, edits_for_expect(before.source.text, wanted))
    with suppress(PuzzleError):
        after, written = read(new)
        if same(written, wanted) and differ_only_in(before, after, "expect"):
            return new
    section = before.sections.get("expect")
    place = before.source.place(section.key) if section else Place(job.file, 1)
    mend = "if another section uses an anchor from `expect`, write its value out; or make the change by hand"
    raise PuzzleError("the answer cannot be written here without changing something else", place, mend)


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
