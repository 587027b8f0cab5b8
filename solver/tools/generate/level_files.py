"""Levels as puzzle files.

A level has a copy of what its generator adds to a rulebook, so a pack needs no generator. But where the rules
themselves are in the generator's file, the level builds on that, so that there is one place to change them.
"""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, pairwise
from pathlib import Path

from solver.base import files
from solver.base.errors import PuzzleError
from solver.base.limits import ResourceLimits
from solver.language.documents import Document, parse_document
from solver.language.rulebook import Rulebook
from solver.language.shared_rules import load_rulebook
from solver.queries import instance
from solver.queries.instance import Instance
from solver.tools.generate.scoring import FoundLevel
from solver.tools.suite.importing import given_data, rules_line
from solver.writing.yaml_values import one_line, section_lines

_WRITTEN_ANEW = {"title", "about", "rules", "given", "generate", "expect"}
_RULES = {"state", "moves", "goal", "lose", "variables", "constraints"}


class LevelFiles:
    def __init__(self, puzzle: Instance, folder: Path) -> None:
        self._puzzle, self._folder = puzzle, folder
        self._top = puzzle.rulebook.documents[-1]
        self._stem = (self._top.path.stem.lstrip(".") if self._top.path else "") or "level"

    def _numbered(self) -> dict[Path, int]:
        """The files in the folder that are named as ours are."""
        try:
            names = sorted(os.listdir(self._folder))
        except FileNotFoundError:
            return {}
        except (OSError, ValueError) as error:
            raise files.cannot_write(self._folder, error) from None
        matches = (re.fullmatch(rf"{re.escape(self._stem)}-([0-9]{{1,9}})\.yaml", name) for name in names)
        return {self._folder / each[0]: int(each[1]) for each in matches if each}

    def earlier(self) -> Iterator[Instance]:
        """The levels that earlier runs left in the folder."""
        for path in filter(os.path.isfile, self._numbered()):
            with suppress(PuzzleError):
                with warnings.catch_warnings(action="ignore"):
                    level = instance.load(path)
                yield level

    def make_folder(self) -> None:
        files.make_folder(self._folder)
        if not os.access(self._folder, os.W_OK):
            raise PuzzleError(f"cannot write {self._folder}: Permission denied")

    def write(self, found: FoundLevel) -> Path:
        """Writes a level under the next free number, and gives its path."""
        self.make_folder()
        for number in count(max(self._numbered().values(), default=0) + 1):
            path = self._folder / f"{self._stem}-{number:03}.yaml"
            with suppress(FileExistsError):
                files.write(path, self.text(found, number, path), must_be_new=True)
                break
        return path

    def text(self, found: FoundLevel, number: int, path: Path) -> str:
        top, documents = self._top, self._puzzle.rulebook.documents
        level = self._puzzle.given(**found.data)
        title = f"title: {one_line(f'{self._puzzle.title or self._stem} {number}')}"
        expect = list(section_lines("expect", found.answers))
        if found.difficulty is not None:  # not expected, since it may change between versions
            expect.insert(0, f"# difficulty: {found.difficulty}")
        used = _used_without_generator(level.rulebook)

        def text_on(base: Document | None, copied: list[str], own: set[str]) -> str:
            names = {*found.data, *level.own_data(), *own} & used
            rules = [rules_line(base.full_path, self._folder)] if base and base.full_path else []
            given = section_lines("given", given_data(level, names, self._folder))
            return "\n".join([title, *rules, *given, *copied, *expect]) + "\n"

        adds_little = len(documents) > 1 and _RULES.isdisjoint(top.sections) and not level.scope.named_files
        if adds_little or top.path is None:
            own = set(top.source.entries(top.sections["given"].value, "`given`")) if "given" in top.sections else set()
            text = text_on(documents[-2] if documents[1:] else None, list(_copied(top)), own)
            try:  # a section may have lost an anchor, or not have had lines of its own
                with warnings.catch_warnings(action="ignore"), ResourceLimits():
                    copy = load_rulebook(parse_document(text, str(path), path))
                if copy.documents[-1].sections.keys() >= top.sections.keys() - _WRITTEN_ANEW:
                    return text
            except PuzzleError:
                pass
        if top.path is None:
            raise PuzzleError("a level cannot be saved with a copy of these rules", mend="load them from a file")
        return text_on(top, [], set())


def _used_without_generator(book: Rulebook) -> set[str]:
    assert book.generator
    own = set(book.generator.expressions())
    return set(book.needs).union(*(each.names for each in book.expressions() if each not in own))


def _copied(document: Document) -> Iterator[str]:
    lines = document.source.lines
    starts = sorted((entry.key.start_mark.line, key) for key, entry in document.sections.items())
    for (start, key), (end, _) in pairwise([*starts, (len(lines), "")]):
        if key not in _WRITTEN_ANEW:
            while end > start + 1 and (not lines[end - 1].strip() or lines[end - 1].startswith("#")):
                end -= 1  # a comment in the margin is about what follows
            yield from lines[start:end]
