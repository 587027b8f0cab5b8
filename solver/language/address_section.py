"""Reading the `address` key: how a genre's puzzles are written as puzz.link addresses."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from yaml import Node, SequenceNode

from solver.formats.puzzlink.addresses import FOR_A_VARIANT, Address
from solver.formats.puzzlink.codes import CODES
from solver.formats.puzzlink.parts import PARTS, Borders, ByRoom, OnCells, OnHeads, Part, read_data
from solver.formats.reading import FormatError
from solver.language import keys
from solver.language.documents import Document
from solver.language.yaml.source import Source, is_null


class Encoding(NamedTuple):
    home: Document  # the file that declares it
    genres: list[str]  # the names that addresses have for the genre; the first is written
    parts: list[Part]
    variants: Mapping[str, str]  # what each flag would change in the rules
    ignored: str  # the flags that only change the picture

    def data_of(self, address: Address) -> dict[str, Any]:
        """The data that an address gives. One of another genre, or of a variant, is refused."""
        if address.genre not in self.genres:
            why = f"this is an address of `{address.genre}`, and these rules are for `{self.genres[0]}`"
            raise FormatError(why, 0, address.start, "name no rulebook, and each address gets its own")
        for flag in (each for each in address.flags if each not in self.ignored):
            meaning = f" ({self.variants[flag]})" if flag in self.variants else ""
            why = f"the flag `{flag}`{meaning} makes this a variant of `{address.genre}` that these rules lack"
            raise FormatError(why, 0, address.start, FOR_A_VARIANT)
        return read_data(address, self.parts)


def _nodes(node: Node) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def _words(source: Source, node: Node, what: str) -> dict[str, str]:
    return {key: source.word(entry.value, what) for key, entry in source.entries(node, what).items()}


def _genres(document: Document) -> list[str]:
    """The genre's names, if this very file declares an address."""
    entry, source = document.sections.get("address"), document.source
    if not entry or is_null(entry.value):
        return []
    found = source.entries(entry.value, "`address`", keys.ADDRESS)
    names = _nodes(found["genre"].value) if "genre" in found else []
    if not (names and "parts" in found and _nodes(found["parts"].value)):
        raise source.error(entry.key, "an `address` needs a `genre` and its `parts`")
    return [source.word(each, "the name of a genre") for each in names]


def read_encoding(document: Document, data: Collection[str]) -> Encoding | None:
    """The file's `address`. `data` are the names that its parts may give."""
    if not (genres := _genres(document)):
        return None
    source, parts = document.source, list[Part]()
    found = source.entries(document.sections["address"].value, "`address`", keys.ADDRESS)
    for node in _nodes(found["parts"].value):
        parts.append(part := _part(source, node, data))
        if isinstance(part, ByRoom) and not any(isinstance(each, Borders) for each in parts):
            raise source.error(node, "`by_room` comes after the `borders` of the rooms")
        if isinstance(part, OnHeads) and not any(type(each) is OnCells and each.data == part.data for each in parts):
            raise source.error(node, "`heads` comes after the `cells` of its grid")
    variants = _words(source, found["variants"].value, "`variants`") if "variants" in found else {}
    ignored = source.word(found["ignored"].value, "`ignored`") if "ignored" in found else ""
    return Encoding(document, genres, parts, variants, ignored)


def _part(source: Source, node: Node, data: Collection[str]) -> Part:
    found = source.entries(node, "a part of an address", keys.ADDRESS_PART)
    if len(kinds := [key for key in found if key in PARTS]) != 1:
        raise source.error(node, f"a part has exactly one of: {', '.join(PARTS)}")
    kind, named = PARTS[kinds[0]], found[kinds[0]].value
    names = tuple(source.word(each, "a name under `needs`", data) for each in _nodes(named))
    if len(names) != kind.data_count:
        wanted = "one name" if kind.data_count == 1 else "two names: for the columns, and for the rows"
        raise source.error(named, f"`{kinds[0]}` takes {wanted}")

    def is_set(key: str) -> bool:
        return key in found and source.word(found[key].value, "a truth value", ("true", "false")) == "true"

    code = source.word(found["code"].value, "a code", CODES) if "code" in found else "numbers"
    signs, presets = (
        _words(source, found[key].value, f"`{key}`") if key in found else {} for key in ("signs", "presets")
    )
    return kind(names, code, signs, has_letters=is_set("letters"), is_optional=is_set("optional"), presets=presets)
