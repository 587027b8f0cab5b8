"""Writing out the runtime's tokens, in ever more compact forms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_letters

from solver.targets.export.cpp_outline import is_name, tokens_of
from solver.targets.export.trimming import Runtime

_WIDTH = 120
_MACRO = 30  # bytes that a macro must save
_RESERVED = """
alignas alignof and asm auto bool break case catch char char32_t class const const_cast constexpr continue decltype
default delete do double else enum explicit extern false float for friend goto if inline int long mutable namespace
new noexcept not nullptr operator or private public reinterpret_cast return short signed sizeof static static_assert
static_cast struct switch template this true try typedef typename union unsigned using void volatile while xor begin
end gnu noinline may_alias maybe_unused no_unique_address fallthrough
"""


def from_plain_to_packed(runtime: Runtime) -> Iterator[str]:
    """As it is written; then with no more spaces than it needs; then with short names; then with short keywords too."""

    def whole(text: str) -> str:
        return f"{runtime.includes}\nnamespace puzzle {{{text}\n}}  // namespace puzzle\n"

    yield whole("".join(each.space + each.text for each in runtime.tokens))
    yield whole(_packed(each.text for each in runtime.tokens))
    fixed = runtime.fixed_names.union(_RESERVED.split())
    uses = Counter(each.text for each in runtime.tokens if is_name(each.text))
    own = [name for name, _ in uses.most_common() if name not in fixed and name[0] != "_"]
    short = _short_names(own, fixed)
    yield whole(_packed(short.get(each.text, each.text) for each in runtime.tokens))
    macros = [name for name in uses if name not in own and uses[name] * (len(name) - 2) > len(name) + _MACRO]
    short = _short_names(sorted(own + macros, key=uses.__getitem__, reverse=True), fixed)
    defined = [f"#define {short[name]} {name}" for name in macros]
    yield whole(_packed([*defined, *(short.get(each.text, each.text) for each in runtime.tokens)]))


def _packed(texts: Iterable[str]) -> str:
    lines, last = ["", ""], ""
    for text in texts:
        if "#" in (text[0], last[:1]) or len(lines[-1]) + len(text) >= _WIDTH:
            lines.append(text)
        else:
            would_join = last and [each.text for each in tokens_of(last + text)] != [last, text]
            lines[-1] += f" {text}" if would_join or last + text[0] in ("/*", "<:") else text
        last = text
    return "\n".join(lines)


def _short_names(names: Iterable[str], taken: frozenset[str]) -> dict[str, str]:
    spellings = ("".join(letters) for size in count(1) for letters in product(ascii_letters, repeat=size))
    return dict(zip(names, (each for each in spellings if each not in taken), strict=False))
