"""The whole file: the rulebook in a comment, the parts of the runtime that it uses, and its rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath

from solver.base.errors import PuzzleError
from solver.core import tree, typed, types
from solver.core.typed import Definition, Origin
from solver.core.types import NEVER, NoType, Type
from solver.export import layout
from solver.export.judging import ExportTyper
from solver.export.printing import MOST_BYTES, ExportPrinter
from solver.export.trimming import trimmed_runtime
from solver.language.expressions import Expression
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.native.program import READ_ROWS
from solver.native.source import declarations, indented
from solver.values.base import Value
from solver.values.rows import Doubtful

_MAKE_GRIDS = ("square", "hexagon", "plane", "padded", "transposed")
_RECTANGLES = ("square", "square_filled", "square_sized")
# Generated code names what it may not need, and packed lines have several statements.
_HARMLESS = ("unused-variable", "unused-but-set-variable", "unused-function", "unused-label", "misleading-indentation")
_HEADERS = ("console", "cubes", "formats", "shapes", "words")
_SEARCHES = ("queries", "backtracking")
_JUDGE = "`puzzle judge` can still run it"


def exported(scope: Scope) -> str:
    """The program for a rulebook that has a `judge` section."""
    try:
        return _Export(scope).text()
    except NoType as obstacle:
        raise PuzzleError(f"this cannot be exported: {obstacle}", scope.rulebook.place, _JUDGE) from None
    except RecursionError:
        raise PuzzleError("the rules are nested too deeply to be exported", scope.rulebook.place, _JUDGE) from None


class _Export:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._book = scope.rulebook
        self._values: dict[tree.Node, Value] = {}

    def text(self) -> str:
        typer, functions = self._typed(keeps_bits=True)
        if (grids := _grids(functions)) == "any":
            typer, functions = self._typed(keeps_bits=False)
        printer = ExportPrinter(grids == "one_rectangle_of_squares", typer.state_type, self._value_of, self._refusal)
        rules = self._rules(printer, typer, functions)
        head = [*_comment(self._book), "", f"#define GRIDS {grids}", "#define LETTER unsigned"]
        head += [f'#pragma GCC diagnostic ignored "-W{each}"' for each in _HARMLESS]
        top = "\n".join([*head, ""])
        room = MOST_BYTES - len(top.encode()) - len(rules)
        if room < 0:
            raise self._too_large(printer, f"at least {MOST_BYTES - room:,}")
        headers = [f"export/{name}.hpp" for name in _HEADERS] + [f"native/search/{name}.hpp" for name in _SEARCHES]
        for runtime in layout.from_plain_to_packed(trimmed_runtime(top, headers, rules)):
            if len(runtime) <= room:
                return top + runtime + rules
        raise self._too_large(printer, f"{MOST_BYTES - room + len(runtime):,}")

    def _typed(self, keeps_bits: bool) -> tuple[ExportTyper, list[Definition]]:
        book, state = self._book, dict.fromkeys(self._book.state, NEVER)
        assert book.judge
        if book.notation and (replay := next((each for each in book.queries.values() if each.kind == "replay"), None)):
            raise PuzzleError("this cannot be exported: only Python reads a `notation`", replay.place, _JUDGE)
        # Only Python's operations refuse rows that YAML may have damaged.
        refused = READ_ROWS if any(_is_doubtful(each.value) for each in self._scope.data.values()) else ()
        while True:
            typer = ExportTyper(book, state, self._type_of, refused, keeps_bits, {})
            functions = typer.functions()
            if typer.state_as_used in (None, state):
                break
        for gap in typer.gaps[:1]:
            place = (gap.site and gap.site.place) or book.judge.output.place
            raise PuzzleError(f"this cannot be exported: there is no C++ for {gap.why}", place, _JUDGE)
        return typer, functions

    def _value_of(self, origin: Origin) -> Value:
        if (node := origin.node) not in self._values:
            self._values[node] = self._scope.evaluate(Expression(node, self._book.place))
        return self._values[node]

    def _type_of(self, origin: Origin) -> Type:
        for name in self._book.reach(tree.global_names(origin.node)) & self._book.needs.keys():
            self._scope[name]  # data that is missing is an error at once
        with suppress(PuzzleError):
            return types.bounded(types.type_of(self._value_of(origin)))
        return NEVER

    def _refusal(self, origin: Origin, why: str) -> PuzzleError:
        node = origin.node
        if isinstance(node, tree.Global):
            name, place = node.name, self._book.places.get(node.name)
        else:
            name, place = (node.site.text, node.site.place) if node.site else ("a value", None)
        mend = "read such data from the judge's input, or give less of it"
        return PuzzleError(f"`{name}` cannot be written into an export: {why}", place or self._book.place, mend)

    def _too_large(self, printer: ExportPrinter, size: str) -> PuzzleError:
        why = f"the program would have {size} bytes, and judges take {MOST_BYTES:,}"
        largest = max(printer.constants, key=printer.constants.__getitem__, default=None)
        if largest and printer.constants[largest] > MOST_BYTES // 10:
            return self._refusal(largest, why)
        return PuzzleError(why, self._book.place, "leave out of the file what its `judge` section does not need")

    def _rules(self, printer: ExportPrinter, typer: ExportTyper, functions: Sequence[Definition]) -> str:
        names, between = list(map(printer.named, functions)), typer.judge.between
        gap = printer.spelling.constant(types.list_of(types.TEXT), [] if between is None else [between])
        accessors = [
            f"const auto& {name}() const {{ return field<{at}>(state.fields); }}"
            for at, name in enumerate(printer.accessors)
        ]
        lines = ["", "// ---------- The rules ----------", "", "namespace puzzle {", ""]
        lines += [*declarations(printer, typer.state_type, accessors), "\n\n".join(printer.functions), ""]
        lines += ["}  // namespace puzzle", "", "int main() {", "using namespace puzzle;"]
        return indented([*lines, f"return judge({', '.join(names)}, {gap});", "}", ""])


def _is_doubtful(value: Value) -> bool:
    return isinstance(value, Doubtful) or (isinstance(value, tuple) and any(map(_is_doubtful, value)))


def _comment(book: Rulebook) -> Iterator[str]:
    yield "// Exported by Puzzlewright from this rulebook. Its rules are at the end of the file, after the runtime."
    for document in reversed(book.documents):
        for line in ["", f"# {PurePath(document.source.name).name}", *document.source.text.rstrip().split("\n")]:
            shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line.expandtabs()).rstrip()
            # A backslash at the end, or its trigraph, would join the next line to this one.
            yield f"// {shown}{' //' * shown.endswith((chr(92), '??/'))}".rstrip()


def _grids(functions: Sequence[Definition]) -> str:
    """An export cannot be built again, so it takes one grid for granted only if a single place makes one, once a case."""
    makers: list[tuple[str, bool]] = []
    seen = set[Definition]()

    def visit(node: tree.Node, is_once: bool) -> None:
        match node:
            case typed.Primitive(_, function) if function.startswith(_MAKE_GRIDS):
                makers.append((function, is_once))
            case typed.Input(of) if types.holds(of, "cell", "board", "plane"):
                makers.append(("data", False))
            case typed.Typed(types.Type("die") as of) if types.holds(of, "cell", "board", "plane"):
                makers.append(("a die, which outlasts its case", False))
            case typed.Use(_, definition) | typed.Reference(_, definition) if definition not in seen:
                seen.add(definition)
                visit(definition.body, definition.lifetime in ("run", "case"))
        for child in tree.children(node):
            visit(child, is_once and not isinstance(node, typed.Gather | typed.Steps | typed.Moves))

    for each in functions:
        visit(each.body, False)
    match makers:
        case [(function, True)]:
            return "one_rectangle_of_squares" if function in _RECTANGLES else "one"
    return "any"
