"""Conditions that must hold. They need no literal of their own, so they can use CP-SAT's stronger constraints."""

import operator
from collections.abc import Sequence

from solver.base.limits import reserve, ticking
from solver.constraints.cpsat.formula import FALSE, TRUE, Linear, Literal, Unlowerable, indicator
from solver.constraints.cpsat.lowering import Lowering
from solver.constraints.model import terms
from solver.constraints.model.runs import HasRuns
from solver.constraints.model.tabulation import tabulated
from solver.constraints.model.terms import Fixed, Term, View

_FEW_PAIRS = 256  # rows; so small a table is better than any arithmetic
_MOST_PAIRS = 1 << 15


def require(lowering: Lowering, condition: Term) -> None:
    try:
        if _posted(lowering, condition):
            return
    except (Unlowerable, RecursionError):
        pass
    lowering.formula.clause(lowering.literal(condition))


def _posted(lowering: Lowering, condition: Term) -> bool:
    formula = lowering.formula
    match condition:
        case terms.Junction(decisive=False):
            for part in condition.parts:
                require(lowering, part)
        case terms.AllDifferent():
            _all_different(lowering, condition.parts)
        case terms.Member():
            _table(lowering, condition)
        case HasRuns():
            tails, marks = zip(*condition.steps, strict=True)
            formula.post(
                "automaton",
                f"starting_state:0 final_states:{list(condition.ends)} transition_tail:{list(tails)} "
                f"transition_head:{list(condition.steps.values())} transition_label:{list(map(int, marks))} "
                + _expressions(lowering, [indicator(lowering.literal(mark)) for mark in condition.marks]),
            )
        case terms.Test(function=operator.eq):
            left, right = (lowering.by_value([lowering.choices(part)]) for part in condition.parts)
            for ours, theirs in (left, right), (right, left):
                for value, literals in ours.items():
                    formula.clause(~formula.any_of(literals), *theirs.get(value, ()))
        case _ if _by_supports(lowering, condition):
            pass
        case terms.Junction():
            formula.clause(*map(lowering.literal, condition.parts))
        case terms.Within() if lowering.special(condition) is None:
            formula.within(lowering.number(condition.parts[0]), [(condition.low, condition.high)])
        case terms.Not(parts=[terms.Within() as inner]) if lowering.special(inner) is None:
            formula.outside(lowering.number(inner.parts[0]), [(inner.low, inner.high)])
        case _:
            return False
    return True


def _expressions(lowering: Lowering, numbers: Sequence[Linear]) -> str:
    return " ".join(f"exprs{{{lowering.formula.affine(number).text()}}}" for number in numbers)


def _all_different(lowering: Lowering, parts: Sequence[Term]) -> None:
    formula = lowering.formula
    if lowering.are_wide_numbers(parts):
        formula.post("all_diff", _expressions(lowering, list(map(lowering.number, parts))))
        return
    takers = lowering.by_value(list(map(lowering.choices, parts))).values()
    if len(takers) < len(parts):
        formula.clause()
    for literals in takers:
        (formula.exactly_one if len(takers) == len(parts) else formula.at_most_one)(literals)


def _table(lowering: Lowering, condition: terms.Member) -> None:
    """CP-SAT's table is of integers, so each view's values are numbered."""
    rows: list[tuple[int, ...]] = [()] * len(condition.listing.columns[0].values)
    reserve(60 * len(rows) * len(condition.parts), "the table of a constraint")
    numbers = []
    for part, column in zip(ticking(condition.parts), condition.listing.columns, strict=True):
        codes = {part.constant: 0} if isinstance(part, Fixed) else {}
        if isinstance(part, View):
            codes = {value: code for code, value in enumerate(part.table.positions)}
            numbers.append(lowering.number(View(part.variable, part.table.codes)))
        else:
            numbers.append(indicator(FALSE))
        rows = [(*row, codes.get(value, -1)) for row, value in zip(rows, column.values, strict=True)]
    values = [code for row in rows if -1 not in row for code in row]
    if values:
        lowering.formula.post("table", f"values:{values} {_expressions(lowering, numbers)}")
    else:
        lowering.formula.clause()


def _by_supports(lowering: Lowering, condition: Term) -> bool:
    """For a condition on two variables: a clause for each value of one, that names its partners in the other."""
    if len(condition.variables) != 2:
        return False
    is_arithmetic = all(map(lowering.variables.is_linear, condition.views))
    table = tabulated(condition, _FEW_PAIRS if is_arithmetic else _MOST_PAIRS)
    if not isinstance(table, terms.Tabulated):
        return False
    first, second = ([literal for _, literal in lowering.choices(part)] for part in table.parts)
    if (key := ("supports", len(first))) not in table.table.derived:
        values, width = table.table.values, len(second)
        table.table.derived[key] = (
            [_partners(values[at * width : (at + 1) * width]) for at in range(len(first))],
            [_partners(values[at::width]) for at in range(width)],
        )
    clauses: dict[frozenset[Literal], list[Literal]] = {}
    for ours, theirs, partners in zip((first, second), (second, first), table.table.derived[key], strict=True):
        for literal, (are_allowed, others) in zip(ours, partners, strict=True):
            for clause in [[theirs[at] for at in others]] if are_allowed else [[~theirs[at]] for at in others]:
                clauses[frozenset([~literal, *clause])] = [~literal, *clause]
    for clause in clauses.values():
        if TRUE not in clause:
            lowering.formula.clause(*clause)
    return True


def _partners(row: Sequence[bool]) -> tuple[bool, list[int]]:
    """Those that are allowed or, where that says as much in less, those that are not."""
    barred = [at for at, holds in enumerate(row) if not holds]
    return (False, barred) if len(barred) <= 2 else (True, [at for at, holds in enumerate(row) if holds])
