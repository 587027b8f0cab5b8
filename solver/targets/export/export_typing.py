"""Typing a judge's whole work for an export."""

from dataclasses import replace
from functools import cached_property

from solver.core import tree
from solver.core.passes.inference import Env
from solver.core.tree import Apply, Node
from solver.core.typed import (
    Definition,
    Failure,
    Literal,
    Origin,
    Primitive,
    Store,
    Typed,
    Use,
    Variable,
    choice,
    convert,
)
from solver.core.types import BOOL, INT, NEVER, TEXT, list_of
from solver.engines.native.judge_typing import JudgeTyper
from solver.formats import NOTATIONS
from solver.language.parts import Query
from solver.targets.export.derived_searches import DerivedSearches
from solver.targets.export.stand_ins import is_printable
from solver.targets.export.standalone import StandaloneTyper

_ENDLESS = 1 << 62
_LABELLED = frozenset({"moves", "best_moves", "winning_moves", *NOTATIONS})  # the fields that hold labels


class ExportTyper(StandaloneTyper, JudgeTyper):
    """What does not depend on the input may still be worked out in Python, and is written into the program."""

    derived: DerivedSearches

    def shortest(self, query: Query, env: Env, question: Typed) -> tuple[Typed, str, list[Typed]]:
        return self.derived.shortest(self, query, question) or super().shortest(query, env, question)

    @cached_property
    def _first_data(self) -> dict[str, Definition]:
        return self.places_for(self.judge.first, "run")

    def can_be_supplied(self, origin: Origin) -> bool:
        reached = self.book.reach(tree.global_names(origin.node))
        return super().can_be_supplied(origin) and reached.isdisjoint(self._first_data)

    def other_name(self, node: tree.Global) -> Typed:
        if node.name in self.numbers:
            return Literal(INT, self.numbers[node.name])
        definition = self._first_data.get(node.name)
        return Use(definition.body.type, definition) if definition else super().other_name(node)

    def value(self, node: Node, env: Env) -> Typed:
        match node:
            case Apply("error", [message], ()):
                before = len(self.gaps)
                words = self.operation("str", [self.value(message, env)], node)
                if len(self.gaps) == before:
                    return Primitive(NEVER, "error", (convert(words, TEXT),))
                del self.gaps[before:]  # the wording is no reason to refuse an export
                return Failure(NEVER, node.site.text if node.site else "an error", site=node.site)
        return super().value(node, env)

    def rule(self, rule: tree.Rule) -> tree.Rule:
        """A label that nothing reads is left out, so that one with no C++, such as a record's, is no obstacle."""
        queries = self.book.queries.values()
        if self.fields_read & _LABELLED or any(each.kind == "replay" or each.first == "labels" for each in queries):
            return super().rule(rule)
        blank = tree.Constant("")
        return super().rule(replace(rule, label=blank, draw=rule.draw and replace(rule.draw, label=blank)))

    def sized_like(self, general: "ExportTyper", size: int) -> None:
        """Takes the state's lists to have this length, and the numbers that they start from to equal it."""
        book = self.book
        self._first_data, self.case_data = general._first_data, general.case_data
        self.lengths = {name: size for name, of in general.state.items() if of.kind == "list"}
        starting = book.reach(frozenset().union(*(book.state[name].start.names for name in self.lengths)))
        moving = book.reach(
            frozenset().union(*(part.names for move in book.moves.values() for part in move.expressions()))
        )
        self.numbers = {
            name: size for name, each in self.read_data.items() if each.body.type == INT and name in starting & moving
        }

    @property
    def read_data(self) -> dict[str, Definition]:
        return self._first_data | self.case_data

    def sized_output(self) -> Definition:
        """The output's function, which fails if the data is not of the size that `sized_like` assumed."""
        body = self.expression(self.judge.output, {})
        for name, size in self.numbers.items():
            is_right = Primitive(BOOL, "equal", (Use(INT, self.read_data[name]), Literal(INT, size)))
            body = choice(is_right, body, Failure(NEVER, "another size"))
        return Definition("output", body, "call", is_strict=True)

    def functions(self) -> list[Definition]:
        """Those that `main` calls: to read what comes first, to read a case, to give its output, and any ending's."""
        judge = self.judge
        count: Typed = Literal(INT, _ENDLESS if judge.is_open_ended else 1)
        if judge.cases:
            count = convert(self.operation("cost of", [self.expression(judge.cases, {})], judge.cases.core), INT)
        for name, shape in reversed(judge.first.items()):
            count = Store(INT, self._first_data[name], self.read(shape), count)
        next_case, output = (each.definition for each in self.case_functions())
        if not is_printable(output.body.type):
            self.gap(judge.output.core, f"printing {output.body.type}")
        return [Definition("first", count, "call", is_strict=True), next_case, output, *self._ending()]

    def _ending(self) -> list[Definition]:
        if not (ending := self.judge.ending):
            return []
        kept = self.kept()
        rows = Variable(list_of(kept.body.type), ending.local)
        body = self.expression(ending.output, {rows.name: rows})
        if not is_printable(body.type):
            self.gap(ending.output.core, f"printing {body.type}")
        return [kept, Definition("last", body, "call", ((rows.name, rows.type),), is_strict=True)]
