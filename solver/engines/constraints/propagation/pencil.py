"""Just enough propagation of runs, pieces and loops for small pencil puzzles."""

from collections.abc import Iterator, Sequence

from solver.engines.constraints.model import algebra, connectivity
from solver.engines.constraints.model.effort import spend
from solver.engines.constraints.model.runs import HasRuns
from solver.engines.constraints.model.tables import Span
from solver.engines.constraints.model.terms import Term
from solver.engines.constraints.propagation.bounds import Bounded, ConditionBounds
from solver.engines.constraints.propagation.domains import Changed, Domains


class Runs(ConditionBounds):
    """Keeps the marks that are on a way through the automaton. A set of states is an integer."""

    def __init__(self, term: HasRuns, marks: Sequence[Bounded]) -> None:
        super().__init__(term)
        self.marks, self.ends = marks, sum(1 << state for state in term.ends)
        self.gaps = sum(1 << state for state, is_ink in enumerate(term.shortest) if not is_ink)
        self.inks = sum(1 << state for state, is_ink in enumerate(term.shortest) if is_ink)

    def hold(self, domains: Domains, changed: Changed) -> bool:
        ways, states = [], 1
        for mark in self.marks:
            low, high = mark.span(domains)
            ways.append((0 if low else (states | states << 1) & self.gaps, states << 1 & self.inks if high else 0))
            states = ways[-1][0] | ways[-1][1]
        if not (states := states & self.ends):
            return False
        for mark, (by_gap, by_ink) in zip(self.marks[::-1], ways[::-1], strict=True):
            by_gap, by_ink = by_gap & states, by_ink & states
            if not (by_gap and by_ink) and not mark.narrow(domains, changed, bool(by_ink), bool(by_ink)):
                return False
            states = by_gap | (by_gap | by_ink) >> 1
        return self.try_last(domains, changed, 1, 1) if len(self.variables) < len(self.marks) else True


class Pieces(Bounded):
    """Bounds a count of pieces from below: those that hold a sure node, if every possible node were present."""

    def __init__(self, term: connectivity.PieceCount, nodes: Sequence[Bounded], links: Sequence[Bounded]) -> None:
        super().__init__(term)
        self.nodes = nodes
        self.links = [((a, b), is_in) for (a, b, _), is_in in zip(term.graph.links, links, strict=True)]

    def span(self, domains: Domains) -> Span:
        spend(2 * (len(self.nodes) + len(self.links)))
        spans = [node.span(domains) for node in self.nodes]
        joined = [ends for ends, is_in in self.links if is_in.span(domains)[1]]
        labels = connectivity.labelled([high == 1 for _, high in spans], joined)
        low, high = super().span(domains)
        return max(low, len({label for label, (is_sure, _) in zip(labels, spans, strict=True) if is_sure})), high

    def narrow(self, domains: Domains, changed: Changed, low: int, high: int) -> bool:
        return self.span(domains)[0] <= high and self.try_last(domains, changed, low, high)


def implied(condition: Term) -> Iterator[Term]:
    """The condition, and others that follow from it and propagate sooner."""
    yield condition
    if isinstance(condition, connectivity.OneLoop):
        graph = condition.graph
        touching: list[list[tuple[int, Term]]] = [[] for _ in graph.nodes]
        for a, b, is_in in graph.links:
            touching[a].append((1, is_in))
            touching[b].append((1, is_in))
        for degree in map(algebra.total, touching):
            yield algebra.term(algebra.either(algebra.within(degree, 0, 0), algebra.within(degree, 2, 2)))
        yield algebra.term(algebra.within(connectivity.PieceCount(graph), None, 1))
