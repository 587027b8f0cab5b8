"""Which parts of a tree are sure to be integers, whatever the data, and how many bits they can have."""

from collections.abc import Iterable, Sequence
from math import inf

from solver.core import tree
from solver.core.passes.hoisting import Hoisted
from solver.core.tree import Apply, Constant, Node

NARROW = 500  # bits. Arithmetic on these is quick, and their product is far from any limit.
_COUNT = 64  # bits that hold any length or count of steps
_TESTS = frozenset({"==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not", "not", "all", "any"})


class IntegerBounds:
    """`of(node)` is the most bits it can have: `inf` if unbounded, None if it may not be an integer or a boolean."""

    def __init__(self) -> None:
        self._names: dict[str, float | None] = {}
        self._known: dict[Node, float | None] = {}

    def of(self, node: Node) -> float | None:
        if node not in self._known:
            self._known[node] = self._find(node)
        return self._known[node]

    def is_narrow(self, node: Node) -> bool:
        return self._most(node) <= NARROW

    def bind(self, name: str, value: Node) -> None:
        self._names[name] = self.of(value)

    def enter(self, clause: tree.For) -> None:
        """Notes the bounds of the names that a loop binds."""
        match clause.pattern, clause.items:
            case str(name), Apply("range", [start, *others]):
                first = self._most(start) if others or isinstance(start, tree.Spread) else 0
                self._names[name] = max(first, self._most(others[-1]) if others[1:] else 0) + _COUNT
                if any(isinstance(each, tree.Spread) for each in others):
                    self._names[name] = inf
            case pattern, Hoisted(Apply("[,]", rows)) if rows:
                self._take(pattern, rows)
            case [str(name), _], Apply("enumerate", [items], ()) if not isinstance(items, tree.Spread):
                self._names[name] = _COUNT

    def assuming(self, names: Iterable[str], width: int) -> "IntegerBounds":
        """A copy for code that runs only once these names have been tested to have at most `width` bits."""
        other = IntegerBounds()
        other._names = self._names | dict.fromkeys(names, width)
        return other

    def _take(self, pattern: tree.Pattern, choices: Sequence[Node]) -> None:
        """Bounds the names of a loop over a written list, as in `for dx, dy in [(0, 1), (1, 0)]`."""
        if isinstance(pattern, str):
            self._names[pattern] = self._widest(*choices)
            return
        rows = [each.arguments if isinstance(each, Apply) and each.operation == "[,]" else () for each in choices]
        if all(len(row) == len(pattern) and all(isinstance(part, Constant) for part in row) for row in rows):
            for inner, column in zip(pattern, zip(*rows, strict=True), strict=True):
                self._take(inner, column)

    def _most(self, node: Node) -> float:
        return inf if (width := self.of(node)) is None else width

    def _widest(self, *nodes: Node) -> float | None:
        return None if None in map(self.of, nodes) else max(map(self._most, nodes))

    def _find(self, node: Node) -> float | None:
        match node:
            case Constant(int(number)):
                return number.bit_length()
            case tree.Local(name) | tree.Global(name):
                return self._names.get(name)
            case Apply():
                return self._applied(node)
            case Hoisted(part) | tree.Let(body=part):
                return self.of(part)
            case tree.If(_, then, otherwise):
                return self._widest(then, otherwise)
            case tree.And(operands) | tree.Or(operands):
                return self._widest(*operands)
        return None

    def _applied(self, node: Apply) -> float | None:
        if node.operation in _TESTS:
            return 1
        match node.operation, node.arguments:
            case "len" | "ord", _:
                return _COUNT
            case "+" | "-" | "&" | "|" | "^", [a, b] if self.of(a) is not None or self.of(b) is not None:
                return max(self._most(a), self._most(b)) + 1  # if one is an integer, so is the other
            case "*", [a, b] if self._widest(a, b) is not None:
                return self._most(a) + self._most(b)
            case ("%", [_, a]) | ("//" | ">>", [a, _]) | ("abs", [a]):
                return self._most(a)
            case "-x", [a]:
                return self.of(a)
            case "min" | "max", [_, _, *_] if not node.keywords:
                return self._widest(*node.arguments)
            case ("**" | "<<" | "int", _) | ("sum", [tree.Loop()]):
                return inf
        return None
