"""XML as a tree whose elements know their lines. No entity is expanded, and no DTD or other file is fetched."""

from collections.abc import Sequence
from html.entities import html5
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from solver.base.limits import reserve, tick
from solver.formats.reading import FormatError

_LINE = " line"  # no attribute of a file can have this name
_BYTES_AN_ELEMENT = 400


def line_of(element: Element) -> int:
    return int(element.attrib[_LINE])


def text_in(element: Element, tag: str) -> str:
    """The text of a child on one line, or '' if there is no such child."""
    return " ".join(element.findtext(tag, "").split())


def parse(lines: Sequence[str]) -> Element:
    """The root. Tags are in lower case."""
    whole = "\n".join(lines)
    text = whole.lstrip()
    skipped = whole.count("\n", 0, len(whole) - len(text))
    reserve(text.count("<") * _BYTES_AN_ELEMENT, "the file")
    parser, tree = expat.ParserCreate(), TreeBuilder()

    def line() -> int:
        return parser.CurrentLineNumber - 1 + skipped

    def start(tag: str, attributes: dict[str, str]) -> None:
        tick()
        tree.start(tag.lower(), attributes | {_LINE: str(line())})

    def refuse_entity(name: str, *_: object) -> None:
        raise FormatError(f"this declares the entity `{name}`, and entities are not expanded", line(), mend="remove it")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: tree.end(tag.lower())
    parser.CharacterDataHandler = tree.data
    parser.EntityDeclHandler = refuse_entity
    parser.specified_attributes = True  # a default would be copied into every element
    # Notes have HTML's names, such as `&copy;`. The parser reports those only if it believes in a DTD that it lacks.
    parser.UseForeignDTD(True)
    parser.SkippedEntityHandler = lambda name, _: tree.data(html5.get(f"{name};", f"&{name};"))
    try:
        parser.Parse(text.encode(errors="replace").decode(), True)
    except expat.ExpatError as error:
        why = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
        raise FormatError(why, min(error.lineno - 1 + skipped, len(lines) - 1), error.offset) from None
    return tree.close()
