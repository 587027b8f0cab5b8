"""A checked rulebook: every file merged, every expression resolved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from solver import formats
from solver.base.errors import Place
from solver.base.limits import ticking
from solver.core.passes.hoisting import hoist
from solver.core.passes.lowering import lower
from solver.core.tree import And, Apply, Clause, Constant, For, If, Lambda, Loop, Node, Rule, Spread, Test, apply, walk
from solver.language.caches import Cache, per_rulebook
from solver.language.data import Datum
from solver.language.documents import Document
from solver.language.expressions.reader import Clauses, Expression
from solver.language.game_section import GameSection
from solver.language.generate_section import Generator
from solver.language.layers import Show
from solver.language.parts import (
    Check,
    ConstraintVariable,
    Expectation,
    Judge,
    Loss,
    Move,
    Need,
    Query,
    StateVariable,
    Wording,
)
from solver.language.phases import Expansion

if TYPE_CHECKING:
    from solver.language.address_section import Encoding

ENGINE = "%engine"  # every search depends on this name, so that another engine searches afresh
EVALUATOR = "%evaluator"  # likewise for every value query
_LOWERED = Cache[tuple[Expression, bool], Node]()
_REACHED = Cache[frozenset[str], frozenset[str]]()


@dataclass(eq=False)
class Rulebook:
    documents: list[Document]  # the base first
    title: str = ""
    about: str = ""
    places: dict[str, Place] = field(default_factory=dict)  # where each name is defined
    needs: dict[str, Need] = field(default_factory=dict)
    given: dict[str, Datum] = field(default_factory=dict)
    lets: dict[str, Expression] = field(default_factory=dict)
    state: dict[str, StateVariable] = field(default_factory=dict)
    moves: dict[str, Move] = field(default_factory=dict)
    backward: dict[str, Move] = field(default_factory=dict)  # the moves that undo those
    goal: Expression | None = None
    goal_says: Expression | None = None
    losses: dict[str, Loss] = field(default_factory=dict)
    score: Expression | None = None  # of the state where play ends
    estimate: Expression | None = None
    has_proved_estimate: bool = False  # it is a built-in rulebook's, so it needs no testing
    game: GameSection | None = None
    variables: dict[str, ConstraintVariable] = field(default_factory=dict)
    constraints: dict[str, Expression] = field(default_factory=dict)
    wordings: dict[str, Wording] = field(default_factory=dict)  # of the constraints that have the long form
    queries: dict[str, Query] = field(default_factory=dict)
    variants: dict[str, Query] = field(default_factory=dict)  # of queries, which `modular_counts` adds and names
    expect: dict[str, Expectation] = field(default_factory=dict)
    judge: Judge | None = None
    generator: Generator | None = None
    checks: dict[str, Check] = field(default_factory=dict)
    data_files: dict[str, Path] = field(default_factory=dict)  # those that givens were read from
    doubts: list[str] = field(default_factory=list)  # the warnings that loading it gives
    notation: str = ""
    address: "Encoding | None" = None
    is_backward: bool = False  # its moves undo a file's, so they may leave a lost state and not enter one
    is_variant: bool = False  # a file has changed the rules that the formats were declared for
    is_extended: bool = False  # a file has added to those rules, and reads their data for itself
    show: Show = field(default_factory=Show)
    caches: dict[Cache[Any, Any], dict[Any, Any]] = field(default_factory=dict, init=False)

    @property
    def name(self) -> str:
        return self.documents[-1].source.name

    @property
    def place(self) -> Place:
        return self.documents[-1].source.place_at(0)

    @cached_property
    def formats(self) -> dict[str, str]:
        """The format of each need that takes a puzzle in one."""
        return {name: need.format for name, need in self.needs.items() if need.format in formats.OF_PUZZLES}

    @cached_property
    def checked_data(self) -> dict[Check, list[str]]:
        """The names of the data that each check depends on."""
        found = {}
        for check in self.checks.values():
            reached = self.reach(frozenset([check.of]).union(*(each.names for each in check.expressions())))
            found[check] = [name for name in self.needs | self.given if name in reached]
        return found

    @cached_property
    def parameters(self) -> dict[str, list[str]]:
        """The parameters of each function under `let`."""
        trees = {name: let.core for name, let in self.lets.items()}
        return {name: [*tree.parameters] for name, tree in trees.items() if isinstance(tree, Lambda)}

    @cached_property
    def recursive(self) -> dict[str, frozenset[str]]:
        """For each function that may call itself, all the functions that it calls and that call it."""
        calls = {name: self.lets[name].names.intersection(self.parameters) for name in self.parameters}
        try:
            TopologicalSorter(calls).prepare()
        except CycleError:
            reached = {name: _reached(called, calls) for name, called in ticking(calls.items())}
            groups = {name: frozenset(each for each in its if name in reached[each]) for name, its in reached.items()}
            return {name: groups[min(group)] for name, group in groups.items() if group}
        return {}

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        expansion = Expansion(list(self.state), self.lets, self.varying, None if self.is_backward else self.in_play)
        rules = [move.rule(expansion) for move in self.moves.values()]
        if self.in_play and self.is_backward:
            rules = [rule if rule.draw else expansion.ending_in(self.in_play, rule) for rule in rules]
        elif self.in_play:
            rules = [replace(rule, clauses=(Test(self.in_play), *rule.clauses)) for rule in rules]
        return tuple(map(self.game.guarded, rules) if self.game else rules)

    @cached_property
    def in_play(self) -> Node | None:
        """The condition that a state is not lost, if the file has `lose`."""
        tests = tuple(apply("not", each.condition.core, like=each.condition.core) for each in self.losses.values())
        return And(tests) if len(tests) > 1 else next(iter(tests), None)

    @cached_property
    def loss_message(self) -> Expression:
        """The message of the first loss that holds in a state, or null."""
        message: Node = Constant(None)
        for loss in reversed(self.losses.values()):
            message = If(loss.condition.core, loss.message.core, message)
        return Expression(message, self.place)

    @cached_property
    def has_chance(self) -> bool:
        return any(move.chance for move in self.moves.values())

    @cached_property
    def has_reals(self) -> bool:
        return any(query.traits.gives_reals for query in self.queries.values())

    @cached_property
    def has_scores(self) -> bool:
        return bool(self.score) or any(move.score for move in self.moves.values())

    @cached_property
    def has_joint_moves(self) -> bool:
        """Whether a move loops over `product(*lists)`, which compiles to far quicker code for a known number."""
        loops = (clause.items for rule in self.rules for clause in rule.clauses if isinstance(clause, For))
        products = (each for each in loops if isinstance(each, Apply) and each.operation == "product")
        return any(isinstance(argument, Spread) for each in products for argument in each.arguments)

    @cached_property
    def has_word_moves(self) -> bool:
        """Whether the moves list the plays of a word position."""
        own = [each for move in self.moves.values() for each in move.expressions()]
        reached = self.reach(frozenset[str]().union(*(each.names for each in own)))
        nodes = (node for each in (*own, *map(self.lets.get, reached)) if each for node in walk(each.core))
        return {".plays", "word_position"} <= {node.operation for node in nodes if isinstance(node, Apply)}

    def lowered(self, expression: Expression, is_once: bool = False) -> Node:
        """The expression, ready for its types to be inferred."""
        if (key := (expression, is_once)) not in (known := _LOWERED.of(self)):
            known[key] = lower(hoist(expression.core, self.varying, is_once))
        return known[key]

    def lowered_let(self, name: str) -> Node | None:
        if name in self.recursive:
            return self._lowered_recursive(name)
        return self.lowered(self.lets[name]) if name in self.lets else None

    @per_rulebook
    def _lowered_recursive(self, name: str) -> Node:
        """A call such as `f(0)` inside `f` is not hoisted, since compiled code unwinds through functions only."""
        return lower(hoist(self.lets[name].core, self.varying.keys() | self.recursive[name]))

    @per_rulebook
    def lowered_clauses(self, clauses: Clauses) -> tuple[Clause, ...]:
        return cast(Loop, lower(hoist(Loop(clauses.core, Constant(None)), self.varying))).clauses

    @per_rulebook
    def expression_of(self, node: Node) -> Expression:
        """A part of one of its trees, as an expression that is compiled only once."""
        return Expression(node, self.place)

    @cached_property
    def lowered_rules(self) -> list[Rule]:
        return [cast(Rule, lower(hoist(rule, self.varying))) for rule in self.rules]

    def graph_expressions(self, query: Query | None = None) -> Iterator[Expression]:
        """The file's own expressions that a graph query relies on."""
        for name, variable in self.state.items():
            if not query or name not in query.start:
                yield variable.start
            if variable.promise:
                yield variable.promise
        for move in dict.fromkeys((*self.moves.values(), *self.backward.values())):
            yield from move.expressions()
        yield from (loss.condition for loss in self.losses.values())
        if self.game:
            yield from self.game.expressions()
        if self.score:
            yield self.score
        if not query or (query.traits.reads_goal and "goal" not in query.options):
            if self.goal:
                yield self.goal
            if self.estimate and (not query or (query.traits.is_guided and "estimate" not in query.options)):
                yield self.estimate

    def constraint_expressions(self) -> Iterator[Expression]:
        for variable in self.variables.values():
            if variable.clauses:
                yield variable.clauses.bindings
            yield variable.domain
        yield from self.constraints.values()

    def query_expressions(self, query: Query) -> Iterator[Expression]:
        if query.clauses:
            yield query.clauses.bindings
        yield from query.options.values()
        if query.changes:
            yield from query.changes.data.values()
        for variable in query.start.values():
            yield from filter(None, (variable.start, variable.promise))
        model = query.traits.model
        if model == "graph":
            yield from self.graph_expressions(query)
        elif model == "constraints":
            yield from self.constraint_expressions()

    def expressions(self) -> list[Expression]:
        found = [*self.lets.values(), *self.graph_expressions(), *self.constraint_expressions()]
        found += [each for query in self.queries.values() for each in self.query_expressions(query)]
        found += [each for check in self.checks.values() for each in check.expressions()]
        found += [each for wording in self.wordings.values() for each in wording.fixed_expressions()]
        found += [each for variable in self.variables.values() for each in (variable.called, variable.says) if each]
        found += [loss.message for loss in self.losses.values()]
        if self.generator:
            found += self.generator.expressions()
        if self.judge:
            found += self.judge.expressions()
        return list(dict.fromkeys(found))

    @cached_property
    def mentions(self) -> dict[str, frozenset[str]]:
        """The names that each let and query mentions itself."""
        found = {name: let.names for name, let in self.lets.items()}
        found |= {name: self.names_in(query) | {query.name} for name, query in self.variants.items()}
        return found | {name: self.names_in(query) for name, query in self.queries.items()}

    def query_named(self, name: str) -> Query | None:
        return self.queries.get(name) or self.variants.get(name)

    def forget_dependencies(self) -> None:
        """Clears the cached dependencies, after the loader has removed or rewritten an expression."""
        _REACHED.of(self).clear()
        vars(self).pop("mentions", None)

    def estimate_for(self, query: Query | None) -> Expression | None:
        options = query.options if query else {}
        return options.get("estimate", None if "goal" in options else self.estimate)

    def must_test_estimate(self, query: Query) -> bool:
        """Whether the query's estimate is unproved. A built-in one is proved, but only for the rulebook's starts."""
        estimate = self.estimate_for(query)
        is_proved = self.has_proved_estimate and estimate is self.estimate and not query.start
        return estimate is not None and not (is_proved or query.has_proved_estimate)

    def names_in(self, query: Query) -> frozenset[str]:
        """The names that a query mentions. It need not be one of the file's queries: a hint makes its own."""
        engine = EVALUATOR if query.kind == "value" else ENGINE
        return frozenset([engine]).union(*(each.names for each in self.query_expressions(query)))

    def reach(self, names: frozenset[str]) -> frozenset[str]:
        """The names, and all that they depend on."""
        if names not in (known := _REACHED.of(self)):
            known[names] = _reached(names, self.mentions)
        return known[names]

    @cached_property
    def varying(self) -> dict[str, frozenset[str]]:
        """The state and constraint variables, and the lets that use them: for each, which it uses."""
        found = {name: frozenset([name]) for name in (*self.state, *self.variables)}
        users: dict[str, list[str]] = {}
        for name, let in self.lets.items():
            for used in let.names:
                users.setdefault(used, []).append(name)
        waiting = list(found)
        for used in waiting:
            for name in users.get(used, ()):
                if not found[used] <= (known := found.get(name, frozenset())):
                    found[name] = known | found[used]
                    waiting.append(name)
        return found


def _reached(names: frozenset[str], mentions: Mapping[str, frozenset[str]]) -> frozenset[str]:
    found, waiting = set(names), list(names)
    while waiting:
        fresh = mentions.get(waiting.pop(), frozenset()) - found
        found |= fresh
        waiting += fresh
    return frozenset(found)
