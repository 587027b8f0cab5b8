"""Just enough C++ syntax to take the runtime apart: its tokens, its declarations and its `if constexpr` statements.

It reads only our own headers. `trimming` has the compiler check whatever is made from them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?:\s|//.*)*(\#.*|U?"(?:\\.|[^"\\])*"|U?'(?:\\.|[^'\\])*'|\d(?:[eE][-+]|[\w.])*|\w+
    |\.\.\.|<<=|>>=|->|::|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|\S)""",
    re.VERBOSE,
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_ANGLES = {"<": 1, ">": -1, ">>": -2}


class Declaration(NamedTuple):
    """Only a function that can be left out has a `body`. A specialisation is of no use without its `arguments`."""

    span: range
    names: tuple[str, ...]
    body: int | None = None
    members: tuple["Declaration", ...] = ()
    arguments: tuple[str, ...] = ()


class Branching(NamedTuple):
    """An `if constexpr`. Where it has no `else`, `otherwise` is empty."""

    start: int
    then: range
    otherwise: range


def tokens_of(source: str) -> list[str]:
    """The tokens, without comments. A directive is one token."""
    found = _TOKEN.findall(source + "\n;")  # or a comment at the end would be read as code
    return [each.partition("  //")[0] if each[0] == "#" else each for each in found[:-1]]


def names_in(tokens: Iterable[str]) -> set[str]:
    """The names among the tokens, and inside those that are directives."""
    return {
        word
        for each in set(tokens)
        for word in (re.findall(r"\w+", each) if each[:1] == "#" else [each])
        if is_name(word)
    }


def is_name(text: str) -> bool:
    return text.isidentifier()


def is_word(token: str) -> bool:
    """Whether it is a name or a literal. Two of those need a space between them."""
    return token[0].isalnum() or token[0] in "_\"'"


class CppOutline:
    """Finds declarations and statements among tokens. A place in the source is the index of a token."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self._partner: dict[int, int] = {}
        open_ones = []
        for at, text in enumerate(texts):
            if text in _CLOSING:
                open_ones.append(at)
            elif text in _CLOSING.values():
                self._partner[open_ones.pop()] = at

    def after(self, at: int) -> int:
        """The place after this token, or after the brackets that it opens."""
        return self._partner.get(at, at) + 1

    def _after_angles(self, at: int) -> int:
        depth = 0
        while depth := depth + _ANGLES.get(self.texts[at], 0):
            at = self.after(at)
        return at + 1

    def declarations(self, start: int, stop: int, owner: str = "") -> Iterator[Declaration]:
        while start < stop:
            yield (found := self._declaration(start, owner))
            start = found.span.stop

    def _declaration(self, start: int, owner: str) -> Declaration:
        texts, at = self.texts, start
        if texts[at][0] == "#":
            return Declaration(range(at, at + 1), ())
        if texts[at] == "template":
            at = self._after_angles(at + 1)
        if texts[at] == "struct":
            return self._struct(start, at)
        if texts[at] in ("enum", "using"):
            span = range(start, self._end(at))
            if texts[at + 1] == "class":
                return Declaration(span, (texts[at + 2],))
            enumerators = [texts[each + 1] for each in span if texts[at] == "enum" and texts[each] in "{,"]
            return Declaration(span, (texts[at + 1], *enumerators))
        names = []
        while texts[at] != ";":
            text, following = texts[at], texts[at + 1]
            if text == "operator" or (is_name(text) and following == "(" and self._opens_parameters(at)):
                return self._function(start, at, owner)
            if text == "(" and following == "*":
                names.append(texts[at + 2])
            elif is_name(text):
                end = self._after_angles(at + 1) if following == "<" else at + 1
                if texts[end] in "=;,[{:" and text != "struct":
                    names.append(text)
                at = end - 1
            elif text == "=":
                return Declaration(range(start, end := self._end(at)), (*names, *self._later_names(at, end)))
            at = self.after(at)
        return Declaration(range(start, at + 1), tuple(names))

    def _opens_parameters(self, at: int) -> bool:
        return self.texts[at] not in ("decltype", "alignas") and self.texts[at + 2] != "*"

    def _later_names(self, at: int, end: int) -> Iterator[str]:
        while (at := self.after(at)) < end - 1:
            if self.texts[at - 1] == "," and self.texts[at + 1] in ("=", "{", ",", ";", "["):
                yield self.texts[at]

    def _end(self, at: int) -> int:
        while self.texts[at] != ";":
            at = self.after(at)
        return at + 1

    def _struct(self, start: int, at: int) -> Declaration:
        texts, name, arguments = self.texts, self.texts[at + 1], tuple[str, ...]()
        if texts[at + 2] == "<":
            arguments = tuple(texts[at + 3 : self._after_angles(at + 2)])
        while texts[at] not in ("{", ";"):
            at = self.after(at)
        members = tuple(self.declarations(at + 1, self.after(at) - 1, name)) if texts[at] == "{" else ()
        return Declaration(range(start, self._end(at)), (name,), None, members, arguments)

    def _function(self, start: int, at: int, owner: str) -> Declaration:
        texts, name, has_initialisers = self.texts, self.texts[at], False
        while texts[at] != ";" and (texts[at] != "{" or (has_initialisers and texts[at - 1] not in ")}")):
            has_initialisers |= texts[at] == ":"
            at = self.after(at)
        is_optional = texts[at] == "{" and name not in (owner, "operator")
        return Declaration(range(start, self.after(at)), (name,), at if is_optional else None)

    def branchings(self, body: range) -> Iterator[Branching]:
        """The `if constexpr` statements in a body, outer ones first, but for those inside constant initialisers."""
        texts, at = self.texts, body.start
        while at < body.stop:
            if texts[at] == "constexpr" and texts[at - 1] != "if":
                at = self._end(at) - 1
            elif texts[at] == "constexpr":
                then = range(self.after(at + 1), self._statement_end(self.after(at + 1)))
                end = self._statement_end(then.stop + 1) if texts[then.stop] == "else" else then.stop
                yield Branching(at - 1, then, range(min(then.stop + 1, end), end))
            at += 1

    def _statement_end(self, at: int) -> int:
        text = self.texts[at]
        if text == "{":
            return self.after(at)
        if text[0] == "#":
            return self._statement_end(at + 1)
        if text == "do":
            return self._end(self._statement_end(at + 1))
        if text not in ("if", "for", "while", "switch"):
            return self._end(at)
        condition = at + 2 if self.texts[at + 1] == "constexpr" else at + 1
        end = self._statement_end(self.after(condition))
        return self._statement_end(end + 1) if text == "if" and self.texts[end] == "else" else end
