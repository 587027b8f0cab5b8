"""Propagating all-different."""

from collections.abc import Sequence

from solver.base.limits import tick
from solver.engines.constraints.model.tables import Span, Table, bitset, members
from solver.engines.constraints.model.terms import AllDifferent, Fixed, Term, View
from solver.engines.constraints.propagation.bounds import ConditionBounds
from solver.engines.constraints.propagation.domains import Changed, Domains, image, keep
from solver.values.base import Value

_MOST_VALUES = 1200  # for which a set of values is kept as bits


class Distinct(ConditionBounds):
    """Takes each settled term's value from the others. It suits any terms, and domains of any size."""

    def _settled(self, domains: Domains) -> tuple[set[Value] | None, dict[int, int], list[tuple[Term, int]]]:
        """The values taken, or None if one is taken twice; their assignment; and terms with one variable open."""
        at = {v: domains[v].bit_length() - 1 for v in self.variables if not domains[v] & domains[v] - 1}
        taken, nearly = set(), list[tuple[Term, int]]()
        for part in self.term.parts:
            if type(part) is View and part.variable not in at:
                nearly.append((part, part.variable))
                continue
            waiting = [variable for variable in part.variables if variable not in at]
            if len(waiting) == 1:
                nearly.append((part, waiting[0]))
            elif not waiting:
                if (value := part.value(at)) in taken:
                    return None, at, []
                taken.add(value)
        return taken, at, nearly

    def span(self, domains: Domains) -> Span:
        taken, _, _ = self._settled(domains)
        return (0, 0) if taken is None else (int(len(taken) == len(self.term.parts)), 1)

    def hold(self, domains: Domains, changed: Changed) -> bool:
        taken, at, nearly = self._settled(domains)
        if not taken:
            return taken is not None
        places: dict[Table, int] = {}  # of the values taken
        for part, variable in nearly:
            if not isinstance(part, View):
                lost = bitset([each for each in members(domains[variable]) if _with(part, at, variable, each) in taken])
            elif (lost := places.get(part.table, -1)) < 0:
                positions = part.table.positions
                lost = bitset(sorted(each for value in positions.keys() & taken for each in positions[value]))
                places[part.table] = lost
            if lost & domains[variable] and not keep(domains, changed, variable, ~lost):
                return False
        return True


def _with(term: Term, at: dict[int, int], variable: int, position: int) -> Value:
    tick()
    at[variable] = position
    return term.value(at)


class DistinctViews(Distinct):
    """Also counts the values left, and when none is spare, gives each to the only term that can take it."""

    def __init__(self, term: Term, views: Sequence[View], constants: Sequence[Value]) -> None:
        super().__init__(term)
        self.bits: dict[Value, int] = {}
        tables = dict.fromkeys(view.table for view in views)
        for value in [*(value for table in tables for value in table.positions), *constants]:
            self.bits.setdefault(value, 1 << len(self.bits))
        self.clash = len(set(constants)) < len(constants)
        self.taken = sum({self.bits[value] for value in constants})
        self.size = len(term.parts)
        self.owners = [view.variable for view in views]
        # With one table and no repeats in it, a domain's bits are already the bits of its values.
        self.is_direct = len(tables) == 1 and len(views[0].table.positions) == len(views[0].table.values)
        maps = {}
        if not self.is_direct:
            for table in tables:
                pairs = [(positions, self.bits[value]) for value, positions in table.masks.items()]
                maps[table] = image(pairs, len(table.values)), image([(b, a) for a, b in pairs], len(table.values))
        self.maps = [] if self.is_direct else [(view.variable, *maps[view.table]) for view in views]

    def hold(self, domains: Domains, changed: Changed) -> bool:
        if self.is_direct:
            choices = [domains[variable] for variable in self.owners]
        else:
            choices = [values[domains[variable]] for variable, values, _ in self.maps]
        taken, once, twice = self.taken, 0, 0
        for choice in choices:
            if choice & choice - 1:
                twice |= once & choice
                once |= choice
            elif taken & choice:
                return False
            else:
                taken |= choice
        usable = once | taken
        if self.clash or (spare := usable.bit_count() - self.size) < 0:
            return False
        allowed = usable & ~taken
        lonely = 0 if spare else allowed & ~twice
        if not (lonely or once & ~allowed):
            return True
        for index, choice in enumerate(choices):
            if choice & choice - 1:
                if (new := choice & lonely) & new - 1 or not (new := new or choice & allowed):
                    return False
                if new != choice:
                    positions = new if self.is_direct else self.maps[index][2][new]
                    if not keep(domains, changed, self.owners[index], positions):
                        return False
        return True


def distinct(term: AllDifferent) -> Distinct:
    """The strongest propagator that suits an all-different."""
    views = [part for part in term.parts if isinstance(part, View)]
    constants = [part.constant for part in term.parts if isinstance(part, Fixed)]
    is_simple = views and len(views) + len(constants) == len(term.parts)
    if is_simple and all(len(view.table.values) <= _MOST_VALUES for view in views):
        return DistinctViews(term, views, constants)
    return Distinct(term)
