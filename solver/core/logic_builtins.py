"""The built-ins for pencil puzzles that need no board."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby

from solver.base.errors import PuzzleError
from solver.base.limits import ticking
from solver.core.operations import each, truth
from solver.values.base import Value, brief


def _ends(link: Value) -> tuple[Value, Value]:
    if not isinstance(link, tuple) or len(link) != 2:
        raise PuzzleError(f"a link is a pair of the two things that it joins, not {brief(link)}")
    return link[0], link[1]


def _is_one_piece(nodes: Collection[Value], links: Iterable[Iterable[Value]]) -> bool:
    beside = defaultdict(list)
    for a, b in links:
        beside[a].append(b)
        beside[b].append(a)
    left = set(nodes)
    reached = [left.pop()] if left else []
    for node in ticking(reached):
        reached += (found := left.intersection(beside[node]))
        left -= found
    return not left


def connected(nodes: Value, links: Value) -> bool:
    return _is_one_piece(frozenset(each(nodes)), map(_ends, each(links)))


def one_loop(links: Value) -> bool:
    edges = {frozenset(_ends(link)) for link in each(links)}
    degrees = Counter(end for edge in edges for end in edge)
    return set(map(len, edges)) == set(degrees.values()) == {2} and _is_one_piece(degrees, edges)


def run_lengths(items: Value) -> tuple[int, ...]:
    return tuple(len(list(run)) for is_true, run in groupby(each(items), lambda item: bool(truth(item))) if is_true)
