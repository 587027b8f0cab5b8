"""A loop's `if` that reads no variable, such as `if c in pair`, applied to all the items at once.

The evaluator does that far faster than unrolling, and most items of such a loop are usually refused.
"""

from collections.abc import Sequence

from solver.core import tree
from solver.core.tree import Node
from solver.engines.constraints.model.algebra import UNKNOWN
from solver.engines.constraints.model.tables import FAILED
from solver.engines.constraints.model.terms import attempt
from solver.engines.constraints.model.varying import Entry
from solver.language.caches import Cache
from solver.language.expressions.reader import Expression
from solver.language.scope import Locals, Scope
from solver.values.base import Value

_FEW = 32  # items, which are not worth compiling a loop for
_ITEMS = tree.fresh()
_FILTERS = Cache[Node, Expression]()


class KnownFilters:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._filters = _FILTERS.of(scope.rulebook)

    def passing(self, entries: Sequence[Entry], pattern: tree.Pattern, test: Node, local: Locals) -> Sequence[Entry]:
        """The entries that pass the test; or all of them, if anything is unknown or the test fails on one."""
        if len(entries) <= _FEW:
            return entries
        book = self._scope.rulebook
        if test not in self._filters:
            self._filters[test] = Expression(_filter(pattern, test), book.place)
        if not (loop := self._filters[test]).names.isdisjoint(book.varying):
            return entries
        items = tuple([item for is_in, item in entries if is_in is True and _is_known(item)])
        values = [items if name == _ITEMS else local[name] for name in loop.locals]
        if len(items) < len(entries) or not all(map(_is_known, values)):
            return entries
        passed = attempt(self._scope.compiled(loop), self._scope, None, *values)
        return entries if passed is FAILED else [(True, item) for item in passed]


def _is_known(value: Value) -> bool:
    return value is not FAILED and not isinstance(value, UNKNOWN)


def _filter(pattern: tree.Pattern, test: Node) -> Node:
    """The list of the `_ITEMS` that pass the test, once the pattern is bound to each."""
    if isinstance(pattern, str):
        item, clauses = tree.Local(pattern), [tree.For(pattern, tree.Local(_ITEMS))]
    else:
        item = tree.Local(tree.fresh())
        clauses = [tree.For(item.name, tree.Local(_ITEMS)), tree.For(pattern, tree.apply("[,]", item))]
    return tree.apply("list", tree.Loop((*clauses, tree.Test(test)), item))
