"""Compiled code for one purpose of a rulebook. It depends on the data's types alone, so other data can use it too."""

import weakref
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from solver.base.errors import PuzzleError
from solver.base.limits import Run
from solver.core import tree, types
from solver.core.typed import Callback, Input, Origin, Typed
from solver.core.types import NEVER, NoType, Type
from solver.engines.interface import CannotAnswer
from solver.engines.native.cpp_source import CppSource, source_of
from solver.engines.native.library_call import Library, LibraryCall, NativeFallback
from solver.engines.native.query_typing import RulebookTyper
from solver.engines.native.toolchain import Build, Unavailable
from solver.engines.native.wire import DoubtfulData, Message, NotAsBits, OtherGrids, TooWide, TypeMismatch, Wire
from solver.language.caches import Cache, per_rulebook
from solver.language.rulebook import Rulebook
from solver.language.scope import Locals, Scope
from solver.values.base import Value

# These refuse rows that YAML may have damaged, which compiled code cannot tell from others.
READS_ROWS = frozenset({"square", "hexagonal", "fold", "arrow_die", "folds", ".split()", ".rsplit()", ".splitlines()"})
_MISSING: Value = object()


@dataclass
class _DataProfile:
    """What a rulebook's data has been like so far, which the next build assumes."""

    types: dict[Hashable, Type] = field(default_factory=dict)
    is_wide: bool = False
    has_doubtful: bool = False
    keeps_bits: bool = True
    has_one_grid: bool = True


def _key(origin: Origin) -> Hashable:
    return origin.node.name if isinstance(origin.node, tree.Global | tree.Local) else origin.node


class Program:
    def __init__(self, source: CppSource, has_doubtful: bool) -> None:
        self.source = source
        self.has_doubtful = has_doubtful
        self.build = Build(source.text)
        self.idle: list[Library] = []  # one is loaded for each run that goes on at once
        weakref.finalize(self, self.build.stop)


_PROGRAMS = Cache[Hashable, Program | str]()  # by purpose: the program, or why there can be none


@per_rulebook
def _profile_of(book: Rulebook) -> _DataProfile:
    return _DataProfile()


class NativeJob:
    """One use of a program. `roots` types its entries, and `purpose` tells it from the rulebook's other programs."""

    def __init__(
        self,
        scope: Scope,
        local: Locals,
        purpose: Hashable,
        roots: Callable[[Any], Sequence[Typed]],
        typer: type[RulebookTyper] = RulebookTyper,
        allows_gaps: bool = True,
    ) -> None:
        self.local = local
        self.scope = scope
        self._programs = _PROGRAMS.of(scope.rulebook)
        self._known = _profile_of(scope.rulebook)
        self._purpose = purpose
        self._roots = roots
        self._typer = typer
        self._allows_gaps = allows_gaps
        self._learnt: dict[Hashable, Type] = {}

    def program(self) -> Program:
        """The program for this purpose, typed and printed on first use. It may not be built yet."""
        if (found := self._programs.get(self._purpose)) is None:
            try:
                found = Program(self._source(), self._known.has_doubtful)
            except (NoType, Unavailable) as obstacle:
                found = str(obstacle)
            except RecursionError:
                found = "the rules are nested too deeply"
            self._programs[self._purpose] = found
        if isinstance(found, str):
            raise NativeFallback(found)
        return found

    def _rule_out(self, why: str) -> NativeFallback:
        self._programs[self._purpose] = why
        return NativeFallback(why)

    def is_built(self, program: Program, starts: bool = False) -> bool:
        try:
            if starts:
                program.build.start()
            return program.build.is_done()
        except Unavailable as obstacle:
            raise self._rule_out(str(obstacle)) from None

    def finish_build(self, program: Program) -> None:
        try:
            program.build.finish()
        except Unavailable as obstacle:
            self._rule_out(str(obstacle))

    def _source(self) -> CppSource:
        book = self.scope.rulebook
        state = dict.fromkeys(book.state, NEVER)
        while True:
            refused = READS_ROWS if self._known.has_doubtful else ()
            typer = self._typer(book, state, self._type_of, refused, self._known.keeps_bits, self._known.types)
            roots = self._roots(typer)
            if typer.state_as_used in (None, state):
                break
        if typer.gaps and not self._allows_gaps:
            gap = typer.gaps[0]
            raise NoType(f"{gap.site.place}: {gap.why}" if gap.site else gap.why)
        headers = [*typer.headers, "engines/native/search/backtracking.hpp"] if book.variables else typer.headers
        return source_of(roots, typer.state_type, self._known.is_wide, self._grids(), headers)

    def _grids(self) -> str:
        """A guess at what `GridsMet` in `runtime/host.hpp` will be. A wrong one costs a second build."""
        parts = (node for each in self.scope.rulebook.expressions() for node in tree.walk(each.core))
        words = {word for node in parts if isinstance(node, tree.Apply) for word in (node.operation, *node.keywords)}
        if not self._known.has_one_grid or ".padded()" in words:
            return "any"
        return "one" if words & {"hexagonal", "hexagon", "plane", "cells"} else "one_rectangle_of_squares"

    def _value_of(self, origin: Origin) -> Value:
        node, scope = origin.node, self.scope
        try:
            if isinstance(node, tree.Global | tree.Local):
                return scope[node.name] if isinstance(node, tree.Global) else self.local[node.name]
            return scope.evaluate(scope.rulebook.expression_of(node))
        except PuzzleError:  # an error only if the rules come to need it, and Python will then give it
            return _MISSING

    def _type_of(self, origin: Origin) -> Type:
        known = self._known.types
        if _key(origin) not in known:
            known[_key(origin)] = _widened(NEVER, self._value_of(origin))
        return known[_key(origin)]

    def run(
        self, program: Program, run: Run, entry: int = 0, on_print: Callable[[Message, int], None] | None = None
    ) -> Message:
        """Runs an entry of the program, building it first if need be. Data that does not fit widens the next build."""
        wire, known = Wire(program.source.is_wide, program.has_doubtful), self._known

        def encoded(wanted: Input | Callback, value: Value) -> bytes:
            try:
                return wire.encode(wanted.type, value)
            except (TooWide, DoubtfulData):
                raise
            except TypeMismatch:
                key = wanted.key if isinstance(wanted, Callback) else _key(wanted.origin)
                # Learning the same type twice would not help: a signature has fixed it.
                if (wider := _widened(known.types.get(key, wanted.type), value)) in (
                    wanted.type,
                    self._learnt.get(key),
                ):
                    raise NativeFallback(
                        "a value has no compiled form, such as an integer of more than 64 bits"
                    ) from None
                known.types[key] = self._learnt[key] = wider
                raise

        def supply(wanted: Input) -> bytes | None:
            return None if (value := self._value_of(wanted.origin)) is _MISSING else encoded(wanted, value)

        try:
            library = program.idle.pop() if program.idle else Library(program.build.load())
        except Unavailable as obstacle:
            raise self._rule_out(str(obstacle)) from None
        try:
            return LibraryCall(program.source, wire, run, supply, encoded, on_print).run(library, entry)
        except TypeMismatch as misfit:
            known.is_wide |= isinstance(misfit, TooWide)
            known.has_doubtful |= isinstance(misfit, DoubtfulData)
            known.keeps_bits &= not isinstance(misfit, NotAsBits)
            known.has_one_grid &= not isinstance(misfit, OtherGrids)
            self._programs.pop(self._purpose, None)
            raise CannotAnswer("the data needs a build with wider types", is_final=False) from None
        finally:
            program.idle.append(library)


def _widened(known: Type, value: Value) -> Type:
    with suppress(NoType):
        return known if value is _MISSING else types.bounded(types.join(known, types.type_of(value)))
    return known
