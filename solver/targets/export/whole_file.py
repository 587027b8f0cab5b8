"""The whole file: the rulebook in a comment, the parts of the runtime that it uses, and its rules."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from solver.base.errors import PuzzleError
from solver.core import tree, types
from solver.core.typed import Definition, Origin
from solver.core.types import NEVER, NoType, Type
from solver.engines.native.cpp_source import indented
from solver.engines.native.program import READS_ROWS
from solver.language.expressions.reader import Expression
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.targets.export.cpp_outline import names_in, tokens_of
from solver.targets.export.derived_searches import DerivedSearches
from solver.targets.export.export_typing import ExportTyper
from solver.targets.export.grid_assumptions import grids_made_by
from solver.targets.export.judges import MOST_BYTES, megabytes_of, warn_of_old_compiler
from solver.targets.export.minifying import minified
from solver.targets.export.printing import ExportPrinter
from solver.targets.export.refusals import refusal
from solver.targets.export.search_notes import search_notes
from solver.targets.export.trimming import Runtime, trimmed_runtime
from solver.values.base import Value
from solver.values.rows import Doubtful

T = TypeVar("T")
# Generated code names what it may not need, and packed lines and macros have several statements.
_HARMLESS = (
    *("pragmas", "unknown-warning-option", "attributes"),  # old compilers know fewer of each
    *("unused-variable", "unused-but-set-variable", "unused-function", "unused-label"),
    *("misleading-indentation", "multistatement-macros", "compound-token-split-by-macro"),
)
# Some judges pass no `-O`. Only g++ lets the source ask for it.
_OPTIMISE = (
    "#if !__OPTIMIZE__ && !__clang__",
    '#pragma GCC optimize("O2,inline")',
    "#define OPTIMISED_BY_PRAGMA",
    "#endif",
)
_MOST_SHRINKAGE = 8  # of the rules, when they are packed
_HEADERS = (
    *(f"targets/export/{name}.hpp" for name in ("console", "cubes", "formats", "shapes", "words")),
    *(f"engines/native/search/{name}.hpp" for name in ("queries", "backtracking")),
    *(f"targets/export/derived_{name}.hpp" for name in ("perimeter", "tables")),
    "engines/native/runtime/recursion.hpp",
)
_SIZES = ((2, 3, 4), (3,), ())  # the lengths of lists that joint moves are also printed for, as room allows


class Export(NamedTuple):
    source: str
    searches: list[str]  # lines that say how each query is answered


def exported(scope: Scope, most_bytes: int | None = None) -> Export:
    """The program for a rulebook that has a `judge` section. By default it is small enough for any usual judge."""
    warn_of_old_compiler(scope.rulebook)
    try:
        export = _Export(scope, most_bytes)
        return Export(export.text(), [*search_notes(scope.rulebook, export.derived)])
    except NoType as obstacle:
        raise refusal(str(obstacle), scope.rulebook.place) from None
    except RecursionError:
        raise refusal("the rules are nested too deeply", scope.rulebook.place) from None


class _Export:
    def __init__(self, scope: Scope, most_bytes: int | None) -> None:
        self._most_bytes, self._is_usual_limit = most_bytes or MOST_BYTES, not most_bytes
        self._scope = scope
        self._book = scope.rulebook
        self.derived = DerivedSearches(scope)
        self._values: dict[tree.Node, Value] = {}

    def text(self) -> str:
        book = self._book
        assert book.judge
        if book.notation and (replay := next((each for each in book.queries.values() if each.kind == "replay"), None)):
            raise refusal("only Python reads a `notation`", replay.place)
        typer, functions = self._typed(ExportTyper.functions, keeps_bits=True)
        if (grids := grids_made_by(functions)) == "any":
            typer, functions = self._typed(ExportTyper.functions, keeps_bits=False)
        head = [f"#define GRIDS {grids}", "#define LETTER unsigned", f"#define MEGABYTES {int(megabytes_of(book))}"]
        head += _OPTIMISE
        top = "\n".join([*head, *(f'#pragma GCC diagnostic ignored "-W{each}"' for each in _HARMLESS), ""])
        has_lists = book.has_joint_moves and any(each.kind == "list" for each in typer.state.values())
        for sizes in _SIZES if has_lists else _SIZES[-1:]:
            printer = self._printer(typer, grids)
            rules = self._rules(printer, typer, functions, grids, sizes)
            if (size := len(rules) // _MOST_SHRINKAGE) > self._most_bytes:
                continue
            runtime = trimmed_runtime(top, _HEADERS, rules)
            for text in _from_readable_to_packed(book, top, runtime, rules):
                if (size := len(text.encode())) <= self._most_bytes:
                    runtime.check(text)
                    return text
        if self.derived.used:
            self.derived.forget()
            return self.text()
        raise self._too_large(printer, size)

    def _typed(self, work: Callable[[ExportTyper], T], keeps_bits: bool) -> tuple[ExportTyper, T]:
        book, state = self._book, dict.fromkeys(self._book.state, NEVER)
        # Only Python's operations refuse rows that YAML may have damaged.
        refused = READS_ROWS if any(_is_doubtful(each.value) for each in self._scope.data.values()) else ()
        while True:
            typer = ExportTyper(book, state, self._type_of, refused, keeps_bits, {})
            typer.derived = self.derived
            done = work(typer)
            if typer.state_as_used in (None, state):
                break
        if typer.gaps:
            gap = typer.gaps[0]
            place = (gap.site and gap.site.place) or typer.judge.output.place
            raise refusal(f"there is no C++ for {gap.why}", place)
        return typer, done

    def _printer(self, typer: ExportTyper, grids: str) -> ExportPrinter:
        has_only_squares = grids == "one_rectangle_of_squares"
        return ExportPrinter(
            has_only_squares, typer.state_type, self._value_of, self._refusal, self._book, self._most_bytes
        )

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

    def _too_large(self, printer: ExportPrinter, size: int) -> PuzzleError:
        why = f"the program would have {size:,} bytes or more, and the limit is {self._most_bytes:,}"
        largest = max(printer.constants, key=printer.constants.__getitem__, default=None)
        if largest and printer.constants[largest] > self._most_bytes // 10:
            return self._refusal(largest, why)
        mend = "to make it smaller, use fewer kinds of query and fewer built-ins, since each brings its own code"
        if self._is_usual_limit:
            mend = f"if the judge takes more, pass `--max-bytes`; {mend}"
        return PuzzleError(why, mend=mend)

    def _rules(
        self,
        printer: ExportPrinter,
        typer: ExportTyper,
        functions: Sequence[Definition],
        grids: str,
        sizes: Sequence[int],
    ) -> str:
        first, next_case, output, *ending = map(printer.named, functions)
        lines = ["", "// ---------- The rules ----------", "", "namespace puzzle {", "", *printer.lines(), ""]
        attempts = []
        for size in sizes:

            def sized_output(sized: ExportTyper, size: int = size) -> Definition:
                sized.sized_like(typer, size)
                return sized.sized_output()

            sized, function = self._typed(sized_output, typer.keeps_bits)
            inner, space = self._printer(sized, grids), f"lists_of_{size}"
            inner.continue_from(printer, typer.read_data.values(), space)
            attempts += [f"if (attempt({space}::forget_case, {space}::{inner.named(function)}, lines)) return lines;"]
            lines += [f"// The same rules, quicker for lists of {size}.", f"namespace {space} {{", "", *inner.lines()]
            lines += ["", f"}}  // namespace {space}", ""]
        if attempts:
            lines += ["static List<Text> quickest_output() {", "List<Text> lines = {};", *attempts]
            lines += [f"return printed_lines({output}());", "}", ""]
            output = "quickest_output"
        between = typer.judge.between
        gap = printer.cpp.constant(types.list_of(types.TEXT), [] if between is None else [between])
        lines += ["}  // namespace puzzle", "", "int main() {", "using namespace puzzle;"]
        main, given = "judge_with_ending" if ending else "judge", [first, next_case, output, gap, *ending]
        return indented([*lines, f"return {main}({', '.join(given)});", "}", ""], "  ")


def _from_readable_to_packed(book: Rulebook, top: str, runtime: Runtime, rules: str) -> Iterator[str]:
    """The whole file; then with its rules packed like its runtime; then without the rulebook."""
    comment = "\n".join([*_comment(book), "", ""])
    outside, tokens = runtime.library_names | names_in(tokens_of(top)) | {"puzzle"}, tokens_of(rules)
    top += runtime.includes
    yield comment + top + minified(runtime.tokens, [], outside | names_in(tokens)) + rules
    packed = top + minified(runtime.tokens, tokens, outside)
    yield comment + packed
    yield packed


def _is_doubtful(value: Value) -> bool:
    return isinstance(value, Doubtful) or (isinstance(value, tuple) and any(map(_is_doubtful, value)))


def _comment(book: Rulebook) -> Iterator[str]:
    yield "// Exported by Puzzlewright from this rulebook. Its rules are at the end of the file, after the runtime."
    for document in reversed(book.documents):
        for line in ["", f"# {PurePath(document.source.name).name}", *document.source.text.rstrip().split("\n")]:
            shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line.expandtabs()).rstrip()
            # A backslash at the end, or its trigraph, would join the next line to this one.
            yield f"// {shown} //" if shown.endswith(("\\", "??/")) else f"// {shown}".rstrip()
