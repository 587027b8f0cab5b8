"""The typed tree, which inference makes from a lowered one. Every operation in it is for known types."""

from dataclasses import dataclass
from typing import Literal as OneOf
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.core import types
from solver.core.tree import Clause, Node, Rule, walk
from solver.core.types import Type
from solver.values.base import Value
from solver.values.directions import direction


class Origin(NamedTuple):
    """A part of the rules as the Python evaluator can run it."""

    node: Node


@dataclass(eq=False, repr=False)
class Typed(Node):
    type: Type


@dataclass(eq=False, repr=False)
class Definition:
    """A function, or a value that is kept for as long as a run, a judge's case or a state lasts."""

    name: str
    body: Typed
    lifetime: OneOf["call", "run", "case", "state"]
    parameters: tuple[tuple[str, Type], ...] = ()
    reads_state: bool = False
    is_rebound: bool = False  # it is a query's local, and changes within a case
    is_strict: bool = False  # an off-board read in it is an error, wherever it is used
    is_recursive: bool = False  # its results are remembered, and its body may lead back to it


@dataclass(eq=False, repr=False)
class Literal(Typed):
    value: Value


@dataclass(eq=False, repr=False)
class Variable(Typed):
    name: str


@dataclass(eq=False, repr=False)
class Primitive(Typed):
    """A call of the runtime. Its `effect` is that it may leave the board, reads input, or gives a stream."""

    function: str
    arguments: tuple[Typed, ...] = ()
    effect: OneOf["", "off board", "input", "stream"] = ""


@dataclass(eq=False, repr=False)
class Callback(Typed):
    """An operation that Python carries out."""

    operation: str
    arguments: tuple[Typed, ...]
    keywords: tuple[str, ...]

    @property
    def key(self) -> tuple[object, ...]:
        """The same in every round of inference."""
        return self.site, self.operation, *(each.type for each in self.arguments)


@dataclass(eq=False, repr=False)
class Input(Typed):
    """A value that Python supplies."""

    origin: Origin


@dataclass(eq=False, repr=False)
class Failure(Typed):
    """An error, or something that only Python can do. `why` is for `--verbose`."""

    why: str


@dataclass(eq=False, repr=False)
class Convert(Typed):
    value: Typed


@dataclass(eq=False, repr=False)
class Pack(Typed):
    """A tuple, a list or a record, from its items."""

    items: tuple[Typed, ...]


@dataclass(eq=False, repr=False)
class Field(Typed):
    value: Typed
    place: int


@dataclass(eq=False, repr=False)
class Choice(Typed):
    test: Typed
    then: Typed
    otherwise: Typed


@dataclass(eq=False, repr=False)
class Binding(Typed):
    name: str
    value: Typed
    body: Typed


@dataclass(eq=False, repr=False)
class Cases(Typed):
    """One branch for each variant of a union, in which `name` is that variant."""

    name: str
    value: Typed
    branches: tuple[Typed, ...]


@dataclass(eq=False, repr=False)
class Gather(Typed):
    """A comprehension. `start` is the result if it has no items. A list ends after an item for which `until` holds."""

    how: OneOf["list", "all", "any", "next", "sum"]
    clauses: tuple[Clause, ...]
    item: Typed
    start: Typed
    until: Typed | None = None


@dataclass(eq=False, repr=False)
class Steps(Typed):
    """A typed `Fold`."""

    name: str
    start: Typed
    clauses: tuple[Clause, ...]
    step: Typed
    is_strict: bool
    lists_all: bool
    works_in_place: bool


@dataclass(eq=False, repr=False)
class Use(Typed):
    """A use of a definition: a call, or a read of its value."""

    definition: Definition
    arguments: tuple[Typed, ...] = ()


@dataclass(eq=False, repr=False)
class Store(Typed):
    """Gives a definition its value, and goes on with `body`."""

    definition: Definition
    value: Typed
    body: Typed


@dataclass(eq=False, repr=False)
class Reference(Typed):
    """A function that is passed by name to the runtime, such as a search's goal."""

    definition: Definition


@dataclass(eq=False, repr=False)
class Moves(Typed):
    """The typed rules of a state graph. Its type is the state's."""

    rules: tuple[Rule, ...]
    has_labels: bool
    are_joint: bool
    has_stakes: bool  # each successor notes its score and its weight
    marks_ends: bool = False  # it tells where the successors of each rule end
    name: str = "Rules"  # of its C++ struct


TRUE, FALSE = Literal(types.BOOL, True), Literal(types.BOOL, False)
TERMS = Type("terms")  # the table of a tabulated sum
STATE = "%state"  # the variable that holds the current state


def stored(name: str, of: Type, lifetime: OneOf["run", "case"], is_rebound: bool = False) -> Definition:
    """A definition with no body of its own: a `Store` gives it its value."""
    return Definition(name, Primitive(of, "stored"), lifetime, is_rebound=is_rebound)


def state_function(name: str, body: Typed) -> Reference:
    """A function of the state, to pass to a search."""
    return Reference(types.NULL, Definition(name, body, "call", reads_state=True, is_strict=True))


def convert(value: Typed, to: Type) -> Typed:
    """The value in a wider type, or in the form that an operation takes."""
    if value.type == to or types.UNKNOWN in (to, value.type):
        return value
    match value:
        case Pack(_, items) if to.kind == "list" and value.type.kind != "record":
            return Pack(to, tuple(convert(each, to.parts[0]) for each in items))
        case Pack(_, items) if to.kind == "tuple" and len(items) == len(to.parts):
            return Pack(to, tuple(map(convert, items, to.parts)))
        case Literal(_, str(letters)) if to == types.TEXT:
            return Literal(to, str(letters))
        case Literal(_, str(name)) if to == types.DIRECTION:
            try:
                return Literal(to, direction(name))
            except PuzzleError:
                pass  # an error only if it is ever reached
    return Convert(to, value)


def field(whole: Typed, place: int) -> Typed:
    """An item of a tuple or a record, in the type that operations know."""
    found = Field(whole.type.parts[place], whole, place)
    return convert(found, types.SET_OF_CELLS) if found.type == types.CELL_BITS else found


def joined(*values: Typed) -> tuple[Type, tuple[Typed, ...]]:
    """The least type that holds all the values, and the values converted to it."""
    common = types.join_all(each.type for each in values)
    return common, tuple(convert(each, common) for each in values)


def choice(test: Typed, then: Typed, otherwise: Typed) -> Typed:
    """A `Choice`, with both branches converted to one type."""
    common, (then, otherwise) = joined(then, otherwise)
    return Choice(common, test, then, otherwise)


def definitions_behind(root: Definition) -> list[Definition]:
    """The definitions that its body uses, directly or through functions."""
    found: dict[Definition, None] = {}
    waiting = [root]
    while waiting:
        for node in walk(waiting.pop().body):
            if isinstance(node, Use | Reference) and node.definition not in found:
                found[node.definition] = None
                if node.definition.lifetime == "call":
                    waiting.append(node.definition)
    return list(found)
