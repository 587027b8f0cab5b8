"""Checking what CP-SAT guessed for the terms that could not be encoded, and adding clauses where it was wrong."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from math import prod

from solver.base.limits import ticking
from solver.engines.constraints.cpsat.encoding import Encoder
from solver.engines.constraints.cpsat.formula import CannotEncode, Linear, Literal, fixed, signed
from solver.engines.constraints.cpsat.variables import Choices, Read, number_of
from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.effort import spend
from solver.engines.constraints.model.recognisers import calls
from solver.engines.constraints.model.terms import Assignment, Fixed, Term, View
from solver.engines.constraints.model.varying import Collected, members_of

_MOST_LEARNED = 1 << 17  # rows
_ROWS_A_MISTAKE = 64  # as many rows of a table take as long to make as one wrong guess takes to mend
_STEPS_A_MISTAKE = 400


def truth_in(read: Read) -> Callable[[Literal], bool]:
    """A function that gives the value of any literal in a solution."""
    return lambda literal: bool(read(literal)) if literal >= 0 else not read(~literal)


def evidence(encoder: Encoder, terms: Iterable[Term], at: Assignment) -> list[Literal]:
    """Literals that are true of an assignment, and give the terms the same values wherever they are true."""
    found: list[Literal] = []
    waiting = list(seen := dict.fromkeys(terms))
    for term in ticking(waiting):
        if (literal := _has_its_value(encoder, term, at)) is not None:
            found.append(literal)
            continue
        for part in term.parts:
            if part not in seen and not isinstance(part, Fixed):
                seen[part] = None
                waiting.append(part)
    return found


def _has_its_value(encoder: Encoder, term: Term, at: Assignment) -> Literal | None:
    try:
        if isinstance(term, View) and (pieces := encoder.variables.shared.get(term.variable)):
            return pieces.are_taken(at)
        if isinstance(term, View):
            classes = term.table.classes
            return encoder.variables.is_among(term.variable, classes.positions[classes.values[at[term.variable]]])
        if term.boolean and term.safe:
            return signed(encoder.literal(term), term.value(at))
        if term.span and term.is_integer:
            return encoder.formula.is_within(encoder.number(term), [(term.value(at), term.value(at))])
    except CannotEncode:
        pass
    return None


def determining(term: Term, at: Assignment, like_pieces: Collection[int]) -> Sequence[Term]:
    """Terms whose values in an assignment fix this one's. A set or a sorted list forgets the order of its items."""
    if not isinstance(term, Collected | calls.Occurrences) or not term.safe:
        return [term]
    shared, others = list[Term](), list[Term]()
    for item in term.items:
        is_shared = any(variable in like_pieces for variable in algebra.term(item).variables)
        (shared if is_shared else others).append(algebra.term(algebra.single(item)))
    if not all(isinstance(item, View | Fixed) for item in others):
        return [term]
    items, held = algebra.Items(map(algebra.known, others)), dict.fromkeys(item.value(at) for item in others)
    has_repeats = isinstance(term, Collected) and term.is_set and len(held) < len(others)
    if has_repeats and (members := members_of(items)) is not None:
        return [*shared, *map(algebra.term, members.values())]
    return [*shared, *(algebra.term(calls.method("count", items, [member])) for member in held)]


class GuessChecker:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._mistakes = Counter[Term]()

    def refute(self, term: Term, guess: Choices | Linear, at: Assignment, read: Read) -> bool:
        """Whether a solution's guess is wrong. If so, adds constraints that rule the mistake out."""
        encoder, value = self._encoder, term.value(at)
        if isinstance(guess, Linear):
            if all(read(variable) == value for variable in guess.weights):
                return False
            encoder.formula.equate(guess, fixed(value), *evidence(encoder, term.parts, at))
        else:
            if truth_in(read)(right := next(literal for each, literal in guess if each is value)):
                return False
            encoder.formula.clause(right, *[~each for each in evidence(encoder, term.parts, at)])
        spend(_STEPS_A_MISTAKE + 10 * term.cost)
        self._mistakes[term] += 1
        rows = prod({view.variable: view.table.variety for view in term.views}.values())
        if self._mistakes[term] == 1 + rows // _ROWS_A_MISTAKE and (table := encoder.tabulated(term, _MOST_LEARNED)):
            self._learn(guess, encoder.choices(table))
        return True

    def _learn(self, guess: Choices | Linear, choices: Choices) -> None:
        formula = self._encoder.formula
        if isinstance(guess, Linear):
            formula.equate(guess, number_of(formula, choices))
            return
        for value, literal in choices:
            formula.clause(~literal, next(right for each, right in guess if each is value))
