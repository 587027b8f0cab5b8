"""Things worth drawing that no name holds: the nets that the rules fold, and the regions that they constrain."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from solver.base.errors import PuzzleError
from solver.core.tree import Apply, For, Local, Node, walk
from solver.engines.graphs.condition_parts import parts_of
from solver.language.expressions.reader import Expression
from solver.language.rulebook import ENGINE
from solver.language.scope import NO_LOCALS, Frame, Scope
from solver.values.base import Dict, Value
from solver.values.boards import Board
from solver.values.dice import ArrowDie, Die
from solver.values.grids import Cell
from solver.values.nets import padded_net
from solver.views.scene.scenes import Panel, Values
from solver.views.svg.draw_boards import Painter

_FOLDERS = {"fold": Die, "arrow_die": ArrowDie, "folds": None}
_LARGEST_NET = 20  # squares a side
_MOST_NETS = 24


class Net(NamedTuple):
    name: str
    rows: list[tuple[Value, ...]]
    empty: Value
    has_arrows: bool
    die: Die | ArrowDie | None


def nets(scope: Scope) -> list[Net]:
    """The nets that the rules pass to `fold`, `folds` or `arrow_die`."""
    found: dict[str, Net] = {}
    for expression in scope.rulebook.expressions():
        calls = [node for node in walk(expression.core) if isinstance(node, Apply) and node.operation in _FOLDERS]
        for call in sorted(calls, key=lambda call: expression.part(call).place):
            if len(call.arguments) > len(call.keywords):
                with suppress(PuzzleError):
                    for net in _nets_in(scope, expression, call):
                        if net.name not in found or net.die is not None:
                            found[net.name] = net
    return list(found.values())[:_MOST_NETS]


def _nets_in(scope: Scope, whole: Expression, call: Apply) -> Iterator[Net]:
    book, folder = scope.rulebook, _FOLDERS[call.operation]

    def fixed(node: Node) -> Value:
        part = whole.part(node)
        if part.locals or part.names & book.varying.keys() or ENGINE in book.reach(part.names):
            raise PuzzleError("it has no one value")
        return scope.evaluate(part)

    folded, *others = call.arguments
    empty = fixed(others[0]) if others else "."
    shapes: dict[str, Value] = {}
    for clause in walk(whole.core):  # `fold(net) for net in nets`
        if isinstance(clause, For) and isinstance(folded, Local) and clause.pattern == folded.name:
            items, written = fixed(clause.items), whole.part(clause.items).text
            listed = items if isinstance(items, tuple) else ()
            shapes |= {f"{written}[{index}]": item for index, item in enumerate(listed[:_MOST_NETS])}
    for name, shape in (shapes or {whole.part(folded).text: fixed(folded)}).items():
        rows, die = padded_net(shape, empty), None
        if rows and max(len(rows), len(rows[0])) <= _LARGEST_NET:
            with suppress(PuzzleError):
                die = folder.from_net(rows, empty) if folder else None
            yield Net(name, rows, empty, folder is ArrowDie, die)


class _RecordingFamily(Dict):
    """A family of variables that notes which of them are read."""

    read: set[Value]

    def __getitem__(self, key: Value) -> Value:
        self.read.add(key)
        return super().__getitem__(key)


def domains(scope: Scope, name: str) -> dict[Value, Sequence[Value]]:
    """By the index of each variable of a family, or by None."""
    variable, found = scope.rulebook.variables[name], dict[Value, Sequence[Value]]()
    for local in scope.bindings(variable.clauses) if variable.clauses else [NO_LOCALS]:
        index = tuple(local.values())
        found[index[0] if len(index) == 1 else index or None] = scope.items_of(variable.domain, local)
    return found


def any_values(scope: Scope) -> dict[str, Value]:
    """Something for each constraint variable to hold, so that regions can be found with no solution."""
    found: dict[str, Value] = {}
    for name, variable in scope.rulebook.variables.items():
        family = {index: next(iter(values), None) for index, values in domains(scope, name).items()}
        found[name] = family if variable.clauses else family[None]
    return found


def regions(scope: Scope, solution: Mapping[str, Value], board: Board) -> list[set[Cell]]:
    """The cells of each term of a constraint, if the terms cut the board into patches that are not mere lines."""
    families = {name: _RecordingFamily(value) for name, value in solution.items() if isinstance(value, dict)}
    for constraint in scope.rulebook.constraints.values():
        groups: set[frozenset[Cell]] = set()
        with suppress(PuzzleError):
            for part in parts_of(scope, constraint):
                read: set[Value] = set()
                for family in families.values():
                    family.read = read
                scope.evaluate(part.condition, part.local, Frame(scope, {**solution, **families}.items()))
                groups.add(frozenset(key for key in read if isinstance(key, Cell) and key in board))
                if len(groups) > len(board):
                    break
        groups.discard(frozenset())
        covered = [cell for group in groups for cell in group]
        is_patch = (len({cell.x for cell in group}) > 1 and len({cell.y for cell in group}) > 1 for group in groups)
        is_cut = len(groups) > 1 and len(set(covered)) == len(covered) == len(board)
        if is_cut and any(is_patch) and all(len(board.components(group)) == 1 for group in groups):
            return [set(group) for group in sorted(groups, key=min)]
    return []


def outlined(painter: Painter, scope: Scope, panel: Panel, values: Values | None = None) -> list[str]:
    """The patches that the constraints cut the board into, unless `show` has them already."""
    painter.geometry(panel.board)  # refuses a huge board before its constraints are gone through
    if any(mark.kind.divides_board for mark in panel.marks):
        return []
    caged = [set(mark.cells) for mark in panel.marks if mark.kind.terminal == "outline"]
    found = regions(scope, values or any_values(scope), panel.board)
    return [painter.regions(panel.board, found)] if any(each not in caged for each in found) else []
