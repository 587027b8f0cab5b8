"""A value for each node, from the values of its successors. `search/valuation.hpp` is the same computation.

Tarjan's search finds the strongly connected components, each after all that it leads to. Most are one node, which takes
its best choice; a loop to itself is one division. A larger one is valued by policy iteration: start with choices that
are sure to leave it, find their values exactly, improve them, and repeat. If improved choices never leave, they go
round a cycle that gains.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from solver.base.limits import tick
from solver.engines.valuation.elimination import evaluate_choices
from solver.engines.valuation.nodes import NOTHING, Choice, Node, Number, Status, Worth

_TOLERANCE = 1e-13  # of one float against another; a choice that is better by less is not worth changing to


class Valuation:
    """`number` makes the kind of number to work in. With `int`, every choice must have one outcome.

    With `endless_is_zero`, a node that cannot end is worth nothing, and a choice that may lead to it still counts.
    """

    def __init__(
        self, choices_of: Callable[[Node], Sequence[Choice]], number: Callable[[int], Number], endless_is_zero: bool
    ) -> None:
        self.tolerance = _TOLERANCE if number is float else 0
        self._choices_of, self._number, self._endless_is_zero = choices_of, number, endless_is_zero
        self._zero = Worth(*map(number, NOTHING))

    def settle(self, root: Node) -> None:
        """Values the node, and all that it leads to."""
        waiting: list[Node] = []
        path: list[tuple[Node, Iterator[Node]]] = []
        lows: list[int] = []  # for each node on the path, the first open node that it is known to reach

        def enter(node: Node) -> None:
            node.choices, node.status, node.place = self._choices_of(node), Status.OPEN, len(waiting)
            waiting.append(node)
            path.append((node, (edge.to for choice in node.choices for edge in choice.outcomes)))
            lows.append(node.place)

        if root.status is Status.UNSEEN:
            enter(root)
        while path:
            node, targets = path[-1]
            for target in targets:
                if target.status is Status.UNSEEN:
                    enter(target)
                    break
                if target.status is Status.OPEN:
                    lows[-1] = min(lows[-1], target.place)
            else:
                path.pop()
                if (low := lows.pop()) < node.place:
                    lows[-1] = min(lows[-1], low)
                else:
                    self._settle_component(waiting[low:])
                    del waiting[low:]

    def _settle_component(self, members: list[Node]) -> None:
        if len(members) == 1:
            self._improve(members[0], self.tolerance)
        else:
            self._iterate(members)
        for node in members:
            if node.best is None and node.status is not Status.UNBOUNDED:
                node.status, node.worth = Status.VALUED if self._endless_is_zero else Status.ENDLESS, self._zero
            elif node.status is Status.OPEN:
                node.status = Status.VALUED
            node.choices = ()

    def worth_of(self, node: Node, choice: Choice) -> Worth | None:
        """What the choice is worth if it is made whenever play is at the node. None if that may not end."""
        total, leaving = self._zero, 0
        for to, weight, reward in choice.outcomes:
            if to.status is Status.ENDLESS:
                return None
            if to is node:
                total = total.plus(reward, weight)
            else:
                total, leaving = total.plus(to.worth.plus(reward), weight), leaving + weight
        if leaving <= 1:
            return total if leaving else None
        return total.over(self._number(leaving))

    def _improve(self, node: Node, tolerance: float) -> bool:
        """Gives the node its best choice, by the values that its successors have now. Says whether to look again."""
        best_before, worth_before, gains_in_place = node.best, node.worth, False
        for choice in node.choices:
            if (worth := self.worth_of(node, choice)) is None:
                is_loop = all(edge.to is node for edge in choice.outcomes)
                net = sum(weight * (reward.gain - reward.loss) for _, weight, reward in choice.outcomes)
                gains_in_place |= is_loop and net > 0
            elif cycle := next((edge.to.cycle for edge in choice.outcomes if edge.to.cycle), None):
                node.status, node.cycle = Status.UNBOUNDED, cycle
                return True
            elif node.best is None or worth.beats(node.worth, tolerance):
                node.best, node.worth = choice, worth
        if gains_in_place and node.best:
            node.status, node.cycle = Status.UNBOUNDED, node
            return True
        return node.best is not best_before or (self._number is int and node.worth != worth_before)

    def _iterate(self, members: list[Node]) -> None:
        while stranded := self._find_ways_out(members, keeps_choices=False):
            for node in stranded:
                node.status, node.best = Status.ENDLESS, None
        for rounds in count(1):
            if self._number is not int:
                evaluate_choices(_still_open(members), self._number)
            if all(len(node.choices) == 1 for node in members) and not _leads_to_unbounded(members):
                return
            # The tolerance grows, so that rounding errors cannot swap two equal choices for ever.
            is_changed = False
            for node in _there_and_back(members):
                is_changed |= self._improve(node, self.tolerance * rounds)
            if not is_changed:
                return
            # Integers are not eliminated, so a cycle that gains may be left a while. It will still be there.
            if self._number is int and rounds.bit_count() > 1:
                continue
            for node in self._find_ways_out(members, keeps_choices=True):
                node.status, node.cycle = Status.UNBOUNDED, node

    def _find_ways_out(self, members: list[Node], keeps_choices: bool) -> list[Node]:
        """Gives each open node a choice that may lead out of the component, and lists the nodes that have none.

        A choice that may lead to an endless node does not count. With `keeps_choices`, only the present ones do.
        """
        stranded, doomed, is_growing = dict.fromkeys(_still_open(members)), list[Node](), True
        while is_growing:
            is_growing = False
            for node in (each for each in _there_and_back(members) if each in stranded):
                offered = [node.best] if keeps_choices and node.best else node.choices
                safe = [each for each in offered if all(edge.to.status is not Status.ENDLESS for edge in each.outcomes)]
                way_out = next((each for each in safe if any(edge.to not in stranded for edge in each.outcomes)), None)
                if not safe:  # marked at once, so that a chain of such nodes takes one pass
                    node.status = Status.ENDLESS
                    doomed.append(node)
                elif way_out is None:
                    continue
                elif not keeps_choices:
                    node.best, node.worth = way_out, self.worth_of(node, way_out) or NOTHING
                del stranded[node]
                is_growing = True
        return [*doomed, *stranded]


def _still_open(members: Sequence[Node]) -> list[Node]:
    return [node for node in members if node.status is Status.OPEN]


def _there_and_back(members: Sequence[Node]) -> Iterator[Node]:
    """The open nodes, last first and then first first, so that news spreads quickly either way."""
    for node in (*reversed(members), *members):
        if node.status is Status.OPEN:
            tick()
            yield node


def _leads_to_unbounded(members: Sequence[Node]) -> bool:
    return any(edge.to.cycle for node in _still_open(members) for choice in node.choices for edge in choice.outcomes)
