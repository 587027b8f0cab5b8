"""Printing typed rules for a person to read: with their texts in quotes, and their data written out.

All text from a file goes through `quoted`, which leaves nothing that C++ could take for code.
"""

from collections.abc import Callable, Iterable, Sequence

from solver.base.errors import PuzzleError
from solver.core import tree, typed, types
from solver.core.typed import Definition, Origin, Typed
from solver.core.types import Type
from solver.engines.native.cpp_names import CppNames
from solver.engines.native.cpp_source import declarations
from solver.engines.native.printer import Printer
from solver.engines.native.wire import IS_OF_KIND
from solver.language.rulebook import Rulebook
from solver.targets.export.rule_names import rule_named
from solver.values.base import Value, ordered
from solver.values.directions import Direction
from solver.values.grids import Grid
from solver.values.lattices import LATTICES

_FACE_PLACES = 4  # bits for each arrow in the handle of an arrow die


class NoConstant(Exception):
    """A value that cannot be written in an export. It says why."""


def quoted(text: str) -> str:
    """A literal of 32-bit letters. A hexadecimal escape has no set length, so the literal is ended after one."""

    def spelled(letter: str) -> str:
        if letter in '"\\?':
            return f"\\{letter}"
        if " " <= letter <= "~":
            return letter
        return "\\n" if letter == "\n" else f'\\x{ord(letter):x}" U"'

    return f'U"{"".join(map(spelled, text))}"'


def _quoted_bytes(text: str) -> str:
    """A literal of UTF-8, with all but plain letters as octal escapes."""
    letters = (
        chr(each) if 32 <= each < 127 and each not in b'"\\?' else f"\\{each:03o}"
        for each in text.encode(errors="replace")
    )
    return f'"{"".join(letters)}"'


class _ExportNames(CppNames):
    def __init__(self, most_bytes: int) -> None:
        super().__init__()
        self._most_bytes = most_bytes

    def literal(self, of: Type, value: Value) -> str:
        if of == types.CHAR and " " <= value <= "~" and value not in "'\\":
            return f"Char{{'{value}'}}"
        return f"text({quoted(value)})" if of == types.TEXT and value else super().literal(of, value)

    def constant(self, of: Type, value: Value) -> str:
        parts = of.parts
        match of.kind:
            case "int" if value.bit_length() > 63:
                raise NoConstant("it has an integer of more than 64 bits")
            case "null" | "bool" | "int" | "real" | "char" | "text" | "direction":
                return self.literal(of, value)
            case "union":
                variant = next(each for each in parts if IS_OF_KIND[each.kind](value))
                return f"as<{self.type(of)}>({self.constant(variant, value)})"
            case "tuple" | "record":
                return self.pack(
                    of,
                    list(map(self.constant, parts, value if of.kind == "tuple" else value._items(full=True).values())),
                )
            case "list":
                return self._items(parts[0], value)
            case "set":
                return f"set_of({self._items(parts[0], ordered(value))})"
            case "dict":
                return f"dict_of(collect(zip({self._items(parts[0], value)}, {self._items(parts[1], value.values())})))"
            case "die":
                return f"die_of({self._items(parts[0], value.faces)})"
            case "stride":
                return (
                    f"times({self.literal(types.DIRECTION, value.direction)}, {self.constant(types.INT, value.times)})"
                )
            case "cell":
                return f"cell_at({{{_grid(value.grid)}}}, {value[0]}, {value[1]})"
            case "plane":
                return f"Plane{{{_grid(value.grid)}}}"
            case "board":
                return f"{self.type(of)}{{{{{_grid(value.grid)}}}, {self._items(parts[0], value.values)}}}"
        return self._object(type(value).__name__, value)

    def _object(self, name: str, value: Value) -> str:
        match name:
            case "Lexicon":
                words = self._items(types.TEXT, value)
                if not words.isascii() or "\\x" in words:
                    raise NoConstant("its words have letters outside ASCII")
                return f"lexicon({words})"
            case "Pattern" if value.text.isascii():
                sets = self._items(types.list_of(types.CHAR), [sorted(each) for each in value.sets])
                return (
                    f"pattern({self.literal(types.TEXT, value.text)}, {self._items(types.INT, value.limits)}, {sets})"
                )
            case "ArrowDie":
                ways = map(list(Direction).index, value.arrows)
                return f"Object{{{sum(way << 2 + _FACE_PLACES * face for face, way in enumerate(ways))}}}"
        raise NoConstant(f"{value._kind} has no form in C++")

    def _items(self, of: Type, given: Iterable[Value]) -> str:
        items = list(given)
        if len(items) > self._most_bytes // 2:
            raise NoConstant(f"it has {len(items):,} items, and the whole program may have {self._most_bytes:,} bytes")
        if of == types.CHAR and items:
            return f"List<Char>({self.literal(types.TEXT, ''.join(items))})"
        if of == types.TEXT and len(items) > 3 and (joined := " ".join(items)).split() == items:
            return f"split({self.literal(of, joined)})"
        if of == types.INT and items:
            return _list_of("Int", [self.constant(of, each).removesuffix("LL") for each in items])
        return self.pack(types.list_of(of), [self.constant(of, each) for each in items])


def _list_of(item_type: str, items: Sequence[str]) -> str:
    """A list of items that must be converted to the type. g++ 7 cannot then work out the length by itself."""
    return f"list_of<{item_type}, {len(items)}>({{{', '.join(items)}}})"


def _grid(grid: Grid) -> str:
    layout = next(name for name, lattice in LATTICES.items() if lattice == grid.lattice)
    if grid.endless:
        return f"grid_of(Layout::{layout}, {{}}, {{}}, true)"
    members = [f"{{{x}, {y}}}" for x, y in grid.members or ()]
    box = f"{{{grid.left}, {grid.top}, {grid.width}, {grid.height}}}"
    arguments = f"{box}, {_list_of('Point', members)}" if members else box
    return f"grid_of(Layout::{layout}, {arguments})"


class ExportPrinter(Printer):
    """`value_of` works out what Python was to supply, and `refusal` is the error for what cannot be written."""

    def __init__(
        self,
        has_only_squares: bool,
        state: Type,
        value_of: Callable[[Origin], Value],
        refusal: Callable[[Origin, str], PuzzleError],
        book: Rulebook,
        most_bytes: int,
    ) -> None:
        super().__init__(has_only_squares)
        self._book = book
        self.cpp: _ExportNames = _ExportNames(most_bytes)
        self.cpp.state = state
        self.accessors = [self.cpp.fresh(name) for name in state.label]  # type: ignore[attr-defined]
        self.constants: dict[Origin, int] = {}  # the size of each
        self._value_of = value_of
        self._refusal = refusal

    def continue_from(self, outer: "ExportPrinter", shared: Iterable[Definition], namespace: str) -> None:
        """For rules that go in an inner namespace, and use some of the outer one's definitions."""
        self.namespace = namespace
        self.cpp.continue_from(outer.cpp)
        self._printed |= {each: outer._printed[each] for each in shared}

    def lines(self) -> list[str]:
        """All that has been printed."""
        assert self.cpp.state
        accessors = [
            f"const auto& {name}() const {{ return field<{at}>(state.fields); }}"
            for at, name in enumerate(self.accessors)
        ]
        return [*declarations(self, self.cpp.state, accessors), "\n\n".join(self.functions)]

    def value(self, node: Typed) -> str:
        match node:
            case typed.Field(_, typed.Variable(_, typed.STATE), place):
                return f"now.{self.accessors[place]}()"
            case typed.Failure(of, why):
                return self._error(of, why)
            case typed.Input(of, origin):
                try:
                    text = self.cpp.constant(of, self._value_of(origin))
                except PuzzleError as error:  # which is an error only if the program comes to need the value
                    return self._error(of, error.message)
                except NoConstant as obstacle:
                    raise self._refusal(origin, str(obstacle)) from None
                self.constants[origin] = len(text)
                return text
        return super().value(node)

    def _enter(self, rule: Definition | tree.Rule) -> None:
        if named := rule_named(self._book, rule):
            self._say(f"const InRule rule({_quoted_bytes(named)});")

    def _error(self, of: Type, why: str) -> str:
        return f"as<{self.cpp.type(of)}>(error(text({quoted(why)})))"

    def _say(self, *lines: str) -> None:
        super()._say(*(each for each in lines if not each.startswith("spend(")))  # an export checks no limits
