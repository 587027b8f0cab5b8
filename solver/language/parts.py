"""The parts of a checked rulebook."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from yaml import Node

from solver.base.errors import Place
from solver.core import tree
from solver.core.tree import Bind, Clause, Constant, Local, Rule, Test, apply, free_locals, fresh
from solver.core.types import INT, TEXT, UNKNOWN, Type, list_of, tuple_of
from solver.language.data import Datum
from solver.language.expressions.reader import Clauses, Expression
from solver.language.phases import Expansion, Phase, Step, as_clauses
from solver.language.query_changes import Changes
from solver.language.query_kinds import KINDS, VALUE, Kind
from solver.language.yaml.source import Source
from solver.values.base import Value

_TOKEN_TYPES = {  # `json` is read in Python
    "int": INT,
    "word": TEXT,
    "line": TEXT,
    "rest": list_of(TEXT),
    "group": list_of(TEXT),
    "groups": list_of(list_of(TEXT)),
}


@dataclass(eq=False)
class Need:
    type: str
    place: Place
    about: str = ""
    default: Datum | None = None
    format: str = ""
    blank: str | None = None  # in place of a clue
    layout: str = ""  # the other signs that are no clues
    # The rest tell the studio how to edit the data.
    empty: str | None = None
    signs: Expression | None = None
    edit: str = ""
    is_square: bool = False


@dataclass(eq=False)
class Check:
    """An entry of `checks`. It has either a `condition` or `signs`."""

    name: str
    place: Place
    of: str = ""
    condition: Expression | None = None
    signs: Expression | None = None
    within: Expression | None = None
    at: Expression | None = None
    message: Expression | None = None
    warns: bool = False

    def expressions(self) -> Iterator[Expression]:
        return filter(None, (self.condition, self.signs, self.within, self.at, self.message))


@dataclass(eq=False)
class StateVariable:
    start: Expression
    several: bool = False  # `start` gives a list of start values
    promise: Expression | None = None  # its `in`


@dataclass(eq=False)
class Chance:
    """A move's `chance` and `weight`. `steps` are the `let`s that use a drawn name."""

    clauses: Clauses
    steps: list[Step]
    weight: Expression | None

    def expressions(self) -> Iterator[Expression]:
        yield self.clauses.bindings
        yield from (expression for _, expression in self.steps)
        if self.weight:
            yield self.weight

    def weighed(self) -> tuple[list[Clause], tree.Node]:
        """The steps as clauses, and the weight. An outcome of weight 0 is dropped as soon as that is known."""
        clauses = as_clauses(self.steps)
        if not self.weight:
            return clauses, Constant(1)
        needed, early = set(self.weight.locals), list[Step]()
        for name, step in reversed(self.steps):
            if name in needed:
                needed.update(step.locals)
                early.insert(0, (name, step))
        weight = Local(fresh("weight"))
        test = Bind(weight.name, apply("weight of", self.weight.core, like=self.weight.core)), Test(weight)
        return [*as_clauses(early), *test, *as_clauses(each for each in self.steps if each not in early)], weight


@dataclass(eq=False)
class MoveControls:
    """What a page tells a player of a move, and how the player makes it. `tap` and `drag` see the names of `for`."""

    says: Expression | None = None
    key: str = ""
    tap: Expression | None = None
    drag: list[Expression] = field(default_factory=list)  # from where, and to where


@dataclass(eq=False)
class Move:
    """A move. `steps` are its `let`s, by local name, and its `if`, with no name, in the order that they run."""

    name: str
    place: Place
    clauses: Clauses | None
    steps: list[Step]
    then: Phase
    cost: Expression | None
    label: Expression | None
    score: Expression | None = None
    chance: Chance | None = None
    controls: MoveControls = field(default_factory=MoveControls)

    @property
    def chosen(self) -> tuple[str, ...]:
        """The locals that its `for` binds."""
        return self.clauses.bound if self.clauses else ()

    @property
    def bound(self) -> tuple[str, ...]:
        """The locals that its `for` and its `chance` bind."""
        return (*self.chosen, *self.chance.clauses.bound) if self.chance else self.chosen

    @property
    def choice_label(self) -> Expression | None:
        """Its `label`, unless that depends on the draw, and so cannot name the choice."""
        drawn = [*self.chance.clauses.bound, *(name for name, _ in self.chance.steps)] if self.chance else []
        return self.label if self.label and set(drawn).isdisjoint(self.label.locals) else None

    def expressions(self) -> Iterator[Expression]:
        if self.clauses:
            yield self.clauses.bindings
        yield from (expression for _, expression in self.steps)
        yield from self.then.expressions()
        yield from filter(None, (self.cost, self.score, self.label))
        if self.chance:
            yield from self.chance.expressions()

    def _label(self, written: Expression | None, names: Iterable[str]) -> tree.Node:
        words = [part for name in names for part in (Constant(" "), apply("str", Local(name)))]
        return apply("str", written.core) if written else apply("f''", Constant(self.name), *words)

    def rule(self, expansion: Expansion) -> Rule:
        """The move as a core tree."""
        choice = (*(self.clauses.core if self.clauses else ()), *as_clauses(self.steps))
        clauses, after, totals = expansion.effects(self.then)
        cost = apply("cost of", self.cost.core, like=self.cost.core) if self.cost else Constant(1)
        score = apply("score of", self.score.core, like=self.score.core) if self.score else Constant(0)
        label = self._label(self.label, self.bound)
        rule = Rule(self.name, (*choice, *clauses), after, cost, label, free_locals(label), score)
        rule = replace(rule, cost=totals.get("cost", cost), score=totals.get("score", score))
        if not self.chance:
            return rule
        (steps, weight), named = self.chance.weighed(), self._label(self.choice_label, self.chosen)
        draw = tree.Draw(self.chance.clauses.core, (*steps, *clauses), weight, named, free_locals(named))
        return replace(rule, clauses=choice, draw=draw)


@dataclass(eq=False)
class Loss:
    """An entry of `lose`."""

    condition: Expression
    message: Expression


@dataclass(eq=False)
class ConstraintVariable:
    """A constraint variable, or with `clauses` a family of them."""

    clauses: Clauses | None
    domain: Expression
    words: dict[str, str] = field(default_factory=dict)  # for players, by the spelling of each value
    called: Expression | None = None  # a sentence that names one member of the family for players
    says: Expression | None = None  # what its domain allows, for players


@dataclass(eq=False)
class Wording:
    """The long form of a constraint. Each binding of its `clauses` is a rule of its own, which `says` words."""

    clauses: Clauses | None
    condition: Expression
    says: Expression | None
    breaks_symmetry: bool = False  # it helps the solver, and is no rule for a player

    @property
    def whole(self) -> Expression:
        """The condition for every binding."""
        if self.clauses is None:
            return self.condition
        core = self.condition.core
        return Expression(
            apply("all", tree.Loop(self.clauses.core, core, site=core.site), like=core), self.condition.place
        )

    def fixed_expressions(self) -> Iterator[Expression]:
        """Those that may not read the variables."""
        return filter(None, (self.clauses.bindings if self.clauses else None, self.says))


@dataclass(eq=False)
class Query:
    """An entry of `queries`. `kind` is `value` or a kind of `find`.

    `where` sees the play as the local `play_local`, and `until` sees the latest answer as `answer_local`.
    """

    name: str
    place: Place
    kind: str
    clauses: Clauses | None = None
    options: dict[str, Expression] = field(default_factory=dict)
    start: dict[str, StateVariable] = field(default_factory=dict)
    skips_illegal: bool = False
    ends_at_loss: bool = False
    first: str = ""  # `moves` or `labels`: the order that settles a tie between best routes
    hardest: str = "search"  # kind of step that an explanation may take
    play_local: str = ""
    answer_local: str = ""
    changes: Changes | None = None
    goal_says: Expression | None = None
    has_proved_estimate: bool = False  # the planner made it

    @property
    def traits(self) -> Kind:
        """Its row in the table of kinds."""
        return KINDS.get(self.kind, VALUE)


@dataclass(eq=False)
class Expectation:
    """An entry of `expect`. `source` and `node` are where it is written."""

    value: Value
    source: Source
    node: Node

    @property
    def place(self) -> Place:
        return self.source.place(self.node)

    def node_at(self, path: tuple[Value, ...]) -> Node:
        """The part that a path of field names and list indexes leads to."""
        node = self.node
        for key in path:
            node = node.value[key] if isinstance(key, int) else self.source.entries(node, "`expect`")[key].value
        return node

    def place_of(self, path: tuple[Value, ...]) -> Place:
        return self.source.place(self.node_at(path))


@dataclass(eq=False)
class InputShape:
    """What a judge reads: a `token`, a record of `parts`, or `size` of its one part.

    If a record's parts have names, `locals` holds them, for the sizes of later parts to use.
    """

    token: str | None = None
    parts: tuple["InputShape", ...] = ()
    size: Expression | None = None
    locals: tuple[str, ...] = ()

    @cached_property
    def fields(self) -> dict[str, int]:
        """The place among `parts` of each named field, apart from `_`."""
        return {name: at for at, local in enumerate(self.locals) if (name := local.partition("#")[0]) != "_"}

    @property
    def type(self) -> Type:
        if self.token:
            return _TOKEN_TYPES.get(self.token, UNKNOWN)
        if self.locals:
            return Type("record", tuple(self.parts[at].type for at in self.fields.values()), tuple(self.fields))
        return list_of(self.parts[0].type) if self.size else tuple_of(*(part.type for part in self.parts))

    def sizes(self) -> Iterator[Expression]:
        if self.size:
            yield self.size
        for part in self.parts:
            yield from part.sizes()


@dataclass(eq=False)
class Ending:
    """A judge's `keep` and `last`. `output` sees the list of each case's `kept` as the local `local`."""

    kept: Expression
    local: str
    output: Expression


@dataclass(eq=False)
class Judge:
    """The `judge` section. With no `cases`, `until` or `end` there is one case, unless it reads `to_end`."""

    url: str
    first: dict[str, InputShape]
    read: dict[str, InputShape]
    cases: Expression | None
    until: Expression | None
    to_end: bool
    end: tuple[str, ...]  # the words of the end mark, if there is one
    output: Expression
    between: str | None
    numbers_cases: bool  # the file has no `case` of its own
    ending: Ending | None = None
    seconds: float | None = None  # its limits for one input
    megabytes: float | None = None

    @property
    def is_open_ended(self) -> bool:
        return bool(self.until or self.to_end or self.end)

    def expressions(self) -> Iterator[Expression]:
        for shape in (*self.first.values(), *self.read.values()):
            yield from shape.sizes()
        yield from filter(None, (self.cases, self.until))
        yield from self.of_each_case()
        if self.ending:
            yield self.ending.output

    def of_each_case(self) -> list[Expression]:
        """What is worked out for each case."""
        return [self.output, self.ending.kept] if self.ending else [self.output]
