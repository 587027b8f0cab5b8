"""Pieces: the items of a board or list that have one value, where the rules ask which those are.

A piece is split on by its placements, each a mask of items. They are found as the moves are: whatever was split on
the known ones is evaluated again for each new one, until no move leads to another.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from solver.engines.planner.grounding.symbols import Atom, Switch
from solver.engines.planner.task import CONSTANT, Cube, Effect, Operator, Task, TaskVariable, bits, mask_of
from solver.values.base import Value

_PLACEMENTS_FOR_AN_ITEM = 4


class NotAPiece(Exception):
    """The items with some value have too many placements to be a piece."""

    def __init__(self, piece: "Piece") -> None:
        self.piece = piece


@dataclass(eq=False)
class Piece:
    family: str
    value: Value
    bit: int  # of the value
    items: range  # the variables
    full: int
    placements: dict[int, None]
    waiting: list[tuple[Cube, Callable[[Cube, int], None]]] = field(default_factory=list)
    moves: list[tuple[Callable[[int], int | None], int]] = field(default_factory=list)  # and how many are followed

    def narrowed(self, world: Cube, placement: int) -> Cube | None:
        found, absent = dict(world), ~self.bit
        for at, variable in enumerate(self.items):
            if not (mask := world.get(variable, self.full) & (self.bit if placement >> at & 1 else absent)):
                return None
            found[variable] = mask
        return found

    def split(self, world: Cube, go_on: Callable[[Cube, int], None]) -> None:
        self.waiting.append((dict(world), go_on))
        for placement in self.placements:
            if (narrower := self.narrowed(world, placement)) is not None:
                go_on(narrower, placement)

    def add(self, placement: int) -> None:
        alike = next(iter(self.placements)).bit_count() == placement.bit_count()
        if not alike or len(self.placements) > _PLACEMENTS_FOR_AN_ITEM * len(self.items):
            raise NotAPiece(self)
        self.placements[placement] = None
        for world, go_on in self.waiting:
            if (narrower := self.narrowed(world, placement)) is not None:
                go_on(narrower, placement)

    def mover(self, world: Cube, changes: Mapping[int, Value]) -> Callable[[int], int | None] | None:
        """A function from a placement to the one after a move, or to None if it cannot apply. None if nothing moves."""
        written = arrives = 0
        copies = []
        for variable, new in changes.items():
            if variable not in self.items:
                continue
            at = variable - self.items.start
            if world.get(variable, self.full) & self.bit:
                written |= 1 << at
            if not isinstance(new, Switch | Atom):
                if new == self.value:
                    arrives |= 1 << at
                continue
            allowed = world.get(new.variable, -1)
            if sources := sum(mask for mask, value in new.cases if value == self.value) & allowed:
                if sources != self.bit or new.variable not in self.items:
                    raise NotAPiece(self)
                copies.append((at, new.variable - self.items.start))
        if not (written or arrives or copies):
            return None
        masks = [world.get(variable, self.full) for variable in self.items]
        must = mask_of(at for at, mask in enumerate(masks) if mask == self.bit)
        may = mask_of(at for at, mask in enumerate(masks) if mask & self.bit)

        def moved(placement: int) -> int | None:
            if must & ~placement or placement & ~may:
                return None
            return placement & ~written | arrives | sum((placement >> old & 1) << new for new, old in copies)

        return moved

    def follow(self) -> None:
        """Adds the placements that the moves so far lead to."""
        while any(done < len(self.placements) for _, done in self.moves):
            for number, (moved, done) in enumerate(self.moves):
                known = list(self.placements)
                self.moves[number] = moved, len(known)
                for placement in known[done:]:
                    if (new := moved(placement)) is not None and new not in self.placements:
                        self.add(new)


def by_placements(
    task: Task,
    pieces: Sequence[Piece],
    movers: Sequence[Mapping[Piece, Callable[[int], int | None]]],
    reached: list[int],
) -> Iterator[tuple[Task, list[int]] | None]:
    """The task with a variable for each piece in place of their family's items, if the pieces say all that those do.

    It yields None while it works. With the task comes a mask of each variable's values, as `reached` has.
    """
    items, everything = pieces[0].items, (1 << len(pieces[0].items)) - 1
    labels = sum(piece.bit for piece in pieces)
    blanks = [reached[variable] & ~labels for variable in items]  # what an item holds with no piece on it
    sources = {effect.source for each in task.operators for effect in each.effects.values()}
    if any(mask & mask - 1 for mask in blanks) or not sources.isdisjoint(items):
        return
    placements = [sorted(piece.placements) for piece in pieces]
    first = len(task.variables)
    allowed_by: dict[tuple[int, int, int], int] = {}

    def converted(cube: Cube) -> Cube | None:
        found = {variable: mask for variable, mask in cube.items() if variable not in items}
        groups: dict[int, int] = {}
        covered = 0
        for at, variable in enumerate(items):
            mask = cube.get(variable, -1)
            if not mask & blanks[at] and (mask & labels) != labels | blanks[at]:
                covered |= 1 << at
            groups[mask & labels] = groups.get(mask & labels, 0) | 1 << at
        for number, piece in enumerate(pieces):
            must = groups.get(piece.bit, 0) & covered
            may = sum(where for mask, where in groups.items() if mask & piece.bit)
            covered &= ~must
            if (key := (number, must, may)) not in allowed_by:
                fitting = (not (must & ~each or each & ~may & everything) for each in placements[number])
                allowed_by[key] = mask_of(at for at, fits in enumerate(fitting) if fits)
            found[first + number] = allowed_by[key]
        for mask, where in groups.items():
            for at in bits(where & covered):  # some piece must lie there, and the cube does not say which
                if not mask & reached[items[at]]:
                    return {first: 0}
                if reached[items[at]] & ~cube.get(items[at], -1):
                    return None
        return found

    def variable(piece: Piece, own: Sequence[int]) -> TaskVariable:
        def read(parts: Sequence[Value]) -> int:
            return own.index(mask_of(at for at, each in enumerate(items) if parts[each] == piece.value))

        return TaskVariable(piece.family, tuple(own), read)

    operators = []
    for operator, moving in zip(task.operators, movers, strict=True):
        yield None
        if (precondition := converted(operator.precondition)) is None:
            return
        effects = {target: effect for target, effect in operator.effects.items() if target not in items}
        for number, (piece, own) in enumerate(zip(pieces, placements, strict=True)):
            if moved := moving.get(piece):
                table = tuple(-1 if (new := moved(each)) is None else own.index(new) for each in own)
                effects[first + number] = Effect(first + number if len(own) > 1 else CONSTANT, table)
        operators.append(Operator(precondition, effects, operator.cost))
    goals, faults = ([*map(converted, each)] for each in (task.goals, task.faults))
    if None in goals or None in faults:
        return
    added = [variable(piece, own) for piece, own in zip(pieces, placements, strict=True)]
    starts = []
    for start in task.starts:
        parts = [each.values[value] for each, value in zip(task.variables, start, strict=True)]
        starts.append((*start, *(each.read(parts) for each in added)))
    made = Task([*task.variables, *added], operators, starts, goals, task.flatten, faults)  # type: ignore[arg-type]
    masks = [1 << starts[0][at] if at in items else mask for at, mask in enumerate(reached)]
    yield made, [*masks, *((1 << len(own)) - 1 for own in placements)]
