"""Reading a job's files, and naming them as the user would."""

import os
from functools import lru_cache
from pathlib import Path

from solver.base import files
from solver.language.documents import Document, document_of, is_built_in, read_document
from solver.language.shared_rules import load_rulebook
from solver.queries.instance import Instance
from solver.tools.suite.jobs import Job

_is_built_in = lru_cache(maxsize=16)(is_built_in)  # it is asked for every case


def read_job(job: Job) -> tuple[Document, bytes]:
    """The job's puzzle or judge rulebook, and the bytes that it was read from."""
    path = job.judge or job.path
    name = shown_path(job, path) if job.judge else job.file
    content = files.read_bytes(path)
    return document_of(files.decode(content, name), name, path), content


def open_puzzle(document: Document) -> Instance:
    return Instance.of(load_rulebook(document))


def rules_of(job: Job) -> tuple[Instance, dict[str, str]]:
    """The rulebook of a collection's puzzle, and the stamps of its files. All the puzzles of one run share them."""
    assert job.rules
    return _rules(job.rules, job.run)


@lru_cache(maxsize=1)
def _rules(path: Path, run: str) -> tuple[Instance, dict[str, str]]:
    with files.noting_reads(stamps := dict[str, str]()):
        return open_puzzle(read_document(path)), stamps


def expected_names(document: Document) -> list[str]:
    """The tests of a file, found without loading its rules."""
    section = document.sections.get("expect")
    return list(document.source.entries(section.value, "`expect`")) if section else []


def shown_path(job: Job, path: Path) -> str:
    """A neighbour of the job's file, named from where the user stands. A worker may stand elsewhere."""
    return _shown(os.path.dirname(job.file), os.path.dirname(job.path), path)


@lru_cache(maxsize=16)
def _shown(folder_as_named: str, folder: str, path: Path) -> str:
    if not Path(folder).is_relative_to(path.parent):
        return str(path)
    return os.path.normpath(os.path.join(folder_as_named, os.path.relpath(path, folder)))


def rulebook_name(job: Job, document: Document | None = None) -> str:
    """The rulebook that the job is a test of: a built-in's name or a file. It is empty for a file's own rules."""
    if path := job.judge or job.rules:
        return path.stem if _is_built_in(path) else shown_path(job, path)
    name = document.text("rules") if document else ""
    if not name.lower().endswith((".yaml", ".yml")):
        return name
    return os.path.normpath(os.path.join(os.path.dirname(job.file), name.replace("\\", "/")))
