"""Finding the counts that a file wants only modulo some number, as in `ways.count % 1000000007`.

Such a use is made to read a variant of the query that has the option `modulo`. The variant's `count` need only be
congruent to the true one, so an engine may count in residues. The `%` stays where it was written.
"""

from dataclasses import replace

from solver.core import tree
from solver.core.tree import Apply, For, Global, If, Local, Loop, Node, apply
from solver.language.expressions.reader import Expression
from solver.language.parts import Query
from solver.language.rulebook import Rulebook

_SAME_IN_A_VARIANT = (".found", ".cost")


def use_modular_counts(book: Rulebook) -> None:
    """Rewrites the lets, the values of queries and the judge's output, and adds the variants that they then need."""
    countable = {name for name, query in book.queries.items() if _is_countable(query)}
    values = (query.options["value"] for query in book.queries.values() if query.kind == "value")
    expressions = [*book.lets.values(), *values, *(book.judge.of_each_case() if book.judge else [])]
    users = [each for each in expressions if not countable.isdisjoint(book.reach(each.names))]
    rewriter = _Rewriter(book, countable)
    trees = [rewriter.marked(each.core) for each in users]
    if rewriter.moduli:
        for expression, marked in zip(users, trees, strict=True):
            expression.rewrite(rewriter.with_variants(marked))
        book.forget_dependencies()


def _is_countable(query: Query) -> bool:
    return query.kind in ("walks", "all_shortest", "solutions") and query.options.keys().isdisjoint(
        ["limit", "distinct", "until"]
    )


class _Rewriter:
    def __init__(self, book: Rulebook, countable: set[str]) -> None:
        self._book, self._countable = book, countable
        self.moduli: dict[Node, Node] = {}  # for each `.count` that is under a `%`
        self._usual: dict[str, Node] = {}  # a modulus of each query that is counted by its own name

    def marked(self, node: Node) -> Node:
        """The tree, with the counts that stand under a `%` noted in `moduli`."""
        match node := tree.rebuilt(node, self.marked):
            case Apply("%", [value, modulus]) if self._is_fixed(modulus):
                return replace(node, arguments=(self._congruent(value, modulus), modulus))
            case Apply("pow", [base, exponent, modulus]) if self._is_fixed(modulus):
                return replace(node, arguments=(self._congruent(base, modulus), exponent, modulus))
            case tree.Call(Global(name), [value]) if reduces_by := self._modulus_of_function(name):
                return replace(node, arguments=(self._congruent(value, reduces_by),))
        return node

    def _modulus_of_function(self, name: str) -> Node | None:
        """The modulus of a function that only reduces its argument: `reduced(x): x % m`."""
        match (let := self._book.lets.get(name)) and let.core:
            case tree.Lambda([parameter], Apply("%", [Local(used), modulus])) if used == parameter:
                return modulus if self._is_fixed(modulus) else None
        return None

    def _is_fixed(self, modulus: Node) -> bool:
        names = self._book.reach(tree.global_names(modulus))
        return not tree.free_locals(modulus) and names.isdisjoint([*self._book.varying, *self._countable])

    def _congruent(self, node: Node, modulus: Node) -> Node:
        """Marks the counts in a sum, a product or a power. It gives the very same node if there are none."""

        def inner(part: Node) -> Node:
            return self._congruent(part, modulus)

        book, before = self._book, len(self.moduli)
        made: Node = node
        match node:
            case Apply(".count", [answer]):
                self.moduli.setdefault(made := node if node in self.moduli else replace(node), modulus)
                if made is not node and (name := self._query_of(answer)):
                    self._usual.setdefault(name, modulus)
            case Apply("+" | "-" | "-x"):
                made = tree.rebuilt(node, inner)
            case Apply("*", factors) if not book.has_reals:  # each is reduced, so that the product stays short
                made = replace(node, arguments=tuple(apply("%", inner(each), modulus, like=node) for each in factors))
            case Apply("**", [base, exponent]) if not book.has_reals:
                made = replace(node, arguments=(apply("%", inner(base), modulus, like=node), exponent))
            case Apply("sum", [Loop() as loop]):
                made = replace(node, arguments=(replace(loop, item=inner(loop.item)),))
            case Apply("sum", [Apply("list", [Loop() as loop])]):
                made = replace(node, arguments=(replace(loop, item=inner(loop.item)),))
            case If(_, then, otherwise):
                made = replace(node, then=inner(then), otherwise=inner(otherwise))
            case tree.Let(_, _, body):
                made = replace(node, body=inner(body))
            case Global(name) if name not in book.varying and not self._countable.isdisjoint(
                book.reach(frozenset([name]))
            ):
                query = book.queries.get(name)
                is_value = query and query.kind == "value" and not (query.clauses or query.changes)
                if written := query.options["value"] if query and is_value else book.lets.get(name):
                    made = inner(self.marked(written.core))
        return made if len(self.moduli) > before else node

    def _query_of(self, answer: Node) -> str | None:
        match answer:
            case Global(name) | Apply("[]", [Global(name), _]) if name in self._countable:
                return name
        return None

    def with_variants(self, node: Node) -> Node:
        """The marked tree, reading variants wherever they serve."""
        match node:
            case Apply(field, [answer]) if name := self._query_of(answer):
                if modulus := self._usual.get(name) if field in _SAME_IN_A_VARIANT else self.moduli.get(node):
                    variant = self._variant(name, modulus, answer)
                    if isinstance(answer, Apply):
                        variant = replace(answer, arguments=(variant, self.with_variants(answer.arguments[1])))
                    return replace(node, arguments=(variant,))
            case Loop(clauses):
                rebuilt = tree.rebuilt(node, self.with_variants)
                pairs = zip(clauses, rebuilt.clauses, strict=True)
                return replace(rebuilt, clauses=tuple(self._over_variant(old, node) or new for old, new in pairs))
        return tree.rebuilt(node, self.with_variants)

    def _over_variant(self, clause: tree.Clause, loop: Loop) -> For | None:
        """A loop over a query's answers as one over its variant's, if that serves every use of them."""
        match clause:
            case For(str(local), Global(name) as answers) if name in self._countable:
                uses = [node for node in tree.walk(loop) if any(_is_local(each, local) for each in tree.children(node))]
                counts = [use for use in uses if not (isinstance(use, Apply) and use.operation in _SAME_IN_A_VARIANT)]
                moduli = [self.moduli.get(use) for use in counts]
                if moduli and moduli[0] and all(each and _spelling(each) == _spelling(moduli[0]) for each in moduli):
                    return replace(clause, items=self._variant(name, moduli[0], answers))
        return None

    def _variant(self, name: str, modulus: Node, like: Node) -> Node:
        query, variant = self._book.queries[name], f"{name} % {_spelling(modulus)}"
        options = query.options | {"modulo": Expression(modulus, query.place)}
        self._book.variants.setdefault(variant, replace(query, options=options))
        return Global(variant, site=like.site)


def _is_local(node: Node, name: str) -> bool:
    return isinstance(node, Local) and node.name == name


def _spelling(modulus: Node) -> str:
    """A text that two moduli share only if they are the same expression."""
    return repr(modulus)
