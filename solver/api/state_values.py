"""Reading a program's plain data as the value of a state variable.

Variables have no declared types, so `examples`, the values that one is seen to hold, say what the data must become.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from solver.base.errors import PuzzleError
from solver.queries.expectations import spelled
from solver.values.base import Dict, Exposed, Value, brief, is_pair, kind
from solver.values.boards import Board
from solver.values.dice import ArrowDie, Die
from solver.values.directions import Direction, direction
from solver.values.grids import Cell
from solver.values.records import Record, plain
from solver.values.rows import read_rows
from solver.values.words.positions import Position, word_position


def _distinct(values: Iterable[Value]) -> list[Value]:
    return [value for _, value in dict.fromkeys((type(value), value) for value in values)]


class ValueReader:
    """`written` are values that the rules spell out, which any variable may come to hold.

    A value with no example, such as a member of a set that is always empty, is taken as it is, if `may_guess`.
    """

    def __init__(self, written: Collection[Value] = (), may_guess: bool = False) -> None:
        self._written, self._may_guess = written, may_guess

    def read(self, examples: Sequence[Value], value: Value) -> Value:
        by_kind = dict[str, list[Value]]()
        for each in examples:
            by_kind.setdefault(kind(each), []).append(each)
        errors = []
        for name in sorted(by_kind, key=lambda name: (name != kind(value), name == kind(None))):
            try:
                return self._as_kind(by_kind[name], value)
            except PuzzleError as error:
                errors.append(error)
        if value in self._written or (self._may_guess and by_kind.keys() <= {kind(None)}):
            return value
        raise errors[0] if errors else PuzzleError(f"nothing shows what {brief(value, 60)} should be")

    def _as_kind(self, examples: Sequence[Value], value: Value) -> Value:
        """The value as one more of these, which are all of one kind: a pair as a cell, a list as a set, and so on."""
        model = examples[0]
        match model, value:
            case Cell(), tuple() if is_pair(value):
                if not model.grid.has(value) and all(map(model.grid.has, examples)):
                    raise PuzzleError(f"{brief(value)} is off the board")
                return model.grid.cell(*value)
            case Board(), str() | tuple():
                return self._board(examples, value)
            case Direction(), str():
                return direction(value)
            case Die() | ArrowDie(), tuple():
                return type(model)(tuple(value))
            case Position(), {"board": board, "rack": rack}:
                return word_position(model.game, board, rack)
            case Record(), dict() if type(model) is Record and value.keys() == model._fields.keys():
                return Record(self._dict([each._items() for each in examples], value))
            case Exposed(), _:
                if same := [each for each in examples if plain(each) == plain(value)]:
                    return value if kind(value) == kind(model) else same[0]
            case dict(), dict():
                return self._dict(examples, value)
            case frozenset(), tuple() | frozenset():
                members = _distinct(chain.from_iterable(examples))
                return frozenset(self.read(members, item) for item in value)
            case tuple(), tuple():
                return self._list(examples, value)
            case int(), int() if not isinstance(model, bool) or value in (0, 1):
                return type(model)(value)
        if kind(value) != kind(model):
            raise PuzzleError(f"{brief(value, 60)} is {kind(value)}, not {kind(model)}")
        return value

    def _list(self, examples: Sequence[Sequence[Value]], value: tuple[Value, ...]) -> tuple[Value, ...]:
        """An item is like the others in its place if it can be, and else like any, since items often move."""
        anywhere, items = _distinct(chain.from_iterable(examples)), []
        for place, item in enumerate(value):
            try:
                items.append(ValueReader().read([each[place] for each in examples if place < len(each)], item))
            except PuzzleError:
                items.append(self.read(anywhere, item))
        return tuple(items)

    def _dict(self, examples: Sequence[dict[Value, Value]], value: dict[Value, Value]) -> Dict:
        keys = _distinct(chain.from_iterable(examples))
        items = _distinct(item for each in examples for item in each.values())
        as_text = {spelled(key): key for key in keys}  # as plain data has them
        found = Dict()
        for key, item in value.items():
            key = as_text[key] if key in as_text else self.read(keys, key)
            try:
                found[key] = ValueReader().read([each[key] for each in examples if key in each], item)
            except PuzzleError:
                found[key] = self.read(items, item)
        return found

    def _board(self, examples: Sequence[Board], value: Value) -> Board:
        model, rows = examples[0], read_rows(value)
        if list(map(len, rows)) != list(map(len, model.rows)):
            raise PuzzleError(f"{brief(value, 60)} does not have the shape of the board")
        if any(isinstance(row, str) for row in rows) and not all(isinstance(cell, str) for cell in model.values):
            raise PuzzleError("this board holds more than text, so each of its rows must be a list")
        return Board(model.grid, self._list([each.values for each in examples], tuple(chain.from_iterable(rows))))
