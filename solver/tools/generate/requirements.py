"""How far a candidate is from meeting a condition. That guides the search; only the evaluator says that it is met."""

from collections.abc import Callable, Iterator

from solver.base.errors import PuzzleError
from solver.core import tree
from solver.core.tree import Apply, Constant, Global, Loop, Node
from solver.language.expressions.reader import Expression
from solver.language.rulebook import Rulebook
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.values.base import Value, brief
from solver.values.records import Answer

FAR = 10**30  # the gap when there is nothing to measure, such as the cost where there is no route
_GAPS: dict[str, Callable[[int, int], int]] = {
    "<": lambda a, b: a - b + 1,
    "<=": lambda a, b: a - b,
    ">": lambda a, b: b - a + 1,
    ">=": lambda a, b: b - a,
    "==": lambda a, b: abs(a - b),
}


class Requirement:
    def __init__(self, name: str, condition: Expression, book: Rulebook) -> None:
        self.condition = condition
        self.text = " ".join(condition.text.split())
        self.label = f"`{self.text}`" if name == condition.text else f"`{name}` ({self.text})"
        self._core = _behind(condition.core, book)
        self._parts: dict[Node, Expression] = {}
        is_call = isinstance(self._core, Apply) and self._core.operation in (*_GAPS, ".unique", "all")
        self.is_graded = is_call or isinstance(self._core, tree.And | tree.Or | tree.Let)
        kinds = {book.queries[each].kind for each in book.reach(condition.names) if each in book.queries}
        self.reads_explanation = "explanation" in kinds
        match self._core:
            case Apply(".unique", _) | Apply("==", [Apply(".count", _), Constant(1)]):
                self.asks_for_one_solution = kinds == {"solutions"}
            case _:
                self.asks_for_one_solution = False

    def gap(self, scope: Scope) -> int:
        """How far the candidate is from meeting it, or 0. Comparing a number with null is a miss, not an error."""
        try:
            if scope.holds(self.condition):
                return 0
        except PuzzleError:
            if self._gap(scope, self._core, NO_LOCALS) < FAR:
                raise
            return FAR
        return min(max(self._gap(scope, self._core, NO_LOCALS), 1), FAR)

    def _part(self, node: Node) -> Expression:
        """It is kept, so that it is compiled once."""
        if node not in self._parts:
            self._parts[node] = self.condition.part(node)
        return self._parts[node]

    def _gap(self, scope: Scope, node: Node, local: Locals) -> int:
        def value(part: Node) -> Value:
            return scope.evaluate(self._part(part), local)

        match node:
            case Apply(operation, [left, right]) if operation in _GAPS:
                a, b = value(left), value(right)
                if isinstance(a, int) and isinstance(b, int):
                    return min(max(_GAPS[operation](a, b), 0), FAR - 1)
                if (a is None and isinstance(b, int | None)) or (b is None and isinstance(a, int)):
                    return 0 if operation == "==" and a is b else FAR
            case Apply(".unique", [query]) if isinstance(answer := value(query), Answer):
                return 0 if value(node) else min(max(answer.count - 1, 1), FAR - 1) if answer.count else FAR
            case tree.And(operands):
                return next(filter(None, (self._gap(scope, each, local) for each in operands)), 0)
            case tree.Or(operands):
                return min(self._gap(scope, each, local) for each in operands)
            case tree.Let(name, bound, body):
                return self._gap(scope, body, {**local, name: value(bound)})
            case Apply("all", [(Loop() as loop) | Apply("list", [Loop() as loop])]):
                return sum(self._gap(scope, loop.item, each) for each in self._bindings(scope, loop, local))
        return 0 if scope.holds(self._part(node), local) else 1

    def _bindings(self, scope: Scope, loop: Loop, local: Locals) -> Iterator[Locals]:
        names = tree.names_in(tuple(clause.pattern for clause in loop.clauses if isinstance(clause, tree.For)))
        if loop not in self._parts:
            rows = tree.apply("list", Loop(loop.clauses, tree.apply("[,]", *map(tree.Local, names))))
            self._parts[loop] = Expression(rows, self.condition.place)
        return ({**local, **dict(zip(names, row, strict=True))} for row in scope.evaluate(self._parts[loop], local))

    def reading(self, scope: Scope) -> str:
        """What was measured, in words, if anything was."""
        match self._core:
            case Apply(operation, sides) if operation in _GAPS:
                parts = [self._part(side) for side in sides if not isinstance(side, Constant)]
            case Apply(".unique", [query]) if isinstance(answer := scope.evaluate(self._part(query)), Answer):
                return f"{self._part(query).text}.count = {brief(answer.count)}"
            case tree.Let(_, measured, _):
                parts = [self._part(measured)]
            case tree.And([Apply(operation, [_, middle]), *_]) if operation in _GAPS:
                parts = [self._part(middle)]
            case _:
                parts = []
        return " and ".join(f"{' '.join(part.text.split())} = {brief(scope.evaluate(part))}" for part in parts)


def _behind(node: Node, book: Rulebook) -> Node:
    while isinstance(node, Global) and node.name in book.lets:
        node = book.lets[node.name].core
    return node


def requirements_of(book: Rulebook) -> list[Requirement]:
    """In the order written. Each side of an `and` is one of its own, so that meeting the first counts as progress.

    But uniqueness comes before an explanation, which is slow and means little where there are several solutions.
    """
    assert book.generator
    found = []
    for name, condition in book.generator.required.items():
        core = condition.core
        is_split = isinstance(core, tree.And) and all(
            each.site and each.site.text != condition.text for each in core.operands
        )
        for part in map(condition.part, core.operands) if isinstance(core, tree.And) and is_split else [condition]:
            found.append(Requirement(part.text if name == condition.text else name, part, book))
    first = next((at for at, each in enumerate(found) if each.reads_explanation), len(found))
    return found[:first] + sorted(found[first:], key=lambda each: not each.asks_for_one_solution)
