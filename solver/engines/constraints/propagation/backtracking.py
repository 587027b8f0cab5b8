"""Depth-first search with propagation at every step."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import TypeAlias

from solver.base.limits import Run, tick
from solver.engines.constraints.model.effort import spend
from solver.engines.constraints.model.tables import members
from solver.engines.constraints.propagation.domains import Domains
from solver.engines.constraints.propagation.network import Network, Propagator

Solution: TypeAlias = tuple[int, ...]  # a position in each variable's domain
Preference: TypeAlias = Callable[[Domains, int], list[int] | None]  # the parts of a domain to try, in order
_FIRST_PATIENCE = 150  # dead ends
_LONG_RANGE = 1000  # values; such a domain is halved, since taking one value from it teaches little


class Backtracking:
    """Branches on the variable with the fewest values for the dead ends that it was part of (dom/wdeg).

    Until it has a solution it restarts now and then, with a higher limit on dead ends, the weights that it has learned
    and another order of values. The order is seeded, so the same problem always gives the same solutions.
    """

    def __init__(self, sizes: Sequence[int], propagators: Sequence[Propagator], run: Run) -> None:
        self._sizes, self._run = sizes, run
        self.network = Network(len(sizes), propagators)
        self._weights = [0.001] * len(sizes)
        for each in propagators:
            if len(each.variables) > 1:
                for variable in each.variables:
                    self._weights[variable] += 1
        self._random: Random | None = None
        self.prefer: Preference | None = None
        self.always: list[int] = []  # the propagators that tighten during the search, and so run at every step

    def solutions(self) -> Iterator[Solution]:
        root = [(1 << size) - 1 for size in self._sizes]
        if not all(root) or self.network.propagate(root, range(len(self.network.members))):
            return
        patience = _FIRST_PATIENCE
        plain = [1.0] * len(root)
        for weights in cycle([self._weights, self._weights, plain]):
            if (yield from self._explore(root.copy(), weights, patience)):
                return
            patience += patience // 2
            self._random = self._random or Random(0)

    def solutions_within(self, domains: Domains, woken: Iterable[int]) -> Iterator[Solution]:
        """The solutions in narrower domains, with no restart. `woken` has the propagators that may have work there."""
        if not self.network.propagate(domains, woken):
            yield from self._explore(domains, self._weights, sys.maxsize)

    def _explore(self, root: Domains, weights: Sequence[float], patience: int) -> Generator[Solution, None, bool]:
        """Yields solutions, and returns whether it saw the whole tree."""
        network, run = self.network, self._run
        stack: list[tuple[Domains, Sequence[int], int | None]] = [(root, range(len(root)), None)]
        has_found = False
        while stack:
            tick()
            run.visited += 1
            domains, candidates, variable = stack.pop()
            spend(4 + len(candidates) // 4)
            woken = [] if variable is None else network.watchers[variable]
            if failed := network.propagate(domains, {*woken, *self.always} if self.always else woken):
                for each in failed.variables:
                    self._weights[each] += 1
                if not has_found and (patience := patience - 1) < 0:
                    return False
                continue
            candidates = [each for each in candidates if domains[each] & domains[each] - 1]
            if not candidates:
                has_found = True
                yield tuple([domain.bit_length() - 1 for domain in domains])
                continue
            scores = [domains[each].bit_count() / weights[each] for each in candidates]
            variable = candidates[scores.index(min(scores))]
            if (parts := self.prefer(domains, variable) if self.prefer else None) is None:
                parts = [first := self._first_part(domains[variable]), domains[variable] ^ first]
            for part in reversed(parts):
                domains[variable] = part
                stack.append((domains.copy(), candidates, variable))
        return True

    def _first_part(self, domain: int) -> int:
        if domain.bit_count() > _LONG_RANGE:
            return halved(domain)[0]
        if self._random:
            return 1 << next(islice(members(domain), self._random.randrange(domain.bit_count()), None))
        return domain & -domain


def halved(domain: int) -> tuple[int, int]:
    """The lower and the upper part of a domain with at least two values."""
    middle = ((domain & -domain).bit_length() + domain.bit_length() - 1) // 2
    lower = domain & (1 << middle) - 1
    return lower, domain ^ lower
