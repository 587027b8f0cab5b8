"""Taking a lowered constraint apart into its terms, and a sum or a list into its items.

Each result means just what the whole did. Whether a part depends on one variable alone is found only when it is run.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.core import tree
from solver.core.tree import Apply, Bind, Clause, Constant, For, Global, Let, Local, Loop, Node, apply, fresh
from solver.language.rulebook import Rulebook

CHOSEN = "chosen of"  # the value of a variable, given its number and its domain


class Item(NamedTuple):
    """Some items of a list: for each binding of the `fixed` clauses, those that `Loop(varying, value)` gives."""

    fixed: tuple[Clause, ...]
    varying: tuple[Clause, ...]
    value: Node

    def within(self, clauses: Sequence[Clause]) -> "Item":
        return self._replace(fixed=(*clauses, *self.fixed))

    def gathered(self, how: str) -> Node:
        return apply(how, Loop(self.varying, self.value))


def family(name: str) -> Global:
    """The dict of the numbers and domains of the variables with this name. A lone variable has the key 0."""
    return Global(f"%{name}")


class Splitter:
    def __init__(self, book: Rulebook) -> None:
        self._book = book

    def varies(self, node: Node) -> bool:
        return any(
            each.name in self._book.varying if isinstance(each, Global) else getattr(each, "operation", "") == CHOSEN
            for each in tree.walk(node)
        )

    def inlined(self, node: Node) -> Node:
        """The node with a let's name replaced by its value, or a call with fixed arguments by the function's body."""
        match node:
            case Global(name) if self.varies(node) and (let := self._book.lowered_let(name)):
                return node if isinstance(let, tree.Lambda) else self.inlined(let)
            case tree.Call(Global(name), given, ()) if not any(
                isinstance(each, tree.Spread) or self.varies(each) for each in given
            ):
                function = self._book.lowered_let(name)
                is_inlined = self.varies(node) and name not in self._book.recursive
                if isinstance(function, tree.Lambda) and len(function.parameters) == len(given) and is_inlined:
                    made = function.body
                    for local, value in reversed(list(zip(function.parameters, given, strict=True))):
                        made = Let(local, value, made)
                    return made
        return node

    def _is_family(self, node: Node) -> bool:
        variable = self._book.variables.get(node.name) if isinstance(node, Global) else None
        return bool(variable and variable.clauses)

    def variable_list(self, node: Node) -> Node | None:
        """For a list of variables and constants, the list of their numbers and domains, which reads no value."""
        match node := self.inlined(node):
            case Apply(".values()", [Global(name) as owner]) if self._is_family(owner):
                return apply(".values()", family(name))
            case Apply("+", [left, right]) if self.varies(node):
                parts = [self.variable_list(each) if self.varies(each) else _constants(each) for each in (left, right)]
                return apply("+", parts[0], parts[1]) if parts[0] and parts[1] else None
        return None

    def single_read(self, node: Node) -> Node | None:
        """If the node reads from a family of variables, an equal node that reads only the variable that it needs."""
        match node:
            case Global(name) if name in self._book.variables:
                return apply(CHOSEN, family(name) if self._is_family(node) else apply("[]", family(name), Constant(0)))
            case Apply("[]", [Global(name) as owner, key]) if self._is_family(owner):
                return apply(CHOSEN, apply("[]", family(name), key, like=node))
            case Apply("[]", [items, at]) if getattr(at, "operation", "") != "::" and (
                listed := self.variable_list(items)
            ):
                return apply(CHOSEN, apply("[]", listed, at, like=node))
            case Apply("in" | "not in" as test, [key, Global(name) as owner]) if self._is_family(owner):
                return apply(test, key, family(name), like=node)
            case Apply(".get()", [Global(name) as owner, key, *default], ()) if (
                self._is_family(owner) and not default[1:]
            ):
                held, other = fresh(), fresh()
                found = tree.If(apply("in", Local(held), family(name)), apply("[]", owner, Local(held)), Local(other))
                return Let(held, key, Let(other, default[0] if default else Constant(None), found))
        return None

    def items(self, node: Node) -> list[Item] | None:
        """The items of a list or a comprehension, in any order."""
        each = fresh()
        match node := self.inlined(node):
            case Loop(clauses, value):
                return self._items_of_loop(clauses, value)
            case _ if not self.varies(node):
                return [Item((For(each, node),), (), Local(each))]
            case Apply("list", [inner], ()):
                return self.items(inner)
            case Apply("[,]", values):
                return [Item((), (), value) for value in values]
            case Apply(".items()", [Global(name) as owner]) if self._is_family(owner):
                return [
                    Item((For(each, family(name)),), (), apply("[,]", Local(each), apply("[]", owner, Local(each))))
                ]
            case Let(name, value, body) if not self.varies(value):
                return (found := self.items(body)) and [item.within([Bind(name, value)]) for item in found]
        if listed := self.variable_list(node):
            return [Item((For(each, listed),), (), apply(CHOSEN, Local(each)))]
        return None

    def _items_of_loop(self, clauses: tuple[Clause, ...], value: Node) -> list[Item]:
        at = next((at for at, each in enumerate(clauses) if self.varies(each)), len(clauses))
        match clauses[at:]:
            case [For(str(name), Global(owner) as keys), *rest] if self._is_family(keys):
                return self._items_of_loop((*clauses[:at], For(name, family(owner)), *rest), value)
            case [For(str(name), source), *rest] if found := self.items(source):
                return [
                    Item((*clauses[:at], *item.fixed), (*item.varying, Bind(name, item.value), *rest), value)
                    for item in found
                ]
        return [Item(clauses[:at], clauses[at:], value)]

    def addends(self, node: Node, scale: Node | None = None) -> Iterator[Item]:
        """Splits a sum into its terms, times `scale`, assuming that they are integers. None has `varying` clauses."""

        def times(factor: Node) -> Node:
            return apply("*", scale, factor) if scale else factor

        match node := self.inlined(node):
            case _ if not self.varies(node):
                yield Item((), (), times(node))
            case Apply("+" | "-" as sign, [left, right]):
                yield from self.addends(left, scale)
                yield from self.addends(right, scale if sign == "+" else times(Constant(-1)))
            case Apply("*", factors) if not all(map(self.varies, factors)):
                fixed, other = sorted(factors, key=self.varies)
                yield from self.addends(other, times(fixed))
            case Apply("sum", [source], ()) | Apply("len", [Apply("list", [source], ())]) if found := self.items(
                source
            ):
                for item in found:
                    if node.operation == "len":  # each is still worked out, since it might fail
                        item = item._replace(varying=(*item.varying, Bind(fresh(), item.value)), value=Constant(1))
                    value = item.gathered("sum") if item.varying else item.value
                    parts = [Item((), (), times(value))] if item.varying else self.addends(value, scale)
                    yield from (part.within(item.fixed) for part in parts)
            case Let(name, value, body) if not self.varies(value):
                yield from (item.within([Bind(name, value)]) for item in self.addends(body, scale))
            case _:
                yield Item((), (), times(node))

    def factors(self, node: Node) -> Iterator[Item]:
        match node := self.inlined(node):
            case Apply("*", parts) if self.varies(node):
                for part in parts:
                    yield from self.factors(part)
            case Apply("prod", [source], ()) if found := self.items(source):
                for item in found:
                    yield Item(item.fixed, (), apply("prod", item.gathered("list")) if item.varying else item.value)
            case _:
                yield Item((), (), node)


def _constants(items: Node) -> Node:
    each = fresh()
    listed = apply("+", apply("[,]"), items)  # only a list can be added to one
    return apply(
        "list", Loop((For(each, listed),), apply("[,]", Constant(0), apply("list", apply("[,]", Local(each)))))
    )


def substituted(node: Node, name: str, value: Node) -> Node:
    """The node with a value in place of each use of a local."""
    is_it = isinstance(node, Local) and node.name == name
    return value if is_it else tree.rebuilt(node, lambda child: substituted(child, name, value))
