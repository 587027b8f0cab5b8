"""Rules as C++ for a page, and a level's data as the bytes that it reads.

The source depends on the data's types alone, so the levels of one rulebook share it.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from solver.base.errors import PuzzleError
from solver.core import tree, typed, types
from solver.core.passes.inference import Env
from solver.core.passes.lowering import lower
from solver.core.tree import Apply, Constant, Local, Node, apply
from solver.core.typed import Definition, Failure, Origin, Primitive, Reference, Typed
from solver.core.types import CELL, DIRECTION, NEVER, NULL, TEXT, NoType, Type
from solver.engines.native import game_typing
from solver.engines.native.cpp_source import declarations, indented
from solver.engines.native.printer import Printer
from solver.engines.native.wire import TypeMismatch, Wire
from solver.language.aims import aim_of
from solver.language.caches import Cache
from solver.language.expressions.reader import Expression
from solver.language.parts import MoveControls, Query
from solver.queries.question import Question
from solver.targets.export.standalone import StandaloneTyper
from solver.targets.page.needed_words import words_needed
from solver.values.base import Value
from solver.values.dice import ArrowDie
from solver.values.directions import Direction

_MISSING: Value = object()


@dataclass
class Compiled:
    """`views` has the type of each view that could be compiled, in their order. An input with no value is None."""

    source: str
    state: Type
    views: dict[str, Type]
    inputs: list[typed.Input]
    data: list[bytes | None]
    left_out: Sequence[str] = ()  # the constraints that could not be compiled


class PageWire(Wire):
    """A page has no Python to hold objects for it. An arrow die is its own handle, as in `targets/export/cubes.hpp`."""

    def __init__(self) -> None:
        super().__init__(is_wide=True, takes_doubtful=True)

    def _handle(self, value: Value) -> int:
        if not isinstance(value, ArrowDie):
            raise TypeMismatch
        return sum(list(Direction).index(way) << 2 + 4 * face for face, way in enumerate(value.arrows))


_TYPES = Cache[Hashable, Type]()  # of the data so far
_COMPILED = Cache[tuple[str, tuple[str, ...]], Compiled]()  # by the query and the views


def _told(controls: MoveControls) -> Iterator[Node]:
    """The parts of a text that `player/engine.js` reads."""
    if controls.key:
        yield Constant(f"key={controls.key};")
    if controls.tap:
        yield from (Constant("tap="), apply("str", controls.tap.core), Constant(";"))
    if controls.drag:
        start, end = (apply("str", each.core) for each in controls.drag)
        yield from (Constant("drag="), start, Constant(">"), end, Constant(";"))


class PageTyper(StandaloneTyper):
    header: str  # that its code calls
    views: dict[str, Type]
    left_out: Sequence[str] = ()

    def value(self, node: Node, env: Env) -> Typed:
        if isinstance(node, Apply) and node.operation == "error":
            return Failure(NEVER, "an error", site=node.site)  # a player is not shown its words
        return super().value(node, env)


Typing = tuple[PageTyper, Typed]  # a typer that has done its work, and the function that serves the page
TypeOf = Callable[[Origin], Type]


class _PlayerTyper(PageTyper):
    header = "player.hpp"

    def rule(self, rule: tree.Rule) -> tree.Rule:
        """A first line is added to the label, with the cells and directions that the move binds, and its controls."""
        _, env = self.clauses(rule.clauses, {})
        controls = self.book.moves[rule.name].controls
        for each in filter(None, (controls.tap, *controls.drag)):
            given = self.value(lower(each.core), env).type
            if not types.holds(given, "cell", "tuple", "never", "unknown"):
                raise PuzzleError("this must give a cell, or a list or a set of them", each.place)
        bound = [name for name in self.book.moves[rule.name].chosen if name in env]
        places = [name for name in bound if types.without_null(env[name].type) in (CELL, DIRECTION)]
        words = [part for name in places for part in (apply("str", Local(name)), Constant(";"))]
        line = lower(apply("f''", *words, *_told(controls), Constant("\n")))
        draw = rule.draw and replace(rule.draw, label=apply("+", line, rule.draw.label))
        return super().rule(replace(rule, label=apply("+", line, rule.label), draw=draw))

    def root(self, query: Query, local: Sequence[str], views: Mapping[str, Expression]) -> Typed:
        env = self.locals_from_python(local)
        search = self.search(query, env, typed.FALSE, False)
        if search.type == NEVER:
            raise NoType(self.gaps[0].why if self.gaps else "its start cannot be worked out")
        question = cast(Primitive, cast(Primitive, search).arguments[0])
        function, given = "serve_puzzle", list[Typed]()
        if query.traits.is_valued:
            aim = aim_of(query.kind, self.book.has_scores)
            function, given = f"serve_valued<Aim::{aim.name.lower()}>", [*cast(Primitive, search).arguments[1:3]]
        elif self.book.game and not self.book.goal and "goal" not in query.options:
            game = cast(Primitive, game_typing.outcome(self, question, question, {}))
            function, first = ("serve_margin", 1) if self.book.has_scores else ("serve_game", 2)
            given = [*game.arguments[first : first + 4]]
        self.views = {}
        for name, expression in views.items():
            before, body = len(self.gaps), self.expression(expression, env)
            if len(self.gaps) == before and body.type != NEVER and not types.holds(body.type, "function", "answer"):
                self.views[name] = body.type
                given.append(Reference(NULL, Definition("view", body, "call", reads_state=True, is_strict=True)))
            del self.gaps[before:]
        return Primitive(NULL, function, (question, *given))


class _PlayerPrinter(Printer):
    def value(self, node: Typed) -> str:
        if isinstance(node, Failure):
            return f"as<{self.cpp.type(node.type)}>(failure(0))"
        if not isinstance(node, typed.Input):
            return super().value(node)
        self.inputs.append(node)
        if node.type == types.LEXICON:
            return f"lexicon(split(from_page<Text>({len(self.inputs) - 1})))"
        return f"from_page<{self.cpp.type(node.type)}>({len(self.inputs) - 1})"


def _key(origin: Origin) -> Hashable:
    return origin.node.name if isinstance(origin.node, tree.Global | Local) else origin.node


def compiled(question: Question, views: Mapping[str, Expression]) -> Compiled:
    """The rules and `views`, which are expressions on a state, as C++. Raises NoType if they cannot be compiled."""
    book = question.scope.rulebook

    def typing(type_of: TypeOf) -> Typing:
        state = dict.fromkeys(book.state, NEVER)
        while True:
            typer = _PlayerTyper(book, state, type_of, (), False, {})
            root = typer.root(question.query, list(question.local), views)
            if typer.state_as_used in (None, state):
                return typer, root

    return compiled_for(question, views, typing)


def compiled_for(question: Question, views: Mapping[str, Expression], typing: Callable[[TypeOf], Typing]) -> Compiled:
    """The code that `typing` gives, with the question's data. It is typed again only if the data do not fit."""
    book = question.scope.rulebook
    purpose = question.query.name, tuple(views)
    known, made = _TYPES.of(book), _COMPILED.of(book)
    values: dict[Hashable, Value] = {}

    def value_of(origin: Origin) -> Value:
        node, key = origin.node, _key(origin)
        if key not in values:
            values[key] = question.local[node.name] if isinstance(node, Local) else _MISSING
            with suppress(PuzzleError):  # an error only if the rules come to need it
                if not isinstance(node, Local):
                    values[key] = question.scope.evaluate(book.expression_of(node))
        return values[key]

    def type_of(origin: Origin) -> Type:
        found = NEVER if (value := value_of(origin)) is _MISSING else types.type_of(value)
        known[_key(origin)] = types.bounded(types.join(known.get(_key(origin), NEVER), found))
        return known[_key(origin)]

    def with_data(rules: Compiled) -> Compiled:
        def encoded(wanted: typed.Input) -> bytes | None:
            if (value := value_of(wanted.origin)) is _MISSING:
                return None
            if wanted.type == types.LEXICON:
                is_only = sum(each.type == types.LEXICON for each in rules.inputs) == 1
                words = words_needed(question, value, views.values()) if is_only else value
                return PageWire().encode(TEXT, " ".join(words))
            return PageWire().encode(wanted.type, value)

        return replace(rules, data=list(map(encoded, rules.inputs)))

    if purpose in made:
        with suppress(TypeMismatch):
            return with_data(made[purpose])
    try:
        typer, root = typing(type_of)
        for gap in typer.gaps[:1]:
            raise NoType(f"there is no compiled form of {gap.why}" + (f", at {gap.site.place}" if gap.site else ""))
        made[purpose] = _printed(typer, root)
        return with_data(made[purpose])
    except RecursionError:
        raise NoType("the rules are nested too deeply") from None
    except TypeMismatch:
        raise NoType("a value has no compiled form, such as an integer of more than 64 bits") from None


def _printed(typer: PageTyper, root: Typed) -> Compiled:
    printer = _PlayerPrinter(False)
    printer.cpp.state = typer.state_type
    name = printer.named(Definition("serve", root, "call", is_strict=True))
    lines = [
        f'#include "targets/page/{typer.header}"',
        "",
        "namespace puzzle {",
        "",
        *declarations(printer, typer.state_type),
    ]
    for text, constant in printer.cpp.texts.items():
        letters = ", ".join(f"{{{ord(each)}}}" for each in text)
        if constant:
            lines.append(f"constexpr Char {constant}[] = {{{letters}}};")
    lines += [
        *printer.functions,
        'EXPORTED("perform") void perform(int task, int state, int number, int depth, double cost) {',
    ]
    lines += ["begin_task(task, state, number, depth, cost);", f"{name}();", "}", "}  // namespace puzzle", ""]
    return Compiled(indented(lines), typer.state_type, typer.views, printer.inputs, [], typer.left_out)


def type_as_data(of: Type) -> list[object]:
    """As `player/wire.js` reads it: the kind, the parts, and a record's names or an object's class."""
    return [of.kind, [type_as_data(part) for part in of.parts], of.label]
