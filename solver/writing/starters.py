"""A commented first puzzle for a rulebook, made from its `needs` and from example data."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap

from yaml import MappingNode, ScalarNode

from solver.base import files
from solver.language.documents import Document, built_in_folder, read_document
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.language.yaml.source import Entry
from solver.queries import answer
from solver.writing.yaml_values import node_on_one_line, token

_PLACEHOLDERS = {"int": "0", "bool": "false", "list": "[]", "map": "{}", "rows": "|\n  ...\n  ...", "path": "FILE"}
_TYPE_NAMES = {"int": "an integer", "bool": "true or false", "list": "a list", "map": "a map", "path": "a path"}
_LONGEST_DEFAULT = 8  # lines; a longer one is left to `puzzle rules`


def own_rules() -> str:
    """The starter for a puzzle that builds on no rulebook."""
    return files.read_text(built_in_folder() / "starters" / "own-rules.yaml")


def starter(book: Rulebook, name: str) -> tuple[str, list[str]]:
    """The file, and the needs for which it has only a placeholder."""
    if book.judge:
        return _judge_copy(book, name), []
    examples = _examples(book)
    given = {key: text for each in (*examples, *book.documents) for key, text in _written(each, "given").items()}
    defaults = {key: text for each in book.documents for key, text in _defaults(each)}
    for key, path in _named_files(book):
        (given if key in given else defaults)[key] = f"{key}: {token(path)}"
    wanted = list(dict.fromkeys([*book.needs, *book.given]))
    missing = [key for key in wanted if key not in given and not book.needs[key].default]
    given |= {key: f"{key}: {_PLACEHOLDERS.get(book.needs[key].type, repr(''))}" for key in missing}
    if not given.keys() & wanted:  # there should be something to change
        given = {key: defaults[key] for key in wanted[:1]}
    is_built_in = book.documents[-1].source.folder == built_in_folder()
    lines = [*_comment(". ".join(filter(None, [book.title, book.about]))), "title: My puzzle"]
    if not is_built_in:
        lines.append("# This path starts from the folder that holds this file.")
    lines.append(f"rules: {token(name)}")
    if wanted:
        lines.append("given:")
    for key in sorted(wanted, key=lambda key: key not in given):
        about = _about(book, key)
        entry = given[key].split("\n") if key in given else [f"# {line}" for line in defaults[key].split("\n")]
        if key not in given and len(entry) > _LONGEST_DEFAULT:
            entry, about = [], f"{about}. The default is in {_home(book, key)}."
        lines += (f"  {line}".rstrip() for line in (*_comment(about), *entry))
    if examples and not book.queries:
        queries = _written(examples[-1], "queries").values()
        lines += ["queries:", *(f"  {line}" for text in queries for line in text.split("\n"))]
    return "\n".join([*lines, *_closing_words(book)]) + "\n", missing


def _about(book: Rulebook, key: str) -> str:
    """`key (its type, optional): what it is for`, less any part that does not apply."""
    if not (need := book.needs.get(key)):
        return key
    facts = [] if need.type == "any" else [_TYPE_NAMES.get(need.type, need.type)]
    if need.default:
        facts.append("optional")
    heading = f"{key} ({', '.join(facts)})" if facts else key
    return f"{heading}: {need.about}" if need.about else heading


def _named_files(book: Rulebook) -> Iterator[tuple[str, str]]:
    """The data that name files, with paths that start from here, as the one in `rules` does."""
    scope = Scope(book, answer)
    yield from ((key, files.from_here(path)) for key, path in book.data_files.items())
    for key, datum in scope.data.items():
        if isinstance(datum.value, str) and datum.value in scope.named_files:
            yield key, files.from_here(scope.named_files[datum.value])


def _comment(words: str) -> list[str]:
    return [f"# {line}" for line in wrap(words, 100, break_on_hyphens=False, break_long_words=False)]


def _home(book: Rulebook, need: str) -> str:
    path = Path(book.needs[need].place.file)
    return f"`puzzle rules {path.stem}`" if path.parent == built_in_folder() else path.name


def _closing_words(book: Rulebook) -> Iterator[str]:
    if book.queries:
        yield from _comment(f"`puzzle solve` answers: {', '.join(book.queries)}. To keep an answer as a test, add it:")
        query = next(iter(book.queries.values()))
        fields = () if query.clauses else query.traits.fields
        field = next((each for each in ("cost", "count", *fields) if each in fields), None)
        yield from ("# expect:", f"#   {query.name}: " + (f"{{{field}: ...}}" if field else "..."))


def _judge_copy(book: Rulebook, name: str) -> str:
    """A judge problem has no data to fill in, so its rules are the thing to start from."""
    words = _comment(f"A copy of {name}, to change into another judge problem.")
    return "\n".join([*words, "# Run it with `puzzle judge FILE < INPUT`.", book.documents[-1].source.text])


def _examples(book: Rulebook) -> list[Document]:
    built_in = [each.path for each in book.documents if each.path and each.path.parent == built_in_folder()]
    paths = [path.parent / "starters" / path.name for path in built_in]
    return [read_document(path) for path in paths if path.is_file()]


def _entries(document: Document, section: str) -> dict[str, Entry]:
    found = document.sections.get(section)
    return document.source.entries(found.value, f"`{section}`") if found else {}


def _written(document: Document, section: str) -> dict[str, str]:
    return {key: _as_written(document, key, entry) for key, entry in _entries(document, section).items()}


def _defaults(document: Document) -> Iterator[tuple[str, str]]:
    for key, entry in _entries(document, "needs").items():
        parts = document.source.entries(entry.value, key) if isinstance(entry.value, MappingNode) else {}
        if "default" in parts:
            yield key, _as_written(document, key, parts["default"])


def _as_written(document: Document, key: str, entry: Entry) -> str:
    """`key: value`, with the value spelled as in its file and moved to the left margin."""
    value, margin = entry.value, entry.key.start_mark.column
    text, is_scalar = document.source.spelling(value), isinstance(value, ScalarNode)
    if text.startswith("&") or (not is_scalar and re.search(r"[\s\[{,][&*]\w", text)):
        return f"{key}: {node_on_one_line(value)}"  # the entry that holds an anchor may be left out or changed
    if value.start_mark.line > entry.key.start_mark.line:
        text = "\n" + " " * value.start_mark.column + text
    first, *others = text.rstrip().split("\n")
    kept = [line[margin:] if not line[:margin].strip() else f"  {line}" for line in others]
    return "\n".join([f"{key}: {first}".rstrip(), *kept])
