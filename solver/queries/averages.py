"""What `chance` and `expected` share: the kind of number that they work in, and their one start."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import isfinite

from solver.base.errors import PuzzleError
from solver.base.limits import Run
from solver.engines.graphs.states import StateSpace
from solver.engines.valuation.nodes import Node, Number, Status
from solver.engines.valuation.prospects import Prospects
from solver.engines.valuation.residues import Residue
from solver.language.aims import HURRIES, Aim, aim_of, why_one_choice
from solver.queries.question import Fields, Question, only_start
from solver.values.reals import snapped

_CANCELLED = 1e-13  # a gain and a loss that differ by less, for their size, are equal


def averages(question: Question, space: StateSpace, run: Run) -> Fields:
    """The query's fields. Where floats or residues cannot divide, the work is done again in exact fractions."""
    query, book = question.query, question.scope.rulebook
    within, modulus = question.count("within", least=None), _modulus(question)
    start, aim = only_start(question, space), aim_of(query.kind, book.has_scores)

    def work_in(number: Callable[[int], Number]) -> Fields:
        prospects = Prospects(space, aim, run, number, why_one_choice(book, query), HURRIES in query.options)
        node = prospects.valued(start, within)
        found = _numbers(node, aim, partial(_residue, modulus) if modulus else _real)
        is_hopeless = aim is Aim.CHANCE and not found["probability"]
        return found | {"best_moves": () if is_hopeless else prospects.best_moves(node)}

    with suppress(ArithmeticError):
        return work_in(partial(Residue, modulus) if modulus else float)
    try:
        return work_in(Fraction)
    except ZeroDivisionError:
        why = f"the answer has no residue modulo {modulus}, which shares a factor with its denominator"
        raise PuzzleError(why, query.options["modulo"].place, "use a large prime, such as 998244353") from None
    except OverflowError:
        raise PuzzleError("the answer is too large for a real number", mend="ask for it with `modulo`") from None


def _modulus(question: Question) -> int | None:
    modulus = question.count("modulo", least=2)
    if modulus is None and (written := question.query.options.get("modulo")):
        raise PuzzleError("`modulo` must be an integer, not null", written.place)
    return modulus


def _numbers(node: Node, aim: Aim, net: Callable[[Number, Number], float]) -> Fields:
    gain, loss, cost = node.worth
    if aim is Aim.CHANCE:
        return {"probability": net(gain, 0)}
    if node.status is Status.ENDLESS:
        return {"cost": None, "score": None}
    if aim is Aim.COST:
        return {"cost": net(loss, 0), "score": net(0, 0)}
    return {"cost": net(cost, 0), "score": net(gain, loss)}


def _real(gain: Number, loss: Number) -> float:
    if not isfinite(net := float(gain - loss)):
        raise OverflowError
    return 0.0 if isinstance(gain, float) and abs(net) <= _CANCELLED * gain else snapped(net)


def _residue(modulus: int, gain: Number, loss: Number) -> int:
    net = gain - loss if isinstance(gain, Fraction) else Fraction(int(gain) - int(loss))
    return int(Residue(modulus, net.numerator) / net.denominator)
