"""Typing a rulebook's queries on the state graph, as calls of `search/queries.hpp`."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import cast

from solver.core import tree, types
from solver.core.passes.inference import Env
from solver.core.tree import Apply, Bind, Constant, For, Node, fresh
from solver.core.typed import (
    FALSE,
    TRUE,
    Binding,
    Definition,
    Field,
    Gather,
    Literal,
    Moves,
    Pack,
    Primitive,
    Store,
    Typed,
    Use,
    Variable,
    choice,
    convert,
    state_function,
    stored,
)
from solver.core.types import BOOL, INT, NEVER, NULL, TEXT, NoType, Type, join, list_of
from solver.engines.graphs import identity
from solver.engines.native import constraint_splitting, game_typing, solution_order, valued_typing
from solver.engines.native.constraint_typing import ProblemTyper
from solver.engines.native.expression_typing import NOTHING, ExpressionTyper
from solver.language.caches import Cache
from solver.language.expressions.reader import Expression
from solver.language.far_end import far_end, turned_round
from solver.language.parts import Query, StateVariable

LISTS_STATES = "%lists states"  # a local that Python supplies
DOUBT, DIGITS, ROUTE, RESTS = "%doubt", "%digits", "%route", "%rests"  # fields that only Python reads
_NULL = Literal(NULL, None)
_DERIVED = Cache[tuple[str, Expression], Expression]()


class RulebookTyper(ExpressionTyper):
    headers: tuple[str, ...] = ()  # that its code needs, beside the usual ones
    has_python = True  # to take over what compiled code leaves

    @cached_property
    def problem(self) -> ProblemTyper:
        return ProblemTyper(self)

    @cached_property
    def fields_read(self) -> frozenset[str]:
        """The attributes that the file's expressions read, of any value."""
        operations = (name for each in self.book.expressions() for name in _operations(each.core))
        return frozenset(name[1:] for name in operations if name[0] == ".")

    def value(self, node: Node, env: Env) -> Typed:
        if self.book.variables:
            match node := self.problem.splitter.single_read(node) or node:
                case tree.Global(name) if name[0] == "%":
                    return self.problem.family(name[1:])
                case Apply(constraint_splitting.CHOSEN, [unknown]):
                    return self.problem.chosen(self.value(unknown, env))
        return super().value(node, env)

    def question(self, query: Query, env: Env, is_asked_by_python: bool) -> Typed:
        """The graph as the query sees it: a `Question` of `search/space.hpp`. `env` must hold no C++ locals."""
        book, options = self.book, query.options
        starts = self._starts(query, env) if query.start else self.once("starts", lambda: self._starts(query, env))
        if starts.type == NEVER:
            return starts
        moves = self.once("moves", lambda: self._moves(query))
        goal = options.get("goal", book.goal) if query.traits.reads_goal else None
        guide = book.estimate_for(query) if query.traits.is_guided else None
        return Primitive(
            NULL,
            "question",
            (
                moves,
                starts,
                state_function("goal", self.condition(book.lowered(goal), env) if goal else FALSE),
                state_function("estimate", self._estimate(guide, env)) if guide else NOTHING,
                state_function("promises", kept) if (kept := self._promises(query)) else NOTHING,
                TRUE if is_asked_by_python else FALSE,
                TRUE if book.must_test_estimate(query) else FALSE,
                TRUE if self._tells_equal_states_apart(query) else FALSE,
            ),
        )

    def search(self, query: Query, env: Env, lists_states: Typed, is_asked_by_python: bool) -> Typed:
        """The answer to a graph query, as `search/queries.hpp` gives it."""
        options, kind = query.options, query.kind
        if (question := self.question(query, env, is_asked_by_python)).type == NEVER:
            return question

        def reads(names: Collection[str]) -> bool:
            return is_asked_by_python or not self.fields_read.isdisjoint(names)

        within = self.option(query, "within", env)
        modulus = self.option(query, "modulo", env) if "modulo" in options else NOTHING
        state = self.state_type
        cost, states = join(NULL, INT), list_of(state)
        route = {"cost": cost, "moves": list_of(TEXT), "final": join(NULL, state), "states": states}
        function, given = kind, [within]
        match kind:
            case "shortest":
                question, function, far = self.shortest(query, env, question)
                given, fields = [within, *far], {RESTS: BOOL, "found": BOOL, **route}
            case "any_route":
                given, fields = [], {RESTS: BOOL, "found": BOOL, **route}
            case "all_shortest":
                fields = {RESTS: BOOL, "found": BOOL, "cost": cost, "count": INT, "unique": join(NULL, BOOL)}
                fields |= {DIGITS: list_of(INT), ROUTE: states}
                given.append(modulus)
            case "reachable":
                distinct = self.expression(options["distinct"], env) if "distinct" in options else None
                given += [state_function("distinct", distinct) if distinct else NOTHING, lists_states]
                values = {"values": list_of(distinct.type)} if distinct else {"%values": list_of(NULL)}
                fields = {"count": INT, "depth": cost, **values, "states": states}
            case "outcome":
                return game_typing.outcome(self, question, within, env)
            case "walks":
                given, fields = [self.option(query, "length", env), modulus], {"count": INT, DIGITS: list_of(INT)}
                if backward := self._backward(query, env):
                    function, given = "walks_from_both_ends", [*given, backward]
            case "replay":
                labels = convert(self.value(self._labels(options["moves"]), env), list_of(TEXT))
                given, fields = [labels, Literal(BOOL, query.skips_illegal)], {"legal": BOOL, "solved": BOOL, **route}
            case "simulate":
                function, given, fields = valued_typing.simulation(self, query, env, reads)
            case "chance" | "expected" | "best":
                function, given, fields = valued_typing.valued(self, query, env, reads)
            case _:
                raise NoType(f"a `{kind}` query has no compiled form")
        return Primitive(Type("answer", (BOOL, *fields.values()), (DOUBT, *fields)), function, (question, *given))

    def shortest(self, query: Query, env: Env, question: Typed) -> tuple[Typed, str, list[Typed]]:
        """The question as it is to be asked, the function that answers it, and any far end that this takes."""
        has_estimate = bool(self.book.estimate_for(query))
        if backward := self._backward(query, env):
            # Beside Python, an answer that is certain comes before one that rests on an estimate.
            is_guided = has_estimate and not (self.has_python and self.book.must_test_estimate(query))
            return question, shortest_from_both_ends(query, is_guided), [backward]
        return question, shortest_from_the_start(query, has_estimate), []

    def _backward(self, query: Query, env: Env) -> Typed | None:
        """What a search needs to start from the goals too, if that is known: a `Backward` of `search/far_end.hpp`."""
        if not (from_goals := far_end(self.book, query)):
            return None

        def moves() -> Typed:
            rules = tuple(map(self.rule, turned_round(self.book).lowered_rules))
            return Moves(self.state_type, rules, False, False, False, name="BackwardRules")

        is_same = self.book.backward is self.book.moves and not self.book.losses
        back = self.once("moves", lambda: self._moves(query)) if is_same else self.once("backward", moves)
        ends = self._starts(from_goals, env)
        return None if ends.type == NEVER else Primitive(NULL, "backward", (back, ends))

    def _tells_equal_states_apart(self, query: Query) -> bool:
        dicts = frozenset(name for name, of in self.state.items() if types.holds(of, "dict"))
        return identity.reads_order(self.book, query, dicts) or identity.reads_spelling(self.book, query)

    def _moves(self, query: Query) -> Moves:
        if self.book.has_word_moves:  # every field of every play would be a call to Python, which is slower
            raise NoType("only Python lists word plays as moves")
        self.state_as_used = dict(self.state)
        if types.holds(self.state_type, "real"):
            raise NoType("a real number cannot be state")
        kinds = [each.traits for each in (query, *self.book.queries.values())]
        has_labels = any(each.names_moves for each in kinds)
        has_stakes = self.book.has_scores or self.book.has_chance or any(each.is_valued for each in kinds)
        rules = [self.rule(each) for each in game_typing.rules_for(self.book, query)]
        return Moves(self.state_type, tuple(rules), has_labels, self.book.has_joint_moves, has_stakes)

    def _estimate(self, guide: Expression, env: Env) -> Typed:
        return convert(self.operation("+x", [self.expression(guide, env)], guide.core), INT)

    def _derived(self, expression: Expression, purpose: str, make: Callable[[Node], Node]) -> Node:
        if (key := (purpose, expression)) not in (known := _DERIVED.of(self.book)):
            known[key] = Expression(make(expression.core), expression.place)
        return self.book.lowered(known[key])

    def _labels(self, moves: Expression) -> Node:
        def as_texts(items: Node) -> Node:
            label = fresh("label")
            return tree.apply("list", tree.Loop((For(label, items),), tree.apply("str", tree.Local(label))))

        return self._derived(moves, "labels", as_texts)

    def _promises(self, query: Query) -> Typed | None:
        def allowed(promise: Node) -> Node:
            match promise:
                case Apply("range", bounds, ()) if not any(isinstance(each, tree.Spread) for each in bounds):
                    given: list[Node] = [tree.apply("+x", each) for each in bounds]
                    if len(given) == 1:
                        given.insert(0, Constant(0))
                    if len(given) == 2:
                        given.append(Constant(1))
                    return tree.apply("[,]", *given)
            return tree.apply("set", promise, like=promise)

        kept: Typed | None = None
        for name, own in reversed(self.book.state.items()):
            if promise := query.start.get(name, own).promise or own.promise:
                limits = self.value(self._derived(promise, "allowed", allowed), {})
                value = self.state_variable(name)
                is_known = limits.type.kind == "set" or limits.type == types.tuple_of(INT, INT, INT)
                test = Primitive(BOOL, "is_promised", (value, limits)) if is_known else FALSE
                kept = choice(test, kept, FALSE) if kept else test
        return kept

    def _starts(self, query: Query, env: Env) -> Typed:
        clauses, values = list[tree.Clause](), []
        for name, own in self.book.state.items():
            variable = query.start.get(name, own)
            given = self.expression(variable.start, env)
            if variable.several:
                given = self._choices(given, variable, own, env)
            elif given.type != NEVER:
                given = self._placed(given, variable, own, env)
            if given.type == NEVER:
                return given
            local = fresh(name)
            clauses.append(For(local, given) if variable.several else Bind(local, given))
            values.append(self.widen(name, Variable(given.type.parts[0] if variable.several else given.type, local)))
        starts = _listed(clauses, Pack(self.state_type, tuple(values)))
        return Use(starts.type, Definition("starts", starts, "call", is_strict=True))

    def _choices(self, given: Typed, variable: StateVariable, own: StateVariable, env: Env) -> Typed:
        """The different values that a variable may start with."""
        node = variable.start.core
        if (listed := self.operation("list", [given], node)).type == NEVER:
            return listed
        each = Variable(listed.type.parts[0], fresh())
        placed = _listed([For(each.name, listed)], self._placed(each, variable, own, env))
        return self.operation("list", [self.operation("from keys", [placed], node)], node)

    def _placed(self, start: Typed, variable: StateVariable, own: StateVariable, env: Env) -> Typed:
        """The start value, checked to be on its board. A query may start a cell variable at a plain pair."""
        like: Typed = _NULL
        if variable is not own and any(its.kind in ("list", "tuple") for its in types.variants(start.type)):
            usual = self.expression(own.start, env)
            if types.holds(usual.type, "cell") and own.several:
                like = self.operation(
                    "[]", [self.operation("list", [usual], own.start.core), Literal(INT, 0)], own.start.core
                )
            elif types.holds(usual.type, "cell"):
                like = usual
        return self.operation("placed on", [start, like], variable.start.core)

    def inline(self, query: Query, lifetime_is_case: bool) -> Typed:
        """Types a query that compiled code answers by itself, as part of a judge."""
        bindings = self.book.lowered_clauses(query.clauses) if query.clauses else ()
        clauses, env = self.clauses(bindings, {})
        if query.kind == "value":
            answer = self.expression(query.options["value"], env)
        else:
            held = {name: stored(name, each.type, "case", is_rebound=True) for name, each in env.items()}
            shared = {name: Use(each.body.type, each) for name, each in held.items()}
            if query.traits.model == "constraints":
                lists_all = "all" in self.fields_read and "modulo" not in query.options
                minds_order = self.has_python and solution_order.reads_order(self.book, query, self.fields_read)
                answer = self.problem.query(query, shared, lists_all, minds_order)
            else:
                answer = self.search(query, shared, Literal(BOOL, "states" in self.fields_read), False)
            answer = answer if answer.type == NEVER else Primitive(answer.type, "trusted", (answer,))
            if bindings and answer.type != NEVER:
                answer = self._only_what_is_read(answer)
            for name, definition in held.items():
                answer = Store(answer.type, definition, env[name], answer)
        body = _listed(clauses, answer) if bindings else answer
        if until := query.options.get("until"):
            latest = Variable(answer.type, query.answer_local)
            is_last = self.condition(self.book.lowered(until), {**env, latest.name: latest})
            body = replace(_listed([*clauses, Bind(latest.name, answer)], latest), until=is_last)
        return Use(body.type, Definition(query.name, body, "case" if lifetime_is_case else "run", is_strict=True))

    def _only_what_is_read(self, answer: Typed) -> Typed:
        """The answer without the fields that no rule reads, such as a route's states, so that many can be kept."""
        held, names = Variable(answer.type, fresh("answer")), cast(tuple[str, ...], answer.type.label)
        kept = {
            name: Field(of, held, at)
            for at, (name, of) in enumerate(zip(names, answer.type.parts, strict=True))
            if name == DOUBT or name in self.fields_read
        }
        whole = Type("answer", tuple(each.type for each in kept.values()), tuple(kept))
        return Binding(whole, held.name, answer, Pack(whole, tuple(kept.values())))


def shortest_from_the_start(query: Query, is_guided: bool) -> str:
    return f"shortest<{str(is_guided).lower()}, First::{query.first or 'any'}>"


def shortest_from_both_ends(query: Query, is_guided: bool) -> str:
    return f"shortest_from_both_ends<{str(is_guided).lower()}, First::{query.first or 'any'}>"


def _listed(clauses: Sequence[tree.Clause], item: Typed) -> Gather:
    return Gather(list_of(item.type), "list", tuple(clauses), item, Pack(list_of(item.type), ()))


def _operations(root: Node) -> Iterator[str]:
    return (node.operation for node in tree.walk(root) if isinstance(node, Apply))
