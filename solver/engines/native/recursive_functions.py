"""The C++ that goes round the bodies of recursive functions, to use `runtime/recursion.hpp`."""

from collections.abc import Iterator

from solver.core import tree, typed, types
from solver.core.passes.compact_layouts import keep_layouts
from solver.core.passes.peephole import peephole
from solver.core.typed import Definition, definitions_behind
from solver.engines.native.cpp_names import CppNames
from solver.engines.native.garbage import may_allocate

_OWNERS = {"run": "run_values", "case": "case_values", "state": "now"}


def cycle_through(function: Definition) -> list[Definition]:
    """The functions that it calls and that call it, itself first; or none if its results are not to be remembered.

    A function that is passed another may be in a cycle, though its own text names none of the others.
    """
    is_passed_one = any(types.holds(its, "function") for _, its in function.parameters)
    if not (function.is_recursive or is_passed_one):
        return []
    others = [each for each in definitions_behind(function) if each.lifetime == "call" and each is not function]
    others = [each for each in others if function in definitions_behind(each)]
    return [function, *others] if others or function.is_recursive else []


class Cycle:
    """Functions that call each other. For one named `f`, the printer writes the body as `find_f`.

    The others call it as `recall_f`, and all else as `f`.
    """

    def __init__(self, functions: list[Definition], cpp: CppNames) -> None:
        self._cpp = cpp
        self.names = {each: cpp.fresh(each.name) for each in functions}
        # Sums are not tabulated, since that calls back from the runtime, which cannot be unwound.
        self.bodies = {each: keep_layouts(peephole(each.body)) for each in functions}
        self._group = cpp.fresh("recursion")
        behind = [functions[0], *definitions_behind(functions[0])]
        self.may_leave_board = any(
            isinstance(node, typed.Primitive) and node.effect == "off board"
            for each in behind
            if not each.is_strict
            for node in tree.walk(each.body)
        )
        # Where there is only one grid, a cell does not say which it is on, and each case may have another.
        takes_cells = any(types.holds(its, "cell", "board", "plane") for f in functions for _, its in f.parameters)
        if any(each.reads_state for each in functions):
            self._lifetime = "state"
        else:
            self._lifetime = "case" if takes_cells or any(each.lifetime == "case" for each in behind) else "run"

    def slots(self) -> Iterator[tuple[str, tuple[str, str]]]:
        """What it keeps: for how long, with the type and the name."""
        yield "run", ("Recursion", self._group)
        yield self._lifetime, ("Cached<Int>", f"owner_of_{self._group}")
        for function, name in self.names.items():
            yield "run", (f"ResultTable<{self._cpp.type(function.body.type)}, {self._key_type(function)}>", name)

    def _key_type(self, function: Definition) -> str:
        return f"Tuple<{', '.join(self._cpp.type(its) for _, its in function.parameters if its.kind != 'function')}>"

    def declarations(self) -> str:
        """All that must come before the bodies."""
        return "\n".join(line for function in self.names for line in self._declared(function))

    def _declared(self, function: Definition) -> Iterator[str]:
        cpp, name, group = self._cpp, self.names[function], f"run_values.{self._group}"
        result = cpp.type(function.body.type)
        parameters = [f"const {cpp.type(its)} a{at}" for at, (_, its) in enumerate(function.parameters)]
        key = [at for at, (_, its) in enumerate(function.parameters) if its.kind != "function"]
        keyed, given = [parameters[at] for at in key], [f"a{at}" for at in key]
        # A function's type says which it is, so it is no part of the key.
        found_with = [f"a{at}" if at in key else "Function{}" for at in range(len(parameters))]
        frame = "nullptr"
        if function.reads_state:
            frame, parameters = "&now", ["Frame& now", *parameters]
            found_with.insert(0, "*static_cast<Frame*>(frame)")
        listed = ", ".join(parameters)
        arena = {"run": "lasting", "case": "per_case", "state": f"{group}.results"}[self._lifetime]
        forgetting = ", ".join(f"run_values.{each}.forget()" for each in self.names.values())
        yield from (
            f"INLINE {result} find_{name}({listed});",
            f"struct Remembered_{name} {{",
            f"using Result = {result};",
            f"using Key = {self._key_type(function)};",
            f"static constexpr bool makes_garbage = {str(may_allocate(self.bodies[function])).lower()};",
            f"static constexpr bool may_leave_board = {str(self.may_leave_board).lower()};",
            f"INLINE static auto& table() {{ return run_values.{name}; }}",
            f"INLINE static Arena& arena() {{ return {arena}; }}",
            f"INLINE static Result find({', '.join(['void* frame', *keyed])}) {{",
            f"return find_{name}({', '.join(found_with)});",
            "}",
            "};",
            f"INLINE {result} recall_{name}({listed}) {{",
            f"return recall<Remembered_{name}>({', '.join([frame, *given])});",
            "}",
            f"INLINE {result} {name}({listed}) {{",
            f"if ({group}.is_stale({_OWNERS[self._lifetime]}.owner_of_{self._group})) {forgetting};",
            f"return enter<Remembered_{name}>({group}, {frame}, tuple({', '.join(given)}));",
            "}",
        )
