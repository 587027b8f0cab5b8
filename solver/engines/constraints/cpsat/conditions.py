"""Conditions that must hold. They need no literal of their own, so they can use CP-SAT's stronger constraints."""

import operator
from collections.abc import Sequence
from itertools import compress, count

from solver.base.limits import reserve, ticking
from solver.engines.constraints.cpsat.diagrams import literals_of
from solver.engines.constraints.cpsat.encoding import Encoder
from solver.engines.constraints.cpsat.formula import FALSE, CannotEncode, Linear, Literal, indicator
from solver.engines.constraints.cpsat.variables import FEW
from solver.engines.constraints.model import terms
from solver.engines.constraints.model.runs import HasRuns
from solver.engines.constraints.model.terms import Fixed, Term, View
from solver.engines.constraints.packing.tallies import Tally

_FEW_PAIRS = 256  # rows; so small a table is better than any arithmetic
_MOST_PAIRS = 1 << 16
_SHARED_SIZES = range(3, 257)


def require(encoder: Encoder, condition: Term) -> None:
    """Adds a condition that must hold to the formula."""
    try:
        if _posted(encoder, condition):
            return
    except (CannotEncode, RecursionError):
        pass
    encoder.formula.clause(encoder.literal(condition))


def require_tally(encoder: Encoder, tally: Tally) -> None:
    """Adds a tally of pieces to the formula."""
    pieces = encoder.variables.pieces
    literals = [literal for variable, mask in tally.atoms for literal in pieces[variable].among(mask)]
    if tally.low == 1 and tally.high >= sum(len(pieces[variable].variables) for variable, _ in tally.atoms) > 1:
        encoder.formula.clause(*literals)
    elif tally.low or len(tally.atoms) != 1 or pieces[tally.atoms[0][0]].is_shared or tally.high < 1:
        encoder.formula.count_within(literals, tally.low, tally.high)


def _posted(encoder: Encoder, condition: Term) -> bool:
    formula = encoder.formula
    match condition:
        case View():
            for literal in encoder.operands([condition], is_any=False):
                formula.clause(literal)
        case terms.Junction(decisive=False):
            for part in condition.parts:
                require(encoder, part)
        case terms.AllDifferent():
            _all_different(encoder, condition.parts)
        case terms.Member():
            _table(encoder, condition)
        case HasRuns():
            tails, marks = zip(*condition.steps, strict=True)
            formula.post(
                "automaton",
                f"starting_state:0 final_states:{list(condition.ends)} transition_tail:{list(tails)} "
                f"transition_head:{list(condition.steps.values())} transition_label:{list(map(int, marks))} "
                + _expressions(encoder, [indicator(encoder.literal(mark)) for mark in condition.marks]),
            )
        case terms.Predicate(function=operator.eq):
            left, right = (encoder.by_value([encoder.choices(part)]) for part in condition.parts)
            for ours, theirs in (left, right), (right, left):
                for value, literals in ours.items():
                    formula.clause(~formula.any_of(literals), *theirs.get(value, ()))
        case _ if _by_supports(encoder, condition):
            pass
        case terms.Junction() if _by_shared_variable(encoder, condition.parts):
            pass
        case terms.Junction():
            formula.clause(*encoder.operands(condition.parts, is_any=True))
        case terms.Within() if encoder.special(condition) is None:
            formula.within(encoder.number(condition.parts[0]), [(condition.low, condition.high)])
        case terms.Not(parts=[terms.Within() as inner]) if encoder.special(inner) is None:
            formula.outside(encoder.number(inner.parts[0]), [(inner.low, inner.high)])
        case _:
            return False
    return True


def _expressions(encoder: Encoder, numbers: Sequence[Linear]) -> str:
    return " ".join(f"exprs{{{encoder.formula.affine(number).text()}}}" for number in numbers)


def _all_different(encoder: Encoder, parts: Sequence[Term]) -> None:
    formula = encoder.formula
    if encoder.are_wide_numbers(parts):
        formula.post("all_diff", _expressions(encoder, list(map(encoder.number, parts))))
        return
    takers = encoder.by_value(list(map(encoder.choices, parts))).values()
    if len(takers) < len(parts):
        formula.clause()
    for literals in takers:
        if len(takers) == len(parts):  # every value is needed
            formula.exactly_one(literals)
        else:
            formula.at_most_one(literals)


def _table(encoder: Encoder, condition: terms.Member) -> None:
    """Posts a table constraint. CP-SAT's tables are of integers, so each view's values are numbered."""
    rows: list[tuple[int, ...]] = [()] * len(condition.listing.columns[0].values)
    reserve(60 * len(rows) * len(condition.parts), "the table of a constraint")
    numbers = []
    for part, column in zip(ticking(condition.parts), condition.listing.columns, strict=True):
        codes = {part.constant: 0} if isinstance(part, Fixed) else {}
        if isinstance(part, View):
            codes = {value: code for code, value in enumerate(part.table.positions)}
            numbers.append(encoder.number(View(part.variable, part.table.codes)))
        else:
            numbers.append(indicator(FALSE))
        rows = [(*row, codes.get(value, -1)) for row, value in zip(rows, column.values, strict=True)]
    values = [code for row in rows if -1 not in row for code in row]
    if values:
        encoder.formula.post("table", f"values:{values} {_expressions(encoder, numbers)}")
    else:
        encoder.formula.clause()


def _table_of(encoder: Encoder, condition: Term, is_alone: bool) -> terms.Tabulated | None:
    """The table of a condition on two variables, or None if CP-SAT's own arithmetic is better."""
    inner = condition.parts[0] if isinstance(condition, terms.Not) else condition
    if not all(map(encoder.variables.is_linear, condition.views)):
        most_rows = _MOST_PAIRS
    elif isinstance(inner, terms.Within) and inner.low == inner.high:  # a value has few partners, or lacks few
        most_rows = _MOST_PAIRS if inner is condition and not is_alone else FEW * FEW
    else:
        most_rows = _FEW_PAIRS
    table = encoder.tabulated(condition, most_rows) if len(condition.variables) == 2 else None
    return table if isinstance(table, terms.Tabulated) else None


def _rows(table: terms.Tabulated, side: int) -> list[Sequence[bool]]:
    """For each class of values of one of its two variables, whether it holds with each class of the other's."""
    values, (height, width) = table.table.values, table.sizes
    return (
        [values[at::width] for at in range(width)]
        if side
        else [values[at * width : (at + 1) * width] for at in range(height)]
    )


def _by_supports(encoder: Encoder, condition: Term) -> bool:
    """Posts a condition on two variables in the support encoding: a clause for each value, naming its partners."""
    if len(condition.variables) != 2 or not (table := _table_of(encoder, condition, True)):
        return False
    columns = literals_of(map(encoder.choices, table.parts))
    if (key := ("partners", *table.sizes)) not in table.table.derived:
        table.table.derived[key] = [list(map(_partners, _rows(table, side))) for side in (0, 1)]
    clauses: dict[frozenset[Literal], list[Literal]] = {}
    for ours, theirs, partners in zip(columns, columns[::-1], table.table.derived[key], strict=True):
        for literal, (are_allowed, others) in zip(ours, partners, strict=True):
            for clause in [[theirs[at] for at in others]] if are_allowed else [[~theirs[at]] for at in others]:
                clauses[frozenset([~literal, *clause])] = [~literal, *clause]
    for clause in clauses.values():
        encoder.formula.clause(*clause)
    return True


def _by_shared_variable(encoder: Encoder, options: Sequence[Term]) -> bool:
    """For `any(n[b] == n[a] + 1 for b in around)`: a clause for each value of `n[a]`, that names all its partners."""
    pairs = [option for option in options if len(option.variables) > 1]
    if len(pairs) < 2 or len(shared := set.intersection(*[set(option.variables) for option in pairs])) != 1:
        return False
    tables = [_table_of(encoder, option, False) for option in pairs]
    if encoder.variables.size(variable := shared.pop()) not in _SHARED_SIZES or None in tables:
        return False
    others = encoder.operands([option for option in options if len(option.variables) < 2], is_any=True)
    clauses = [[~literal, *others] for literal in encoder.variables.literals(variable)]
    for table in filter(None, ticking(tables)):
        side = table.variables.index(variable)
        if (key := ("allowed", side, *table.sizes)) not in table.table.derived:
            table.table.derived[key] = [list(compress(count(), row)) for row in _rows(table, side)]
        theirs, allowed = encoder.choices(table.parts[1 - side]), table.table.derived[key]
        for clause, row in zip(clauses, table.parts[side].table.values, strict=True):
            clause += [theirs[at][1] for at in allowed[row]]
    for clause in clauses:
        encoder.formula.clause(*clause)
    return True


def _partners(row: Sequence[bool]) -> tuple[bool, list[int]]:
    """(True, the allowed partners), or (False, the forbidden ones) where there are at most two of those."""
    barred = [at for at, holds in enumerate(row) if not holds]
    return (False, barred) if len(barred) <= 2 else (True, [at for at, holds in enumerate(row) if holds])
