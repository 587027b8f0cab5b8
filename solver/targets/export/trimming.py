"""Leaving out of the runtime all that some rules do not use.

Only the compiler knows which overloads and which branches of `if constexpr` are meant. It is given a token on each
line, so its debugging information says which tokens became code. What is kept must then compile to the very same
instructions as the whole did.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.engines.native.headers import header_text, with_headers_inlined
from solver.engines.native.toolchain import CompilerFailed
from solver.targets.export.compiler import intermediate_code
from solver.targets.export.cpp_outline import CppOutline, Declaration, is_name, names_in, tokens_of

_HOST = "targets/export/host.hpp"
_STANDARD = re.compile(r"^#include <.+>\n", re.MULTILINE)
_WRAPPING = re.compile(r"^(namespace puzzle \{|\}  // namespace puzzle)\n", re.MULTILINE)
_LOCATION = re.compile(r"!DILocation\(line: (\d+)")
_INSTRUCTION = re.compile(r"^  (?:%\S+ = )?([a-z]\w*)", re.MULTILINE)
_FUNCTION = re.compile(r"^define [^@]*@(\S+?)\(.* !dbg (!\d+).*\n((?:.*\n)*?)\}", re.MULTILINE)
_FUNCTION_LINE = re.compile(r"^(!\d+) = distinct !DISubprogram\(.*?\bline: (\d+)", re.MULTILINE)
_ERROR = re.compile(r"^rules\.cpp:(\d+):\d+: error", re.MULTILINE)
_INSTANTIATION = re.compile(r"^rules\.cpp:(\d+):\d+: note: in instantiation", re.MULTILINE)
_MOST_ATTEMPTS = 12


class Runtime(NamedTuple):
    includes: str
    tokens: list[str]
    library_names: set[str]  # those that the standard library may know
    instructions: list[str]  # that it compiles to, with the rules

    def check(self, program: str) -> None:
        """Raises unless the program, which was made from these tokens and the rules, still means the same."""
        if _INSTRUCTION.findall(intermediate_code(program)) != self.instructions:
            raise RuntimeError("a bug in export: the packed program is not the same as the plain one")


def trimmed_runtime(top: str, headers: Sequence[str], rules: str) -> Runtime:
    """What the rules use of the headers. `top` and `rules` are the text that will come before and after it."""
    source = _WRAPPING.sub("", with_headers_inlined("".join(f'#include "{name}"\n' for name in headers), _HOST))
    includes = "".join(_STANDARD.findall(source))
    trimmer = _Trimmer(tokens_of(_STANDARD.sub("", source)), top + includes + "namespace puzzle {\n", "\n}\n" + rules)
    return Runtime(includes, trimmer.trimmed(), names_in(tokens_of(header_text(_HOST))), trimmer.instructions)


class _Trimmer:
    def __init__(self, tokens: list[str], before: str, after: str) -> None:
        self._texts, self._before, self._after = tokens, before, after
        self._outline = CppOutline(self._texts)
        self._declarations = list(self._outline.declarations(0, len(tokens)))
        self._functions = [
            each for outer in self._declarations for each in (outer, *outer.members) if each.body is not None
        ]
        self._first_line = before.count("\n") + 1
        self._whole_code = self._code(self._texts)
        self.instructions = _INSTRUCTION.findall(self._whole_code)
        self._live = {int(line) - self._first_line for line in _LOCATION.findall(self._whole_code)}
        self._needed_whole: set[str] = set()  # functions that the compiler must see, though it makes no code from them

    def _code(self, texts: Sequence[str]) -> str:
        return intermediate_code(self._before + "\n".join(texts) + self._after)

    def trimmed(self) -> list[str]:
        for _ in range(_MOST_ATTEMPTS):
            texts = self._kept()
            try:
                code = self._code(texts)
            except CompilerFailed as failure:
                before = len(self._needed_whole)
                self._keep_what_errors_need(self._places(_ERROR, failure.log))
                if len(self._needed_whole) == before:  # a caller has lost a branch, and so takes the wrong one
                    self._keep_whole(self._places(_INSTANTIATION, failure.log))
                continue
            if _INSTRUCTION.findall(code) == self.instructions:
                return [each for each in texts if each]
            self._keep_whole_what_differs(code)
        raise RuntimeError("a bug in export: the trimmed runtime is not the same program as the whole one")

    def _places(self, pattern: re.Pattern[str], log: str) -> list[int]:
        return [int(line) - self._first_line for line in pattern.findall(log)]

    def _keep_whole(self, places: Sequence[int]) -> None:
        self._needed_whole.update(each.names[0] for each in self._functions for at in places if at in each.span)

    def _keep_whole_what_differs(self, code: str) -> None:
        """A branch may be taken and yet make no code, and a lambda may capture for a branch that is not taken."""
        before, after = (
            {name: (_INSTRUCTION.findall(body), record) for name, record, body in _FUNCTION.findall(each)}
            for each in (self._whole_code, code)
        )
        lines = dict(_FUNCTION_LINE.findall(self._whole_code))
        for name in before.keys() & after.keys():
            if before[name][0] != after[name][0] and (line := lines.get(before[name][1])):
                self._keep_whole([int(line) - self._first_line])

    def _keep_what_errors_need(self, places: Sequence[int]) -> None:
        """A call in a part that is folded away as constant still has to compile."""
        for at in (place for place in places if 0 <= place < len(self._texts)):
            if is_name(self._texts[at]) and self._texts[at] not in self._needed_whole:
                self._needed_whole.add(self._texts[at])
            else:
                self._keep_whole([at])

    def _is_live(self, span: range) -> bool:
        return not self._live.isdisjoint(span)

    def _kept(self) -> list[str]:
        """Each token, or an empty text in its place."""
        live = [each for each in self._functions if self._is_live(each.span)]
        live_names, live_templates = (
            {each.names[0] for each in live},
            {each.names[0] for each in live if self._texts[each.span.start] == "template"},
        )
        mentioned = set(tokens_of(self._after))
        texts = [""] * len(self._texts)
        while True:
            whole = len(self._needed_whole), len(mentioned)
            for each in self._declarations:
                self._consider(each, texts, mentioned)
            mentioned.update(names_in(texts))
            for at, text in enumerate(texts):
                if is_name(text) and at not in self._live and self._is_call(at):
                    is_typed = self._texts[at - 2] == "decltype"  # its result may depend on any of its branches
                    is_known = text in (live_templates if self._texts[at + 1] == "<" else live_names)
                    if is_typed or not is_known:
                        self._needed_whole.add(text)
            if whole == (len(self._needed_whole), len(mentioned)):
                return texts

    def _is_call(self, at: int) -> bool:
        before = self._texts[at - 1]
        is_declared = before in (">", "*", "&") or (is_name(before) and before not in ("return", "else", "template"))
        return self._texts[at + 1] in ("(", "<") and not is_declared

    def _consider(self, declaration: Declaration, texts: list[str], mentioned: set[str]) -> None:
        span = declaration.span
        if declaration.body is not None:
            is_whole = declaration.names[0] in self._needed_whole
            is_cached = is_whole or self._is_live(span)
            texts[span.start : span.stop] = self._texts[span.start : span.stop] if is_cached else [""] * len(span)
            if is_cached and not is_whole:
                self._prune(span, texts)
        elif self._is_wanted(declaration, mentioned):
            texts[span.start : span.stop] = self._texts[span.start : span.stop]
            for member in declaration.members:
                if member.body is not None:
                    self._consider(member, texts, mentioned)
                elif self._is_live(member.span):
                    self._prune(member.span, texts)

    def _is_wanted(self, declaration: Declaration, mentioned: set[str]) -> bool:
        if declaration.names and mentioned.isdisjoint(declaration.names):
            return False
        known = (
            {name for each in self._declarations if each.body is None for name in each.names}
            if declaration.arguments
            else set()
        )
        return mentioned >= known.intersection(declaration.arguments)

    def _prune(self, span: range, texts: list[str]) -> None:
        def cut(start: int, stop: int) -> None:
            texts[start:stop] = [""] * (stop - start)

        for start, then, otherwise in self._outline.branchings(span):
            is_taken, is_passed = self._is_live(then), self._is_live(otherwise)
            if not texts[start] or (is_taken and is_passed):
                continue
            if is_passed:
                cut(start, otherwise.start)
            elif is_taken and otherwise:
                cut(start, then.start)
                cut(then.stop, otherwise.stop)
            elif not is_taken and not otherwise:
                cut(start, then.stop)
                if self._texts[start - 1] in ("else", ")"):  # a statement must stand here
                    texts[start : start + 2] = "{", "}"
