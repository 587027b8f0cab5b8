"""Whether the goal is in the group of permutations that the moves make.

Where moves depend on a gap, the group is that of the walks which bring the gap back to where it was. Other
preconditions are ignored, which only makes the group larger.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from solver.engines.planner.mutexes import facts_of
from solver.engines.planner.rearrangements import PlaceMap, fact_moves, fixed_items, gap, keeps_values, place_maps
from solver.engines.planner.task import Task, Work

Permutation: TypeAlias = bytes  # of 256 points. `a.translate(b)` is `a` and then `b`.
IDENTITY = bytes(range(256))
_OUTSIDE = "permutation group: the moves generate no permutation that leads to the goal"
_MOST_CHOICES = 20_000
_MOST_SIFTS = 300_000


def _inverse(permutation: Permutation) -> Permutation:
    return bytes.maketrans(permutation, IDENTITY)


def _permutation(moves: dict[int, int]) -> Permutation:
    return bytes.maketrans(bytes(moves), bytes(moves.values()))


class Group:
    """A chain of stabilisers, by the Schreier-Sims method. Level k fixes the points below k."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._generators: list[list[Permutation]] = [[] for _ in range(size)]
        self._ways: list[dict[int, Permutation]] = [{point: IDENTITY} for point in range(size)]  # to each image
        self._ways_back: list[dict[int, Permutation]] = [{point: IDENTITY} for point in range(size)]

    def _has(self, permutation: Permutation, level: int) -> bool:
        for point in range(level, self._size):
            if permutation[point] != point:
                if (back := self._ways_back[point].get(permutation[point])) is None:
                    return False
                permutation = permutation.translate(back)
        return True

    def generate(self, generators: Iterable[Permutation]) -> Work[bool]:
        """Adds the generators to the group. Gives False if that takes too long."""
        waiting = [(True, 0, each) for each in generators]
        for step in range(_MOST_SIFTS):
            if not waiting:
                return True
            is_generator, level, permutation = waiting.pop()
            if is_generator:
                if not self._has(permutation, level):
                    self._generators[level].append(permutation)
                    waiting += [(False, level, way.translate(permutation)) for way in self._ways[level].values()]
            elif back := self._ways_back[level].get(image := permutation[level]):
                waiting.append((True, level + 1, permutation.translate(back)))
            else:
                self._ways[level][image], self._ways_back[level][image] = permutation, _inverse(permutation)
                waiting += [(False, level, permutation.translate(each)) for each in self._generators[level]]
            if not step % 64:
                yield
        return False

    def may_carry(self, colours: Sequence[int], wanted: Sequence[int]) -> Work[bool]:
        """Whether a member takes each point to one that wants its colour. Both are masks. True if in doubt."""
        levels = [point for point in range(self._size) if len(self._ways[point]) > 1]
        ends = [*levels, self._size]

        def deeper(depth: int, so_far: Permutation) -> Iterator[Permutation]:
            return (way.translate(so_far) for way in self._ways[levels[depth]].values())

        trail = [iter([IDENTITY])]
        for step in range(_MOST_CHOICES):
            if not trail:
                return False
            depth = len(trail) - 1
            if (member := next(trail[-1], None)) is None:
                trail.pop()
            elif all(colours[at] & wanted[member[at]] for at in range(ends[depth - 1] if depth else 0, ends[depth])):
                if depth == len(levels):
                    return True
                trail.append(deeper(depth, member))
            if not step % 64:
                yield
        return True


def _is_odd(permutation: Sequence[int]) -> bool:
    return sum(a > b for a, b in combinations(permutation, 2)) % 2 == 1


def _generators(
    task: Task, family: Sequence[int], carried: Sequence[PlaceMap]
) -> tuple[int | None, dict[int, Permutation], list[Permutation]]:
    """The place of any gap at the start; a way to bring it to each other place; and what generates the group."""
    first = family[0]
    moves = [_permutation({old - first: new - first for old, new in each.items()}) for each in carried]
    if not (found := gap(task, task.operators, family)):
        return None, {0: IDENTITY}, moves
    hole = [task.variables[each].values[task.starts[0][each]] for each in family].index(found[0])
    return hole, *_closed_walks(hole, [place - first for place in found[1]], moves)


def odd_places(task: Task, family: Sequence[int]) -> tuple[int, list[int]] | None:
    """If no move changes a family's parity, but for where its gap is: the gap's place at the start, and the places to
    which only odd permutations bring it. With no gap there are none of those.
    """
    if not fixed_items(task, family) or len(family) > len(IDENTITY):
        return None
    hole, ways, moves = _generators(task, family, place_maps(task, task.operators, family) or ())
    if any(_is_odd(each[: len(family)]) for each in moves) or (hole is not None and len(ways) < len(family)):
        return None
    return hole or 0, [place for place, way in ways.items() if _is_odd(way[: len(family)])]


def outside_group(task: Task, family: Sequence[int]) -> Work[str | None]:
    """A proof in words that no arrangement of the family that the moves can make is a goal, or None."""
    if len(task.starts) > 1 or len(family) < 2 or (carried := place_maps(task, task.operators, family)) is None:
        return None
    if not keeps_values(task, task.operators, family):
        return (yield from _outside_with_turns(task, family, carried))
    if len(family) > len(IDENTITY):
        return None
    variables = task.variables
    items = [variables[each].values[task.starts[0][each]] for each in family]
    hole, ways, moves = _generators(task, family, carried)
    group = Group(len(family))
    if not (yield from group.generate(dict.fromkeys(moves))):
        return None
    colours = [1 << items.index(item) for item in items]
    is_parity = not any(_is_odd(each[: len(family)]) for each in set(moves))
    for goal in task.goals:
        wanted = [
            sum(1 << items.index(item) for at, item in enumerate(own) if item in items and mask >> at & 1)
            for own, mask in ((variables[each].values, task.allowed(goal, each)) for each in family)
        ]
        for end, way in ways.items():
            if hole is None or colours[hole] & wanted[end]:
                moved = [wanted[way[at]] for at in range(len(family))]
                if (yield from group.may_carry(colours, moved)):
                    return None
                is_parity &= sorted(moved) == [1 << at for at in range(len(family))] and _is_odd(moved)
    walks = "every move" if hole is None else "every round trip of the gap"
    if is_parity:
        return f"parity: {walks} is an even permutation, and the goal needs an odd one"
    return _OUTSIDE


def _closed_walks(
    base: int, places: Sequence[int], moves: Sequence[Permutation]
) -> tuple[dict[int, Permutation], list[Permutation]]:
    """A way from the base to each place of the gap, and generators for the walks that end where they began."""
    ways, walks, waiting = {base: IDENTITY}, [], [base]
    for place in waiting:
        for move in (move for its, move in zip(places, moves, strict=True) if its == place):
            way = ways[place].translate(move)
            if (end := move[place]) not in ways:
                ways[end] = way
                waiting.append(end)
            walks.append(way.translate(_inverse(ways[end])))
    return ways, walks


def _outside_with_turns(task: Task, family: Sequence[int], carried: Sequence[dict[int, int]]) -> Work[str | None]:
    """Items change as they move, as a corner of a cube twists, so it is facts that are permuted."""
    first, end = task.first_facts[family[0]], task.first_facts[family[-1] + 1]
    moves = [fact_moves(task, *each) for each in zip(task.operators, carried, strict=True)]
    if end - first > len(IDENTITY) or any(each.keys() != {*each.values()} for each in moves):
        return None
    true = [task.first_facts[each] + task.starts[0][each] for each in family]
    points = {fact: at for at, fact in enumerate([*true, *(f for f in range(first, end) if f not in true)])}
    group = Group(len(points))
    if not (yield from group.generate(_permutation({points[a]: points[b] for a, b in m.items()}) for m in moves)):
        return None
    colours = [1 if at < len(true) else 2 for at in points.values()]
    for goal in task.goals:
        allowed = facts_of(task, goal)
        if (yield from group.may_carry(colours, [2 | allowed >> fact & 1 for fact in points])):
            return None
    return _OUTSIDE
