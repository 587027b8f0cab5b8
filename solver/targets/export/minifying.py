"""Writing C++ in few bytes: with short names, macros for repeated phrases, and no more spaces than it needs."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import count, pairwise, product
from string import ascii_letters

from solver.targets.export.cpp_outline import CppOutline, Declaration, is_name, is_word, names_in, tokens_of
from solver.targets.export.phrases import with_phrases_named

_WIDTH = 120
# The language gives these their meaning, so they keep their spelling.
_KEYWORD_TEXT = """
alignas alignof and asm auto bool break case catch char char32_t class const const_cast constexpr continue decltype
default delete do double else enum explicit extern false float for friend goto if inline int long mutable namespace
new noexcept not nullptr operator or private public reinterpret_cast return short signed sizeof static static_assert
static_cast struct switch template this true try typedef typename union unsigned using void volatile while xor begin
end gnu cold hot noinline noreturn may_alias maybe_unused no_unique_address fallthrough main
"""
_KEYWORDS = frozenset(_KEYWORD_TEXT.split())


def minified(runtime: Sequence[str], rules: Sequence[str], outside: Collection[str]) -> str:
    """The tokens of the runtime, in its namespace, and then those of `rules`.

    The names in `outside` are known to code that is not among these tokens, and keep their meaning.
    """
    outline = CppOutline(runtime)
    declarations = list(outline.declarations(0, len(runtime)))
    directives = names_in(each for each in (*runtime, *rules) if each[0] == "#")
    fixed = _KEYWORDS | {*outside, *directives} | {each for each in runtime if each[0] == "_"}
    declared = set(_declared_names(declarations))
    members = {name for mark, name in pairwise(runtime) if mark in (".", "->", "::")}
    tokens, shared = list(runtime), fixed | declared | members | {*rules}
    for each in declarations:
        _number_locals(each, tokens, shared, {})
    # The library's functions may be macros, which must see their own parentheses.
    foreign = {each for each in fixed - _KEYWORDS - declared if each[0] != "_"}
    foreign_calls = {
        inside
        for at, name in enumerate(runtime[:-1])
        if name in foreign and runtime[at + 1] == "("
        for inside in range(at, outline.after(at + 1))
    }
    phrases, tokens = with_phrases_named([*tokens, "}", *rules], foreign_calls, fixed)
    uses = Counter(each for line in (tokens, *phrases.values()) for each in line)
    short = _short_names((name for name, _ in uses.most_common() if is_name(name) and name not in fixed), fixed)
    macros = [
        f"#define {short[name]} {_joined([short.get(each, each) for each in own])}" for name, own in phrases.items()
    ]
    return "\n".join(["namespace puzzle {", *macros, _wrapped(short.get(each, each) for each in tokens), ""])


def _declared_names(declarations: Iterable[Declaration]) -> Iterator[str]:
    for each in declarations:
        yield from each.names
        yield from _declared_names(each.members)


def _number_locals(declaration: Declaration, tokens: list[str], shared: Collection[str], outer: dict[str, str]) -> None:
    """Renames the declaration's own names by the order in which they appear, so that all can share a few letters."""
    known = dict(outer)
    inside_members = {at for member in declaration.members for at in member.span}
    for at in declaration.span:
        if at not in inside_members and is_name(tokens[at]) and tokens[at] not in shared:
            tokens[at] = known.setdefault(tokens[at], f"local__{len(known)}")
    for member in declaration.members:
        _number_locals(member, tokens, shared, known)


def _short_names(names: Iterable[str], taken: Collection[str]) -> dict[str, str]:
    spellings = ("".join(letters) for size in count(1) for letters in product(ascii_letters, repeat=size))
    return dict(zip(names, (each for each in spellings if each not in taken), strict=False))


@cache
def _gap(left: str, right: str) -> str:
    """A space, if the two tokens would otherwise be read as one."""
    would_join = tokens_of(left + right) != [left, right] or left + right[0] in ("/*", "<:")
    return " " if would_join or (is_word(left) and is_word(right)) else ""


def _joined(tokens: Sequence[str]) -> str:
    return tokens[0] + "".join(_gap(left, right) + right for left, right in pairwise(tokens))


def _wrapped(tokens: Iterable[str]) -> str:
    lines, last = list[str](), "#"
    for token in tokens:
        if "#" in (token[0], last[0]) or len(lines[-1]) + len(token) >= _WIDTH:
            lines.append(token)
        else:
            lines[-1] += _gap(last, token) + token
        last = token
    return "\n".join(lines)
