"""Finding the easiest things that follow from what is known so far."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple

from solver.base.limits import ticking
from solver.engines.constraints.deduction.chains import Basis, Chain, TooManyCases, Watchers, some_way, watchers_among
from solver.engines.constraints.deduction.inferences import Inference, Inferences
from solver.engines.constraints.model.rule_by_rule import RuleByRule
from solver.engines.constraints.model.tables import members
from solver.engines.constraints.propagation.domains import Domains
from solver.language.query_kinds import HARDEST

Method = Literal["direct", "pencil marks", "cases", "what if", "long what if", "contradiction", "search", "choice"]
_MOST_CASES = 3000
_MOST_IN_CASES, _MOST_VALUES_IN_CASES = 10, 64  # open variables, and the values of each
_MOST_ROUNDS = 6  # of a what-if that still counts as reasoning
_MOST_WORK = 2_000_000  # steps of effort, after which only the shortest what-ifs are tried, for as many again


class _Depth(NamedTuple):
    """How far a what-if goes."""

    rounds: int
    most_values: int  # of the variable that is supposed to have one of them
    is_global: bool = True  # whether it looks at all that must hang together, which takes long

    @property
    def method(self) -> Method:
        return "long what if" if self.rounds > _MOST_ROUNDS else "what if"


_DEPTHS = (_Depth(2, 4, False), _Depth(3, 4), _Depth(5, 4, False), _Depth(6, 4), _Depth(3, 100), _Depth(12, 9))


class Finding(NamedTuple):
    """For some variables, their one value, or all but the values that are newly ruled out.

    `level` grows with the effort of finding it.
    """

    method: Method
    level: int
    narrowed: dict[int, int]
    basis: Basis
    cases: tuple[int, ...] = ()  # the variables whose cases were tried
    supposed: tuple[int, int] | None = None  # a variable and a position


def is_settled(domain: int) -> bool:
    return not domain & domain - 1


class Reasoner:
    """`known` has the givens and what has been accepted. `marks` also has what each rule, by itself, then rules out.

    `hardest` is the last method that it may use.
    """

    def __init__(self, model: RuleByRule, hardest: str) -> None:
        self._hardest = hardest
        found = Inferences(model)
        self._inferences, self.work, self._count = found.all, found.work, len(model.domains)
        self.whole: Domains = [(1 << size) - 1 for size in found.sizes]
        self.known = [1 << model.givens[v] if v in model.givens else each for v, each in enumerate(self.whole)]
        self.marks = self.known.copy()
        self._watchers = watchers_among(found.all)
        self._supports: dict[tuple[Inference, tuple[int, ...]], dict[int, int]] = {}
        self._promising: list[tuple[int, int]] = []  # what-ifs that failed when they were last tried
        self._promising_depth = 0

    def accept(self, finding: Finding) -> None:
        for variable, domain in finding.narrowed.items():
            self.known[variable] &= domain

    def pencilled(self) -> Domains:
        """The marks of the model's own variables, but for those that would give away a step that is yet to come."""
        pairs = zip(self.marks[: self._count], self.known, strict=False)
        return [known if is_settled(mark & known) else mark & known for mark, known in pairs]

    def reach_of(self, variable: int, position: int) -> int:
        """How many variables are soon narrowed once this one has this value."""
        if self.work.done > 2 * _MOST_WORK:
            return -self.marks[variable].bit_count()
        trial = Chain(self.marks, self._local_watchers, ()).assuming(variable, 1 << position)
        trial.fails(_MOST_ROUNDS)
        return len(trial.links)

    def gain_of(self, finding: Finding) -> int:
        """How many variables are soon settled once the finding is accepted."""
        if self.work.done > _MOST_WORK:
            return 0
        trial = Chain(self.marks, self._local_watchers, ())
        for variable, domain in finding.narrowed.items():
            trial.domains[variable] &= domain
            trial.wake(self._local_watchers(variable))
        trial.fails(_MOST_ROUNDS)
        return sum(map(is_settled, trial.domains[: self._count]))

    def undecided(self) -> list[int]:
        return [variable for variable in range(self._count) if not is_settled(self.known[variable])]

    def easiest(self) -> list[Finding]:
        """All that can be found at the lowest level that has anything. Each follows from `known` by itself."""
        chain = Chain(self.known, self._watchers, self._inferences)
        self.marks = self.known.copy()
        while narrowed := chain.advance():
            own = [variable for variable in narrowed if variable < self._count]
            if chain.rounds == 1:
                self.marks = chain.domains.copy()
                if found := self._by_one_rule(chain):
                    return found
            if settled := [variable for variable in own if is_settled(chain.domains[variable])]:
                return self._grouped("direct", 2, chain, settled)
            if own and chain.rounds > 1:
                return self._grouped("pencil marks", 3, chain, own) if self._may_use("pencil marks") else []
        if chain.failure:
            return [Finding("contradiction", 0, {}, chain.basis(chain.failure))]
        self.marks = chain.domains
        if not self._may_use("cases") or not self.undecided():
            return []
        return list(self._by_cases(chain)) or self._what_ifs(chain)

    def _may_use(self, method: Method) -> bool:
        return HARDEST.index(method) <= HARDEST.index(self._hardest)

    def _by_one_rule(self, chain: Chain) -> list[Finding]:
        """What one rule settles, given the marks of the other variables: in a box, the only place for a 7.

        People look for this first. A variable comes once for each rule that settles it.
        """
        known, marks, found = self.known, self.marks.copy(), []
        # A variable of two values has no marks: to lose one is a step of its own.
        for variable in chain.links:
            if variable < self._count and known[variable].bit_count() == 2:
                marks[variable] = known[variable]
        settled = {each for each in chain.links if each < self._count and is_settled(marks[each])}
        for inference in self._inferences:
            reads, changes = inference.result(marks)
            own = [variable for variable, domain in changes or () if variable < self._count and is_settled(domain)]
            together: dict[int, int] = {}  # variables of two values, which one rule settles for one reason
            for variable in dict.fromkeys([*own, *sorted(settled.intersection(reads))]) if changes is not None else ():
                if known[variable].bit_count() == 2:
                    together[variable] = dict(changes or ())[variable]
                    continue
                mark, marks[variable] = marks[variable], known[variable]
                read, alone = inference.result(marks)
                marks[variable] = mark
                if is_settled(value := dict(alone or ()).get(variable, known[variable])):
                    found.append(
                        Finding("direct", 1, {variable: value}, chain.under(Basis((inference,), frozenset(read))))
                    )
            if together:
                found.append(Finding("direct", 1, together, chain.under(Basis((inference,), frozenset(reads)))))
        return sorted(found, key=lambda each: len(each.basis.inferences))

    def _conclusion(self, variable: int, domain: int) -> int:
        return domain if is_settled(domain) else self.whole[variable] & (domain | ~self.marks[variable])

    def _grouped(self, method: Method, level: int, chain: Chain, variables: list[int]) -> list[Finding]:
        """A finding for each set of inferences that has narrowed some of the variables."""
        groups: dict[tuple[Inference, ...], list[int]] = {}
        for variable in sorted(variables):
            last = (link.inference for link in chain.links[variable] if link.round == chain.rounds)
            groups.setdefault(tuple(last), []).append(variable)
        return [
            Finding(
                method,
                level,
                {each: self._conclusion(each, chain.domains[each]) for each in group},
                chain.basis(link for each in group for link in chain.links[each]),
            )
            for group in groups.values()
        ]

    @cached_property
    def _clusters(self) -> list[tuple[Inference, ...]]:
        """Each inference on three variables or more, with all those that read only variables of its own."""
        found: dict[frozenset[int], tuple[Inference, ...]] = {}
        for inference in ticking(self._inferences):
            own = frozenset(inference.variables)
            is_plain = inference.rule is not None and not inference.is_global
            if is_plain and len(own) > 2 and own not in found and max(own) < self._count:
                near = dict.fromkeys(each for variable in inference.variables for each in self._watchers(variable))
                found[own] = (inference, *(e for e in near if e is not inference and own.issuperset(e.variables)))
        return list(found.values())

    def _by_cases(self, chain: Chain) -> Iterator[Finding]:
        """Tries each way to fill the cells of one rule, such as a row or a cage."""
        domains = chain.domains
        for cluster in ticking(self._clusters):
            variables = tuple(each for each in cluster[0].variables if not is_settled(domains[each]))
            if not 1 < len(variables) <= _MOST_IN_CASES or self.work.done > 2 * _MOST_WORK:
                continue
            if any(domains[each].bit_count() > _MOST_VALUES_IN_CASES for each in variables):
                continue
            if (key := (cluster[0], tuple(domains[each] for each in cluster[0].variables))) not in self._supports:
                self._supports[key] = {}
                with suppress(TooManyCases):
                    self._supports[key] = _supported(Chain(domains, watchers_among(cluster), ()), variables)
            if left := {v: kept for v, kept in self._supports[key].items() if kept != domains[v]}:
                basis = chain.under(Basis(cluster, frozenset(cluster[0].variables)))
                if not all(left.values()):
                    yield Finding("contradiction", 0, {}, basis, variables)
                    return
                yield Finding("cases", 4, {v: self._conclusion(v, kept) for v, kept in left.items()}, basis, variables)

    @cached_property
    def _local_watchers(self) -> Watchers:
        return watchers_among(each for each in self._inferences if not each.is_global)

    def _what_ifs(self, chain: Chain) -> list[Finding]:
        """The values that, if they are supposed, soonest break a rule."""
        domains = chain.domains
        every = [(variable, position) for variable in self.undecided() for position in members(domains[variable])]
        promising = sorted(set(self._promising).intersection(every))
        for depth, how_far in enumerate(_DEPTHS):
            if not self._may_use(how_far.method):
                break
            found = self._failing(chain, promising, depth) if depth == self._promising_depth else []
            if found := found or self._failing(chain, every, depth):
                self._promising, self._promising_depth = [each.supposed for each in found if each.supposed], depth
                return found
        return []

    def _failing(self, chain: Chain, supposed: Sequence[tuple[int, int]], depth: int) -> list[Finding]:
        (rounds, most_values, is_global), found = _DEPTHS[depth], []
        for variable, position in supposed:
            if self.work.done > _MOST_WORK * (1 if depth else 2):
                break
            if chain.domains[variable].bit_count() > most_values:
                continue
            trial = chain.assuming(variable, 1 << position, self._watchers if is_global else self._local_watchers)
            if trial.fails(rounds):
                narrowed = {variable: self._conclusion(variable, chain.domains[variable] & ~(1 << position))}
                basis = trial.basis(trial.failure)
                basis = chain.under(basis._replace(variables=basis.variables | {variable}))
                found.append(Finding(_DEPTHS[depth].method, 5 + depth, narrowed, basis, supposed=(variable, position)))
        return found


def _supported(chain: Chain, variables: Sequence[int]) -> dict[int, int]:
    """For each variable, the values that are in some way of filling them all."""
    seen, allowance = dict.fromkeys(variables, 0), [_MOST_CASES]
    for variable in variables:
        for position in members(chain.domains[variable]):
            if not seen[variable] >> position & 1:
                way = some_way(chain.assuming(variable, 1 << position), variables, allowance)
                seen = {each: kept | way[each] for each, kept in seen.items()} if way else seen
    return seen
