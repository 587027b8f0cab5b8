"""The core tree: what is left of the language once its sugar is gone. Every back end starts from here.

A local's name is unique within its rulebook (`d#3`), so a part of a tree can be moved or evaluated by itself.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Protocol, TypeAlias, TypeVar

from solver.base.errors import Place
from solver.values.base import Value

N = TypeVar("N", bound="Node")
_numbers = count()


class Site(Protocol):
    """Where a node was written."""

    @property
    def place(self) -> Place | None: ...

    @property
    def text(self) -> str: ...


@dataclass(eq=False)
class Node:
    """Never changed once it is made: a pass returns a new tree."""

    site: Site | None = field(default=None, kw_only=True, repr=False)


@dataclass(eq=False)
class Constant(Node):
    value: Value


@dataclass(eq=False)
class Local(Node):
    name: str


@dataclass(eq=False)
class Global(Node):
    """One of the file's names: data, a let, a query, or a state or constraint variable."""

    name: str


@dataclass(eq=False)
class Builtin(Node):
    """A built-in function that is passed, not called, as in `key=len`."""

    name: str


@dataclass(eq=False)
class Apply(Node):
    """A row of the table of operations. The last `len(keywords)` arguments are passed by those names.

    `+` and `[]` are operators, `len` is a built-in, `.x` reads an attribute and `.roll()` calls a method.
    """

    operation: str
    arguments: tuple[Node, ...]
    keywords: tuple[str, ...] = ()


@dataclass(eq=False)
class Call(Node):
    """A call of one of the file's functions, or of a function that was passed as a value."""

    function: Node
    arguments: tuple[Node, ...]
    keywords: tuple[str, ...] = ()


@dataclass(eq=False)
class Spread(Node):
    """`*items`, among arguments."""

    items: Node


@dataclass(eq=False)
class If(Node):
    test: Node
    then: Node
    otherwise: Node


@dataclass(eq=False)
class And(Node):
    operands: tuple[Node, ...]


@dataclass(eq=False)
class Or(Node):
    operands: tuple[Node, ...]


@dataclass(eq=False)
class Let(Node):
    name: str
    value: Node
    body: Node


@dataclass(eq=False)
class Lambda(Node):
    parameters: tuple[str, ...]
    body: Node


Pattern: TypeAlias = "str | tuple[Pattern, ...]"  # a name that starts with `*` takes the spare items


@dataclass(eq=False)
class For(Node):
    pattern: Pattern
    items: Node


@dataclass(eq=False)
class Test(Node):
    __test__ = False  # not for pytest
    condition: Node


@dataclass(eq=False)
class Bind(Node):
    name: str
    value: Node


@dataclass(eq=False)
class While(Test):
    """In a `Fold`, after its one `For`: a test that ends the loop when it fails."""


@dataclass(eq=False)
class Enter(Node):
    """In a `Fold`: the lets that the later clauses use see these state variables with these values."""

    variables: tuple[str, ...]
    values: tuple[Node, ...]


Clause: TypeAlias = For | Test | Bind | Enter


@dataclass(eq=False)
class Loop(Node):
    """A comprehension's items, made one at a time. Inside it, an off-board read is an error even in a move.

    It stands only as the first argument of `list`, `set`, `dict`, `all`, `any`, `next`, `sum` or `stream of`.
    """

    clauses: tuple[Clause, ...]
    item: Node


@dataclass(eq=False)
class Update(Node):
    """`container`, after `container[keys[0]][keys[1]]... = value` for each binding of the clauses."""

    container: Node
    clauses: tuple[Clause, ...]
    keys: tuple[Node, ...]
    value: Node
    is_own: bool = False  # nothing will read the container again, so it may be changed in place


@dataclass(eq=False)
class Fold(Node):
    """A loop in which `name` is `start`, then `step` for each binding. If strict, an off-board read is an error.

    A move's phases are such loops, and `lowering` makes more of them.
    """

    name: str
    start: Node
    clauses: tuple[Clause, ...]
    step: Node
    is_strict: bool = False
    lists_all: bool = False
    works_in_place: bool = False  # `step` changes the value that it is given


@dataclass(eq=False)
class Draw(Node):
    """What chance decides in a move. Each binding of the clauses is an outcome, for which `steps` then run.

    In the steps, and in all that follows them, an off-board read is an error. `label` names the choice that leads to
    the draw, and uses no locals but those in `carried`.
    """

    clauses: tuple[Clause, ...]
    steps: tuple[Clause, ...]
    weight: Node
    label: Node
    carried: tuple[str, ...]


@dataclass(eq=False)
class Rule(Node):
    """A move. Each binding of the clauses is a choice, and an off-board read drops the binding at hand.

    A choice gives one successor, or one for each outcome of the `draw`.
    `state` has the new value of each state variable. `label` uses no locals but those in `carried`.
    """

    name: str
    clauses: tuple[Clause, ...]
    state: tuple[Node, ...]
    cost: Node
    label: Node
    carried: tuple[str, ...]
    score: Node
    draw: Draw | None = None


def fresh(stem: str = "it") -> str:
    """A new local's name."""
    return f"{stem}#~{next(_numbers)}"


def apply(operation: str, *arguments: Node, like: Node | None = None) -> Apply:
    """An `Apply` with no keywords, placed where `like` was written."""
    return Apply(operation, arguments, site=like.site if like else None)


def nested(steps: Sequence[Bind], body: Node) -> Node:
    """The body, inside a `Let` for each step."""
    for step in reversed(steps):
        body = Let(step.name, step.value, body)
    return body


def children(node: Node) -> Iterator[Node]:
    if not isinstance(node, Constant):
        for part in vars(node).values():
            if isinstance(part, Node):
                yield part
            elif type(part) is tuple:
                yield from (each for each in part if isinstance(each, Node))


def walk(tree: Node) -> Iterator[Node]:
    """Every node, parents first, from left to right."""
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(list(children(node)))


def rebuilt(node: N, change: Callable[[Any], Node]) -> N:
    """The node with `change` applied to each of its children."""
    if isinstance(node, Constant):
        return node
    parts: dict[str, Any] = {}
    for name, part in vars(node).items():
        if isinstance(part, Node):
            parts[name] = change(part)
        elif type(part) is tuple and part and isinstance(part[0], Node):
            parts[name] = tuple(map(change, part))
    return replace(node, **parts) if parts else node


def names_in(pattern: Pattern) -> list[str]:
    return [pattern.lstrip("*")] if isinstance(pattern, str) else [name for p in pattern for name in names_in(p)]


def bound_by(clauses: Iterable[Clause]) -> list[str]:
    patterns = (each.pattern if isinstance(each, For) else getattr(each, "name", ()) for each in clauses)
    return names_in(tuple(patterns))


def global_names(tree: Node) -> frozenset[str]:
    return frozenset(node.name for node in walk(tree) if isinstance(node, Global))


def free_locals(tree: Node) -> tuple[str, ...]:
    """The locals that a tree uses but does not bind, in the order that they appear."""
    used: dict[str, None] = {}
    bound: set[str] = set()
    for node in walk(tree):
        match node:
            case Local(name):
                used[name] = None
            case Let(name) | Bind(name) | Fold(name):
                bound.add(name)
            case For(pattern) | Lambda(pattern):
                bound.update(names_in(pattern))
    return tuple(name for name in used if name not in bound)
