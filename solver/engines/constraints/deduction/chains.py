"""Chains of inferences, in rounds, and what a conclusion at the end of one rests on.

Within a round every inference sees the same domains. So the number of rounds says how deep a conclusion lies, and does
not depend on the order of the rules or of the variables.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from solver.base.limits import tick
from solver.engines.constraints.deduction.inferences import Inference
from solver.engines.constraints.model.tables import members
from solver.engines.constraints.propagation.domains import Domains

T = TypeVar("T")
Watchers = Callable[[int], Iterable[Inference]]  # those that may read a variable


class Link(NamedTuple):
    """An inference that took something from a domain, in some round."""

    round: int
    inference: Inference
    reads: tuple[int, ...]


class Basis(NamedTuple):
    """Inferences that are enough for a conclusion, and the variables that they read. Some may not be needed."""

    inferences: tuple[Inference, ...]
    variables: frozenset[int]


def watchers_among(inferences: Iterable[Inference]) -> Watchers:
    found: dict[int, list[Inference]] = {}
    for inference in inferences:
        for variable in inference.variables:
            found.setdefault(variable, []).append(inference)
    return lambda variable: found.get(variable, ())


class Chain:
    """Narrows its own copy of some domains."""

    def __init__(self, domains: Domains, watchers: Watchers, woken: Iterable[Inference]) -> None:
        self.domains, self._watchers, self._woken = domains.copy(), watchers, dict.fromkeys(woken)
        self.links: dict[int, list[Link]] = {}  # by the variable that was narrowed
        self.failure: list[Link] = []  # the inference that failed, or those that emptied a domain
        self.rounds = 0

    def assuming(self, variable: int, domain: int, watchers: Watchers | None = None) -> "Chain":
        """A new chain, from where this one has got to, with one domain narrowed."""
        watchers = watchers or self._watchers
        branch = Chain(self.domains, watchers, watchers(variable))
        branch.domains[variable] = domain
        return branch

    def wake(self, inferences: Iterable[Inference]) -> None:
        self._woken.update(dict.fromkeys(inferences))

    def advance(self) -> Collection[int]:
        """Makes one round, and gives the variables that it narrowed. There are none after a failure."""
        tick()
        domains, narrowed = self.domains, dict[int, int]()
        self.rounds += 1
        for inference in self._woken:
            reads, changes = inference.result(domains)
            if changes is None:
                self.failure = [Link(self.rounds, inference, reads)]
                return ()
            for variable, domain in changes:
                if (after := (before := narrowed.get(variable, domains[variable])) & domain) != before:
                    narrowed[variable] = after
                    self.links.setdefault(variable, []).append(Link(self.rounds, inference, reads))
                    if not after:
                        self.failure = self.links[variable]
                        return ()
        self._woken = dict.fromkeys([each for variable in narrowed for each in self._watchers(variable)])
        for variable, domain in narrowed.items():
            domains[variable] = domain
        return narrowed

    def fails(self, most_rounds: int | None = None) -> bool:
        """Goes on until nothing changes, or for so many rounds in all, and tells whether a rule is broken."""
        while self.rounds != most_rounds and not self.failure and self.advance():
            pass
        return bool(self.failure)

    def basis(self, ends: Iterable[Link]) -> Basis:
        """What these links rest on."""
        waiting, inferences, read_before = list(ends), dict[Inference, None](), dict[int, int]()
        for number, inference, reads in waiting:
            inferences[inference] = None
            for variable in reads:
                if (done := read_before.get(variable, 0)) < number:
                    read_before[variable] = number
                    waiting += [link for link in self.links.get(variable, ()) if done <= link.round < number]
        return Basis(tuple(inferences), frozenset(read_before))

    def under(self, later: Basis) -> Basis:
        """The basis of something that was found from this chain's domains, taken back to those it started from."""
        own = self.basis(link for variable in later.variables for link in self.links.get(variable, ()))
        return Basis(tuple(dict.fromkeys(later.inferences + own.inferences)), later.variables | own.variables)


class TooManyCases(Exception):
    pass


def some_way(chain: Chain, variables: Sequence[int], allowance: list[int]) -> Domains | None:
    """Values for the variables that break none of the chain's rules, if there are any. Each case spends `allowance`."""
    allowance[0] -= 1
    if allowance[0] < 0:
        raise TooManyCases
    if chain.fails():
        return None
    domains = chain.domains
    if not (undecided := [each for each in variables if domains[each] & domains[each] - 1]):
        return domains
    variable = min(undecided, key=lambda each: domains[each].bit_count())
    ways = (some_way(chain.assuming(variable, 1 << each), undecided, allowance) for each in members(domains[variable]))
    return next(filter(None, ways), None)


def fewest(items: Sequence[T], is_enough: Callable[[list[T]], bool]) -> list[T]:
    """Some of the items that are enough, with none to spare, by Junker's QuickXplain. It favours the earlier ones.

    All of them together must be enough.
    """

    def among(kept: list[T], open_items: Sequence[T], has_grown: bool) -> list[T]:
        if has_grown and is_enough(kept):
            return []
        if len(open_items) < 2:
            return list(open_items)
        first, second = open_items[: len(open_items) // 2], open_items[len(open_items) // 2 :]
        late = among([*kept, *first], second, True)
        return among(kept + late, first, bool(late)) + late

    return among([], items, bool(items))
