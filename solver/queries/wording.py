"""Variables, values and rules in a player's words. A cell is named by its row and column, from 1: r3c4."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from solver.core.tree import Apply, Node
from solver.engines.constraints.model.rule_by_rule import Rule, RuleByRule
from solver.language.expressions.reader import Expression
from solver.language.scope import Locals, Scope
from solver.values.base import Value, brief, ordered, text
from solver.values.boards import Board
from solver.values.grids import Cell

_MOST_NAMED = 8  # cells of a shape, or values that are ruled out


def cell_name(cell: Cell) -> str:
    grid = cell.grid
    return brief(cell) if grid.endless else f"r{cell.y - grid.top + 1}c{cell.x - grid.left + 1}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def cells_of(value: Value) -> tuple[Cell, ...]:
    """The cells in a cell or in a list or set of them."""
    if isinstance(value, Cell):
        return (value,)
    items = ordered(value) if isinstance(value, frozenset) else value if isinstance(value, tuple) else ()
    return tuple(each for each in items if isinstance(each, Cell))


class Words:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._book = scope, scope.rulebook

    @cached_property
    def _borders(self) -> dict[Value, tuple[Cell, str]]:
        """Each border of the first board, by a cell and the side of it."""
        book = self._book
        reached = book.reach(frozenset().union(*(each.names for each in book.constraint_expressions())))
        known = (self._scope.get(name) for name in book.lets if name in reached)
        board = next((each for each in known if isinstance(each, Board)), None)
        sides = ((c, *each) for c in board or () for each in zip(board.sides(c), board.directions, strict=True))  # type: ignore[union-attr]
        return {border: (cell, str(way).replace("_", "-")) for cell, border, way in sides}

    def _border(self, value: Value) -> tuple[Cell, str] | None:
        is_pairs = type(value) is tuple and len(value) == 2 and all(type(each) is tuple for each in value)
        return self._borders.get(value) if is_pairs else None

    def cells_near(self, key: Value) -> tuple[Cell, ...]:
        """Where a variable is, by its key in the model."""
        index = None if isinstance(key, str) else key[1]
        return border[:1] if (border := self._border(index)) else cells_of(index)

    def of_value(self, value: Value) -> str:
        if isinstance(value, Cell):
            return cell_name(value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if border := self._border(value):
            return f"{border[1]} of {cell_name(border[0])}"
        if not isinstance(value, tuple | frozenset):
            return text(value) if isinstance(value, str | int) else brief(value)
        items = ordered(value) if isinstance(value, frozenset) else value
        if items and all(isinstance(each, Cell) for each in items):
            return _ends_of(items) or " ".join(map(cell_name, items))
        return ", ".join(map(self.of_value, items)) or "none"

    def of_variable(self, key: Value) -> str:
        """What a variable is `called`. Failing that its place alone, if its family has `words` or is the only one."""
        name, index = (key, ()) if isinstance(key, str) else key
        variable = self._book.variables.get(name)
        if variable and variable.called:
            bound = variable.clauses.bound if variable.clauses else ()
            return self.sentence(variable.called, dict(zip(bound, index if bound[1:] else (index,), strict=False)))
        if isinstance(key, str):
            return key.replace("_", " ")
        is_plain = self.cells_near(key) and (not variable or variable.words or len(self._book.variables) == 1)
        return self.of_value(index) if is_plain else f"{name.replace('_', ' ')} {self.of_value(index)}"

    def of_choice(self, key: Value, value: Value) -> str:
        """A value of a variable."""
        name = key if isinstance(key, str) else key[0]
        if (variable := self._book.variables.get(name)) is None:  # a function that tests one cell
            return f"{'' if value else 'not '}{name.removeprefix('is_').replace('_', ' ')}"
        spelt = str(value).lower() if isinstance(value, bool) else text(value) if isinstance(value, str | int) else None
        return (spelt is not None and variable.words.get(spelt)) or self.of_value(value)

    def of_choices(self, key: Value, left: Sequence[Value], lost: Sequence[Value], are_open: bool) -> str:
        """A variable's one value, or else those that are lost.

        If they are too many, it gives those that are left, provided that they `are_open`: nothing else rules one out.
        """
        if len(left) == 1 or (are_open and len(left) <= _MOST_NAMED < len(lost)):
            return listed([self.of_choice(key, each) for each in left], "or")
        if len(lost) > _MOST_NAMED:
            return f"{len(lost):,} choices are ruled out"
        return "not " + listed([self.of_choice(key, each) for each in lost], "or")

    def of_facts(self, facts: Iterable[tuple[Value, str]]) -> str:
        """Variables, by their keys, with what is said of each. Those of which the same is said are put together."""
        together: dict[tuple[Value, str], list[Value]] = {}
        for key, said in facts:
            together.setdefault((None if isinstance(key, str) else key[0], said), []).append(key)
        return "; ".join(f"{self._of_family(keys)}: {said}" for (_, said), keys in together.items())

    def _of_family(self, keys: Sequence[Value]) -> str:
        """Variables of one family, in reading order. Its name is given once."""
        first, *others = sorted(keys, key=lambda key: [(cell.y, cell.x) for cell in self.cells_near(key)])
        variable = None if isinstance(first, str) else self._book.variables.get(first[0])
        name = (lambda key: self.of_value(key[1])) if variable and not variable.called else self.of_variable
        return ", ".join([self.of_variable(first), *map(name, others)])

    def of_rule(self, model: RuleByRule, rule: Rule) -> str:
        """What a constraint `says` for one binding. With no such sentence, its name and the variables that it reads."""
        if (wording := self._book.wordings.get(rule.name)) and wording.says:
            return self.sentence(wording.says, rule.local)
        read, name = (
            sorted({v for each in rule.conditions for v in each.relaxed.variables}),
            rule.name.replace("_", " "),
        )
        if len(read) <= _MOST_NAMED + 1:
            return f"{name} ({', '.join(self.of_variable(model.keys[each]) for each in read)})" if read else name
        ends = _ends_of(ordered({cell for each in read for cell in self.cells_near(model.keys[each])}))
        return f"{name} ({ends})" if ends else name

    def sentence(self, says: Expression, local: Locals) -> str:
        """The text of a sentence, in which cells have their names."""
        parts = says.core.arguments if isinstance(says.core, Apply) and says.core.operation == "f''" else (says.core,)
        return " ".join("".join(self._filled_in(part, local) for part in parts).split())

    def _filled_in(self, part: Node, local: Locals) -> str:
        inner = part.arguments[0] if isinstance(part, Apply) and part.operation == "str" else part
        return self.of_value(self._scope.evaluate(self._book.expression_of(inner), local))


def _ends_of(cells: Sequence[Cell]) -> str | None:
    """A shape's two ends, if it is a line or a rectangle."""
    if len(cells) < 2:
        return None
    first, last = cells[0], cells[-1]
    is_line = len({(b.x - a.x, b.y - a.y) for a, b in pairwise(cells)}) == 1
    box = [(x, y) for x in range(first.x, last.x + 1) for y in range(first.y, last.y + 1)]
    return f"{cell_name(first)}–{cell_name(last)}" if is_line or sorted(map(tuple, cells)) == box else None
