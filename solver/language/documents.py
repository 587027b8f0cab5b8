"""Finding a file and the rulebooks that it builds on."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from solver.base import files
from solver.base.errors import LimitReached, Place, PuzzleError, suggest
from solver.base.limits import ResourceLimits
from solver.language import keys
from solver.language.yaml.composing import compose
from solver.language.yaml.source import Entry, Source

_MOST_LAYERS = 50
_LARGEST_CACHED = 1 << 16


@dataclass(eq=False)
class Document:
    source: Source
    path: Path | None
    sections: dict[str, Entry]
    unknown_keys: list[PuzzleError] = field(default_factory=list)  # for the loader to report, with all else

    @property
    def full_path(self) -> Path | None:
        """Where the file is, even if the working folder has changed since it was read."""
        return self.path and self.source.folder / self.path.name

    @property
    def is_cached(self) -> bool:
        """Whether reading the same file again gives this very object."""
        return self.path is not None and len(self.source.text) < _LARGEST_CACHED

    @property
    def is_built_in(self) -> bool:
        return (path := self.full_path) is not None and is_built_in(path)

    def text(self, key: str) -> str:
        return self.source.word(self.sections[key].value, f"`{key}`").strip() if key in self.sections else ""


@cache
def built_in_folder() -> Path:
    """Inside the package once it is installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return (package if (package / "rules" / "__init__.py").is_file() else package.parent) / "rules"


def is_built_in(path: Path) -> bool:
    """Whether the file is one of the rulebooks that we ship."""
    return Path(os.path.abspath(path)).parent in (built_in_folder(), built_in_folder() / "judge")


@cache
def built_in_names() -> tuple[str, ...]:
    """Rulebooks, then judge problems as `judge/NAME`."""
    folder = built_in_folder()
    found = sorted(folder.glob("*.yaml")) + sorted(folder.glob("judge/*.yaml"))
    return tuple(path.relative_to(folder).with_suffix("").as_posix() for path in found)


def find_rules(name: str, folder: Path = Path()) -> Path:
    """The file for a `.yaml` path or a built-in name."""
    if name.lower().endswith((".yaml", ".yml")):
        return Path(os.path.normpath(folder / name.replace("\\", "/")))
    names = built_in_names()
    for candidate in (name, f"judge/{name}"):
        if candidate in names:
            return built_in_folder() / f"{candidate}.yaml"
    mend = suggest(name, [each.removeprefix("judge/") for each in names])
    if os.path.isfile(folder / f"{name}.yaml"):
        mend = f"for the file, write `{name}.yaml`"
    raise PuzzleError(
        f"no such rulebook or file: `{name}`", mend=mend or "a path ends in `.yaml`; `puzzle rules` lists the rest"
    )


def parse_document(text: str, name: str, path: Path | None = None, folder: Path = Path()) -> Document:
    """The paths in a text that has no `path` start from `folder`."""
    source = Source(text, name, path.parent if path else folder)
    root = compose(source)
    if root is None or not root.value:
        raise PuzzleError("the file is empty: it holds no puzzle", Place(name, 1), "`puzzle new` prints a starter")
    sections = source.entries(root, "a puzzle file")
    if "format" in sections and (version := source.word(sections["format"].value, "`format`")) != str(keys.FORMAT):
        why = f"this file is in format {version}, and this version of Puzzlewright reads format {keys.FORMAT}"
        raise source.error(sections["format"].value, why)
    unknown_keys: list[PuzzleError] = []
    with source.gathering(unknown_keys):
        return Document(source, path, source.entries(root, "a puzzle file", keys.FILE), unknown_keys)


@lru_cache(maxsize=64)  # a suite has thousands of puzzles over the same few rulebooks
def _parse_cached(text: str, name: str, path: Path, full_path: Path) -> Document:
    """`full_path` keeps apart the files that have one name and text, in different working folders."""
    return parse_document(text, name, path)


def read_document(path: Path) -> Document:
    return document_of(files.read_text(path), str(path), path)


def document_of(text: str, name: str, path: Path) -> Document:
    """Parses a file's text, using the cache unless the text is large."""
    if len(text) >= _LARGEST_CACHED:
        return parse_document(text, name, path)
    return _parse_cached(text, name, path, files.anchored(path))


def document_chain(top: Document) -> list[Document]:
    """The document and all that it builds on, the base first."""
    found = [top]
    while "rules" in (document := found[-1]).sections:
        node = document.sections["rules"].value
        try:
            path = find_rules(document.text("rules"), document.path.parent if document.path else Path())
            seen = [os.path.abspath(each.path) for each in found if each.path]
            if os.path.abspath(path) in seen or len(found) > _MOST_LAYERS:
                raise PuzzleError("these rules build on themselves, in a cycle", mend="name another file under `rules`")
            found.append(read_document(files.ordinary(path)))
        except PuzzleError as error:
            raise error.at(document.source.place(node)) from None
    return found[::-1]


def built_on(paths: Iterable[Path]) -> set[str]:
    """The real paths of the files that these name under `rules`. A file that cannot be read names none."""
    found = set()
    for path in paths:
        with suppress(PuzzleError, LimitReached), ResourceLimits():
            if name := read_document(files.ordinary(path)).text("rules"):
                found.add(os.path.realpath(find_rules(name, path.parent)))
    return found
