"""Typing the queries on a constraint problem, as calls of `search/model_builder.hpp` and `search/backtracking.hpp`."""

from collections.abc import Callable, Iterable, Sequence

from solver.core import tree, types
from solver.core.passes.inference import Env
from solver.core.tree import Apply, Constant, Global, Let, Local, Loop, Node, apply, fresh
from solver.core.typed import (
    FALSE,
    STATE,
    TRUE,
    Binding,
    Definition,
    Gather,
    Literal,
    Pack,
    Primitive,
    Reference,
    Typed,
    Use,
    Variable,
    choice,
    convert,
    state_function,
)
from solver.core.types import BOOL, INT, NEVER, NULL, Type, join, list_of, tuple_of
from solver.engines.native.constraint_splitting import Item, Splitter, substituted
from solver.engines.native.expression_typing import ExpressionTyper
from solver.language.parts import Query

_NULL = Literal(NULL, None)
_RANGES = {"==": (0, 0), "<=": (None, 0), "<": (None, -1), ">=": (0, None), ">": (1, None)}  # of left minus right


class _NoPropagator(Exception):
    """The items are not of types that a propagator takes."""


class ProblemTyper:
    def __init__(self, typer: ExpressionTyper) -> None:
        self._typer = typer
        self._book = typer.book
        self.splitter = Splitter(typer.book)
        self._name = ""  # of the constraint at hand

    def family(self, name: str) -> Typed:
        """The numbers and domains of the variables with this name, numbered after the families before it."""
        typer, names = self._typer, list(self._book.variables)

        def define() -> Typed:
            clauses, key, domain = self._members(name)
            if failing := next((each for each in (key, domain) if each.type == NEVER), None):
                key, domain = convert(failing, INT), convert(failing, list_of(INT))
            entry = Pack(tuple_of(key.type, domain.type), (key, domain))
            listed = Gather(list_of(entry.type), "list", clauses, entry, Pack(list_of(entry.type), ()))
            sizes = [Primitive(INT, "length", (self.family(each),)) for each in names[: names.index(name)]]
            before = Primitive(INT, "sum", (Pack(list_of(INT), tuple(sizes)), Literal(INT, 0)))
            whole = Type("dict", (key.type, tuple_of(INT, domain.type)))
            body = Primitive(whole, "family_of", (listed, before if sizes else Literal(INT, 0)))
            return Use(whole, Definition(name, body, "case", is_strict=True))

        return typer.once(("family", name), define)

    def _members(self, name: str) -> tuple[tuple[tree.Clause, ...], Typed, Typed]:
        """The loop over a family's variables, with each one's key and domain."""
        typer, variable = self._typer, self._book.variables[name]
        bound = [Local(each) for each in variable.clauses.bound] if variable.clauses else [Constant(0)]
        clauses, env = typer.clauses(self._book.lowered_clauses(variable.clauses) if variable.clauses else (), {})
        key = typer.value(apply("[,]", *bound) if bound[1:] else bound[0], env)
        return clauses, key, typer.operation("list", [typer.expression(variable.domain, env)], variable.domain.core)

    def chosen(self, unknown: Typed) -> Typed:
        whole = unknown.type
        if whole == NEVER:
            return unknown
        held = whole.parts[1] if whole.kind == "dict" else whole
        if held.kind != "tuple" or held.parts[1].kind != "list":
            raise types.NoType("a list mixes constraint variables with other values")
        value = held.parts[1].parts[0]
        found = Type("dict", (whole.parts[0], value)) if whole.kind == "dict" else value
        return Primitive(found, "chosen", (unknown, Variable(self._typer.state_type, STATE)))

    def query(self, query: Query, env: Env, lists_all: bool, minds_order: bool = False) -> Typed:
        """The typed answer to a constraint query. `env` must hold no C++ locals.

        With `minds_order`, an answer that depends on the order of the search is left to Python.
        """
        typer, options, names = self._typer, query.options, tuple(self._book.variables)
        if not names:
            return typer.gap(Constant(None), "a constraint query with no `variables`")
        if not query.traits.seeks_solution:
            return typer.gap(Constant(None), f"a `{query.kind}` query")
        parts = tuple(typer.value(Global(name), {}) for name in names)
        record = Pack(Type("record", tuple(each.type for each in parts), names), parts)
        post, values = typer.once("constraints", self._constraints), state_function("values", record)
        order = str(minds_order).lower()
        if query.kind == "solutions":
            limit = typer.option(query, "limit", env)
            modulus = typer.option(query, "modulo", env) if "modulo" in options else _NULL
            key = typer.expression(options["distinct"], env) if "distinct" in options else None
            function = f"solutions<{order}, {str(lists_all).lower()}>"
            given = [limit, state_function("distinct", key) if key else _NULL, modulus]
            fields = {"count": INT, "unique": join(NULL, BOOL), "complete": BOOL}
            fields |= {"values": list_of(key.type)} if key else {"%values": NULL}
            fields["all"] = list_of(record.type)
        else:
            function, given = f"any_solution<{order}>", []
            fields = {"found": BOOL, "objective": join(NULL, INT), "values": join(NULL, record.type)}
        if objective := options.get("minimize") or options.get("maximize"):
            sign, node, self._name = 1 if "minimize" in options else -1, self._book.lowered(objective), "objective"
            score = convert(typer.operation("+x", [typer.value(node, env)], node), INT)
            function, given = f"best_solution<{order}>", [state_function("score", score), Literal(INT, sign)]
            addends = self.splitter.addends(node, Constant(sign))
            post = choice(post, self._gathering(addends, env, self._number) or TRUE, FALSE)
        answer = Type("answer", (BOOL, *fields.values()), ("%doubt", *fields))
        return Primitive(answer, function, (state_function("post", post), values, *given))

    def _constraints(self) -> Typed:
        """Code that posts every constraint, even after one is false, since a later one may have an error to report."""
        declared, posted = self._declared(), []
        for name, constraint in self._book.constraints.items():
            self._name = name
            body = self._posted(self._book.lowered(constraint), {})
            posted.append(Use(BOOL, Definition(name, body, "call", is_strict=True)))
        held = [Variable(BOOL, fresh("holds")) for _ in posted]
        made = all_of(held)
        for variable, value in reversed(list(zip(held, posted, strict=True))):
            made = Binding(BOOL, variable.name, value, made)
        body = choice(declared, made, FALSE)
        return Use(BOOL, Definition("constraints", body, "call", is_strict=True))

    def _declared(self) -> Typed:
        """Code that makes the variables, and gives false if one has no value to take."""
        return all_of([Primitive(BOOL, "declare", (self.family(name),)) for name in self._book.variables])

    def _posted(self, node: Node, env: Env) -> Typed:
        """Code that posts a constraint, and gives false once there is known to be no solution."""
        typer, varies = self._typer, self.splitter.varies
        match node := self.splitter.inlined(node):
            case _ if not varies(node):
                return typer.condition(node, env)
            case tree.And([first, *rest]) | tree.Or([first, *rest]) if not rest:
                return self._posted(first, env)
            case tree.And([first, *rest]):
                return choice(self._posted(first, env), self._posted(tree.And(tuple(rest)), env), FALSE)
            case tree.Or([first, *rest]) if not varies(first):
                return choice(typer.condition(first, env), TRUE, self._posted(tree.Or(tuple(rest)), env))
            case tree.If(test, then, otherwise) if not varies(test):
                return choice(typer.condition(test, env), self._posted(then, env), self._posted(otherwise, env))
            case Let(name, value, body) if not varies(value):
                bound = typer.value(value, env)
                return Binding(BOOL, name, bound, self._posted(body, {**env, name: Variable(bound.type, name)}))
            case Let(name, value, tree.And([Apply(relation, sides), *_]) as chain) if relation in _RANGES and any(
                isinstance(each, Local) and each.name == name for each in sides
            ):
                return self._posted(substituted(chain, name, value), env)
            case Apply("all", [Loop() as loop], ()):
                return self._each(self.splitter.items(loop) or (), env, self._posted_item)
            case Apply("not", [Apply("any", [Loop(clauses, item)], ())]):
                return self._posted(apply("all", Loop(clauses, apply("not", item))), env)
        whole = self._call(node, env, typer.condition)
        return self._with_propagator(node, env, whole) or Primitive(BOOL, "term", whole)

    def _posted_item(self, item: Item, env: Env) -> Typed:
        if not item.varying:
            return self._posted(item.value, env)
        return Primitive(BOOL, "term", self._call(item.gathered("all"), env, self._typer.condition))

    def _with_propagator(self, node: Node, env: Env, whole: tuple[Typed, ...]) -> Typed | None:
        """The term with its items, if it is of a kind that has a propagator."""
        splitter = self.splitter

        def related(function: str, gathering: Typed | None, *ends: int | None) -> Typed | None:
            bounds = [Primitive(NULL, "bound", (_NULL if each is None else Literal(INT, each),)) for each in ends]
            return gathering and choice(gathering, Primitive(BOOL, function, (*bounds, *whole)), FALSE)

        def some(items: Iterable[Item]) -> Typed | None:
            truths = (Item(item.fixed, (), item.gathered("any")) for item in items)
            return related("sum_term", self._gathering(truths, env, self._number), 1, None)

        match node:
            case Apply("all_different", [source], ()) if items := splitter.items(source):
                return related("different_term", self._gathering(items, env, self._value_of_one_type()))
            case Apply("any", [Loop() as loop], ()):
                return some(splitter.items(loop) or ())
            case tree.Or(operands) if operands[2:]:
                return some(Item((), (), each) for each in operands)
            case Apply("in", [wanted, source]) if not splitter.varies(wanted) and (items := splitter.items(source)):
                return some(item._replace(value=apply("==", item.value, wanted)) for item in items)
            case Apply(relation, [left, right]) if relation in _RANGES:
                product, target = sorted((left, right), key=splitter.varies, reverse=True)
                factors = list(splitter.factors(product)) if relation == "==" and not splitter.varies(target) else []
                if self._likely_count(factors, per_loop=1) > 1:
                    return related("product_term", self._gathering([*factors, Item((), (), target)], env, self._number))
                addends = [*splitter.addends(left), *splitter.addends(right, Constant(-1))]
                if self._likely_count(addends, per_loop=2) > (2 if relation == "==" else 1):
                    return related("sum_term", self._gathering(addends, env, self._number), *_RANGES[relation])
        return None

    def _likely_count(self, items: Sequence[Item], per_loop: int) -> int:
        """A guess at how many of the items vary. One that is in a loop counts for `per_loop` more."""
        loops = [each for each in items if each.fixed]
        return sum(self.splitter.varies(each.value) for each in items) + per_loop * len(loops)

    def _gathering(self, items: Iterable[Item], env: Env, gather: Callable[[Item, Env], Typed]) -> Typed | None:
        before = len(self._typer.gaps)
        try:
            found = self._each(items, env, gather)
        except _NoPropagator:
            found = None
        is_typed = len(self._typer.gaps) == before
        del self._typer.gaps[before:]
        return found if is_typed else None

    def _each(self, items: Iterable[Item], env: Env, act: Callable[[Item, Env], Typed]) -> Typed:
        parts = []
        for item in items:
            clauses, inner = self._typer.clauses(item.fixed, env)
            parts.append(Gather(BOOL, "all", clauses, act(item, inner), TRUE) if clauses else act(item, inner))
        return all_of(parts)

    def _number(self, item: Item, env: Env) -> Typed:
        def as_number(node: Node, inner: Env) -> Typed:
            if (found := self._typer.value(node, inner)).type not in (INT, BOOL):
                raise _NoPropagator
            return convert(found, INT)

        return Primitive(BOOL, "number_item", self._call(item.value, env, as_number))

    def _value_of_one_type(self) -> Callable[[Item, Env], Typed]:
        met = set[Type]()

        def gather(item: Item, env: Env) -> Typed:
            def typed(node: Node, inner: Env) -> Typed:
                found = self._typer.value(node, inner)
                met.add(types.item_of(found.type) or NEVER if item.varying else found.type)
                if len(met) > 1 or NEVER in met or any(isinstance(each, tree.For) for each in item.varying):
                    raise _NoPropagator
                return found

            call = self._call(item.gathered("list") if item.varying else item.value, env, typed)
            return Primitive(BOOL, "optional_item" if item.varying else "value_item", call)

        return gather

    def _call(self, node: Node, env: Env, typed: Callable[[Node, Env], Typed]) -> tuple[Typed, ...]:
        """A function of the variables, and the locals to give it."""
        used = dict.fromkeys(each.name for each in tree.walk(node) if isinstance(each, Local) and each.name in env)
        parameters = tuple((name, env[name].type) for name in used)
        body = typed(node, {name: Variable(of, name) for name, of in parameters})
        function = Definition(self._name, body, "call", parameters, reads_state=True, is_strict=True)
        return Reference(NULL, function), *(env[name] for name in used)


def all_of(parts: Sequence[Typed]) -> Typed:
    made = parts[-1] if parts else TRUE
    for part in reversed(parts[:-1]):
        made = choice(part, made, FALSE)
    return made
