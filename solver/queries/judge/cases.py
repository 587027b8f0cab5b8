"""Reading each case of a judge's input."""

import warnings
from collections.abc import Iterator

from solver.base.errors import BadData, Place, PuzzleError, PuzzleWarning, describe
from solver.base.limits import tick
from solver.language.data import Datum
from solver.language.data_checks import apply_checks
from solver.language.expressions.reader import Expression
from solver.language.parts import InputShape, Judge
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.queries.instance import Instance
from solver.queries.judge.tokens import Tokens
from solver.values.base import Value, brief, whole
from solver.values.records import Record


def judge_of(puzzle: Instance) -> Judge:
    book = puzzle.rulebook
    if book.judge is None:
        raise PuzzleError("this file has no `judge` section", book.place, "answer its queries with `puzzle solve`")
    return book.judge


class CaseReader:
    """The cases of one input, each read only when it is reached."""

    def __init__(self, puzzle: Instance, given: str, name: str, engine: str = "auto") -> None:
        self.name = name
        self.judge = judge = judge_of(puzzle)
        self.tokens = tokens = Tokens(given, name)
        scope = puzzle.scope_on(engine)
        for first, shape in judge.first.items():
            scope = scope.with_data({first: _read(tokens, scope, first, shape, "before the first case")})
        self.whole_input = scope
        self.total = None if judge.is_open_ended else 1
        if judge.cases:
            self.total = _size(scope, judge.cases, "the number of cases")
        self.number, self.start = 1, tokens.position  # of the case that is next

    def read(self) -> Scope | None:
        """The data of the next case, if there is one."""
        tick()
        self.tokens.position = self.start
        judge, tokens = self.judge, self.tokens
        if self.number - 1 == self.total or ((judge.to_end or judge.end) and tokens.at_end()):
            return None
        is_at_mark = judge.end and tokens.skip_words(judge.end)
        if is_at_mark or (scope := _read_case(judge, tokens, self.whole_input, self.number)) is None:
            tokens.skip_line()  # an end mark such as `0 0` may be longer than `until` or `end` needs
            return None
        try:
            apply_checks(scope)
        except PuzzleError as error:
            fault = BadData(error.message, error.place, error.mend)
            fault.context = [*error.context, f"in case {self.number} of {self.name}"]
            raise fault from None
        return scope

    def pass_to(self, position: int) -> None:
        """Moves on to the case that starts here."""
        self.number, self.start = self.number + 1, position

    def finish(self) -> None:
        if not self.tokens.at_end():
            self.tokens.read_word()
            why = "warning: the input goes on after the last case, and the rest was not read"
            warnings.warn(PuzzleWarning(describe(why, self.tokens.place())), stacklevel=1)


def each_case(puzzle: Instance, given: str, name: str) -> Iterator[Scope]:
    cases = CaseReader(puzzle, given, name)
    while (scope := cases.read()) is not None:
        yield scope
        cases.pass_to(cases.tokens.position)
    cases.finish()


def _read_case(judge: Judge, tokens: Tokens, whole_input: Scope, number: int) -> Scope | None:
    """The scope of the next case, or None if `until` ends the input."""
    data = {"case": Datum(number)} if judge.numbers_cases else {}
    scope, began = whole_input.with_data(data), tokens.position
    needed = whole_input.rulebook.reach(judge.until.names) if judge.until else frozenset()
    last_needed = next((name for name in reversed(judge.read) if name in needed), None)
    if judge.until and last_needed is None and scope.holds(judge.until):
        return None
    for name, shape in judge.read.items():
        data[name] = _read(tokens, scope, name, shape, f"in case {number}")
        scope = whole_input.with_data(data)
        if judge.until and name == last_needed and scope.holds(judge.until):
            return None
    if tokens.position == began and judge.is_open_ended:
        raise PuzzleError(f"case {number} reads nothing, so the input would never end", tokens.place())
    return scope


def _size(scope: Scope, size: Expression, what: str, local: Locals = NO_LOCALS) -> int:
    try:
        if type(value := scope.evaluate(size, local)) is int and value < 0:
            raise BadData(f"{what} must be an integer, 0 or more, not {brief(value)}")
        return whole(value, what, 0)
    except PuzzleError as error:
        raise error.at(size.place) from None


def _read(tokens: Tokens, scope: Scope, name: str, shape: InputShape, when: str) -> Datum:
    def read(shape: InputShape, local: Locals) -> Value:
        tick()
        if shape.token:
            return getattr(tokens, f"read_{shape.token}")()
        if shape.size:
            item, size = shape.parts[0], _size(scope, shape.size, "the size of an array", local)
            if item.token in ("int", "word"):
                return tokens.read_array(size, item.token == "int")
            return tuple([read(item, local) for _ in range(size)])
        if not shape.locals:
            return tuple([read(part, local) for part in shape.parts])
        known = dict(local)
        for each, part in zip(shape.locals, shape.parts, strict=True):
            known[each] = read(part, known)
        return Record({field: known[shape.locals[at]] for field, at in shape.fields.items()})

    start = tokens.position

    def row_place(row: int) -> Place:
        return tokens.place_of_line(start, row)

    try:
        value = read(shape, NO_LOCALS)
        return Datum(value, place=row_place(0), row_places=row_place) if scope.rulebook.checks else Datum(value)
    except PuzzleError as error:
        if error.place:
            error.context.append(f"after line {tokens.place().line} of the input")
        error.message += f", while reading `{'_' if name[0] == '_' else name}` {when}"
        raise error.at(tokens.place()) from None
