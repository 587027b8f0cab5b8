"""Typing a judge's whole work: reading each case, answering it and printing the answer."""

from collections.abc import Callable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Literal as OneOf

from solver.core import tree, types
from solver.core.passes.inference import Env
from solver.core.tree import For, fresh
from solver.core.typed import (
    FALSE,
    TRUE,
    Binding,
    Definition,
    Failure,
    Gather,
    Literal,
    Origin,
    Pack,
    Primitive,
    Reference,
    Store,
    Typed,
    Use,
    Variable,
    choice,
    convert,
    stored,
)
from solver.core.types import BOOL, INT, NULL, TEXT, NoType, list_of
from solver.engines.native.program import NativeJob
from solver.engines.native.query_typing import RulebookTyper
from solver.language.parts import InputShape, Judge
from solver.language.scope import Scope
from solver.values.base import Value

_GIVEN, _PLACE = "%input", "%place"  # locals that Python supplies
_NO_FIELDS: Env = MappingProxyType({})


def judge_job(whole_input: Scope, given: str, place: Callable[[], tuple[int, int, int]]) -> NativeJob:
    """The job for a whole judge. `place` gives the next case's position and number, and the number of the last."""

    class Supplied(dict[str, Value]):
        def __missing__(self, name: str) -> Value:
            return place()

    local = Supplied({_GIVEN: given})
    return NativeJob(whole_input, local, "judge", lambda typer: [typer.all_cases()], JudgeTyper, allows_gaps=False)


class JudgeTyper(RulebookTyper):
    """Types a judge's cases. Python reads what is under `first`, and passes it in like other data."""

    @cached_property
    def judge(self) -> Judge:
        assert self.book.judge
        return self.book.judge

    @cached_property
    def case_data(self) -> dict[str, Definition]:
        number = {"case": stored("case", INT, "case")} if self.judge.numbers_cases else {}
        return self.places_for(self.judge.read, "case") | number

    def places_for(self, shapes: Mapping[str, InputShape], lifetime: OneOf["run", "case"]) -> dict[str, Definition]:
        if any(types.holds(each.type, "unknown") for each in shapes.values()):
            raise NoType("`json` is read in Python")
        return {name: stored(name, shape.type, lifetime) for name, shape in shapes.items()}

    def is_per_case(self, origin: Origin) -> bool:
        return not self.book.reach(tree.global_names(origin.node)).isdisjoint(self.case_data)

    def other_name(self, node: tree.Global) -> Typed:
        if definition := self.case_data.get(node.name):
            return Use(definition.body.type, definition)
        query = self.book.query_named(node.name)
        if query and not query.changes and query.traits.model in ("value", "graph", "constraints"):
            return self.once(node.name, lambda: self.inline(query, self.is_per_case(Origin(node))))
        if self.can_be_supplied(Origin(node)):
            return super().other_name(node)
        if query and query.changes:
            return self.gap(node, f"the `{'without' if query.changes.dropped else 'with'}` of the query `{query.name}`")
        return self.gap(node, f"the query `{query.name if query else node.name}`")

    def all_cases(self) -> Typed:
        given, place = (self.supplied(name, Origin(tree.Local(name))) for name in (_GIVEN, _PLACE))
        kept = self.kept()
        if types.holds(kept.body.type, "answer", "function"):
            raise NoType("only Python keeps a whole answer")
        sent = list_of(types.tuple_of(list_of(TEXT), kept.body.type))
        return Primitive(sent, "judge", (given, place, *self.case_functions(), Reference(NULL, kept)))

    def kept(self) -> Definition:
        """The function that gives what is kept of a case."""
        ending = self.judge.ending
        body = self.expression(ending.kept, {}) if ending else Literal(NULL, None)
        return Definition("kept", body, "call", is_strict=True)

    def case_functions(self) -> tuple[Reference, Reference]:
        """Two functions: one reads a case, and one gives what to print for it."""
        number = Variable(INT, fresh("number"))
        next_case = Definition("next_case", self._next_case(number), "call", ((number.name, INT),), is_strict=True)
        output = Definition("output", self.expression(self.judge.output, {}), "call", is_strict=True)
        return Reference(NULL, next_case), Reference(NULL, output)

    def _next_case(self, number: Typed) -> Typed:
        """Code that reads a case. It gives false at whatever may end the input, which Python then looks at."""
        judge, here = self.judge, Primitive(INT, "tokens.here", effect="input")
        began = Variable(INT, fresh("began"))
        needed = self.book.reach(judge.until.names) if judge.until else frozenset()
        last_needed = next((name for name in reversed(judge.read) if name in needed), None)

        def unless_over(name: str | None, rest: Typed) -> Typed:
            if not judge.until or name != last_needed:
                return rest
            return choice(self.condition(self.book.lowered(judge.until), {}), FALSE, rest)

        endless = Failure(BOOL, "a case reads nothing, so the input would never end")
        body = choice(Primitive(BOOL, "less", (began, here)), TRUE, endless) if judge.is_open_ended else TRUE
        for name, shape in reversed(judge.read.items()):
            body = Store(BOOL, self.case_data[name], self.read(shape), unless_over(name, body))
        body = unless_over(None, body)
        if judge.numbers_cases:
            body = Store(BOOL, self.case_data["case"], number, body)
        body = Binding(BOOL, began.name, here, body)
        if judge.end:
            mark = Pack(list_of(TEXT), tuple(Literal(TEXT, word) for word in judge.end))
            body = choice(Primitive(BOOL, "tokens.goes_on_with", (mark,)), FALSE, body)
        return choice(Primitive(BOOL, "tokens.at_end"), FALSE, body) if judge.to_end or judge.end else body

    def read(self, shape: InputShape, env: Env = _NO_FIELDS) -> Typed:
        whole = shape.type
        if shape.token:
            return Primitive(whole, f"tokens.read_{shape.token}", effect="input")
        if shape.locals:
            return self._read_record(shape, env)
        if not shape.size:
            return Pack(whole, tuple(self.read(part, env) for part in shape.parts))
        size = convert(self.operation("cost of", [self.expression(shape.size, env)], shape.size.core), INT)
        turns = For(fresh(), Primitive(list_of(INT), "range", (size,), "stream"))
        return Gather(whole, "list", (turns,), self.read(shape.parts[0], env), Pack(whole, ()))

    def _read_record(self, shape: InputShape, env: Env) -> Typed:
        held = [Variable(part.type, local) for local, part in zip(shape.locals, shape.parts, strict=True)]
        inner = {**env, **{each.name: each for each in held}}
        made: Typed = Pack(shape.type, tuple(held[at] for at in shape.fields.values()))
        for variable, part in zip(reversed(held), reversed(shape.parts), strict=True):
            made = Binding(made.type, variable.name, self.read(part, inner), made)
        return made
