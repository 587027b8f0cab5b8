"""A whole C++ source file, with what Python must know to run it."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.core import typed
from solver.core.types import Type
from solver.engines.native.printer import Printer


class CppSource(NamedTuple):
    """The code asks for inputs and callbacks, and names failures, by their places in these lists."""

    text: str
    results: Sequence[Type]  # of `entry_0`, `entry_1` and so on
    state: Type | None
    inputs: Sequence[typed.Input]
    callbacks: Sequence[typed.Callback]
    failures: Sequence[typed.Failure]
    is_wide: bool  # a letter takes four bytes


def source_of(
    roots: Sequence[typed.Typed], state: Type, is_wide: bool, grids: str, headers: Sequence[str]
) -> CppSource:
    """Prints a whole file, with an entry for each root."""
    printer = Printer(grids == "one_rectangle_of_squares")
    cpp = printer.cpp
    cpp.state = state
    for number, root in enumerate(roots):
        printer.entry(number, root)
    is_wide |= any(max(map(ord, text)) > 255 for text in cpp.texts)
    lines = [f"#define GRIDS {grids}"]
    if is_wide:
        lines.append("#define LETTER unsigned")
    lines += [f'#include "engines/native/{"search/queries" if printer.state else "runtime/dice"}.hpp"']
    lines += [f'#include "{header}"' for header in (*headers, *sorted(printer.headers))]
    lines += ['#include "engines/native/runtime/judge.hpp"', "", "namespace puzzle {", ""]
    lines += ["EXPORTED Exchange* shared_exchange() {", "return &exchange;", "}", ""]
    lines += declarations(printer, state)
    for text, name in cpp.texts.items():
        if name:
            lines.append(f"constexpr Char {name}[] = {{{', '.join(f'{{{ord(each)}}}' for each in text)}}};")
    lines += ["", "\n\n".join(printer.functions), "", "}  // namespace puzzle", ""]
    results = [root.type for root in roots]
    return CppSource(
        indented(lines), results, printer.state, printer.inputs, printer.callbacks, printer.failures, is_wide
    )


def declarations(printer: Printer, state: Type, accessors: Sequence[str] = ()) -> list[str]:
    """The state, and the places where the printed functions keep their values."""
    lines = []
    if state.parts or printer.needs_frame:
        slots = printer.slots["state"]
        lines += [f"using State = {printer.cpp.in_full(state)};", "", "struct Frame {", "State state;"]
        lines += [*_slots(slots), *accessors]
        fresh = " ".join(["{", *(f"{name}.is_ready = false;" for _, name in slots), "}"])
        lines += [f"explicit Frame(const State& state) : state(state) {fresh}"]
        lines += [f"template <class Nodes> INLINE Frame(Nodes& nodes, Int node) : state(nodes.open(node)) {fresh}"]
        lines += ["};", ""]
    for lifetime in ("run", "case"):
        lines += ["static struct {", *_slots(printer.slots[lifetime]), f"}} {lifetime}_values;", ""]
    return [*lines, "void forget_case() {", "case_values = {};", "}", ""]


def _slots(slots: Sequence[tuple[str, str]]) -> list[str]:
    return [f"{of} {name};" for of, name in slots]


def indented(lines: Sequence[str], step: str = "    ") -> str:
    done, depth = [], 0
    for line in "\n".join(lines).split("\n"):
        if line.startswith("}") and depth > 0:
            depth -= 1
        done.append(step * depth + line if line else "")
        if line.endswith("{") and not line.startswith("namespace"):
            depth += 1
    return "\n".join(done)
