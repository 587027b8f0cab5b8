"""Python's integer arithmetic on 61 bits. Anything wider, and any error, fails over to Python."""

import ast

from solver.native.assembly import Code, Variable, Word
from solver.native.symbols import WIDEST, Number
from solver.native.unsupported import Unsupported


def bounded(word: Word, least: int, most: int) -> Number:
    """Bounds prove most checks needless."""
    if least < -WIDEST or most > WIDEST:
        word.code.fail_unless((word + WIDEST).indexes(2 * WIDEST + 1))
    return Number(word, max(min(least, WIDEST), -WIDEST), min(max(most, -WIDEST), WIDEST))


def _reach(a: Number) -> int:
    return max(-a.least, a.most)


def add(a: Number, b: Number) -> Number:
    return bounded(a.word + b.word, a.least + b.least, a.most + b.most)


def subtract(a: Number, b: Number) -> Number:
    return bounded(a.word - b.word, a.least - b.most, a.most - b.least)


def negate(a: Number) -> Number:
    return Number(-a.word, -a.most, -a.least)


def absolute(a: Number) -> Number:
    return Number(abs(a.word), 0, _reach(a))


def multiply(a: Number, b: Number) -> Number:
    corners = [x * y for x in (a.least, a.most) for y in (b.least, b.most)]
    word = a.word * b.word if _reach(a) * _reach(b) <= WIDEST else a.word.code.product(a.word, b.word)
    return bounded(word, min(corners), max(corners))


def divide(a: Number, b: Number) -> tuple[Number, Number]:
    """`divmod`. The machine rounds towards zero, and Python down."""
    a.word.code.fail_unless(b.word)
    rest = a.word.remainder(b.word)
    too_high = rest.differs(0) & ((rest ^ b.word) < 0)
    whole, rest = a.word.quotient(b.word) - too_high, rest + too_high.pick(b.word, 0)
    if b.least < 0:
        return Number(whole, -_reach(a), _reach(a)), Number(rest, b.least, max(b.most, 0))
    corners = [x // max(y, 1) for x in (a.least, a.most) for y in (b.least, b.most)]
    return Number(whole, min(corners), max(corners)), Number(rest, 0, max(b.most - 1, 0))


def _bitwise(word: Word, a: Number, b: Number, is_and: bool) -> Number:
    ones = (1 << max(_reach(a), _reach(b)).bit_length()) - 1
    masks = [each.most for each in (a, b) if each.least >= 0 and is_and]
    found = bounded(word, 0 if masks or min(a.least, b.least) >= 0 else ~ones, min(masks, default=ones))
    found.is_bool = False if False in (a.is_bool, b.is_bool) else a.is_bool and b.is_bool
    return found


def _power(code: Code, a: Number, b: Number) -> Number:
    code.fail_unless(b.word.indexes(62))
    result, most = Variable(code, 1), max(_reach(a), 1) ** min(max(b.most, 0), 61)
    with code.loop(b.word, 61):
        result.set(code.product(result.get(), a.word))
    return bounded(result.get(), -most if a.least < 0 else 0, most)


def binary(code: Code, operator: ast.operator, a: Number, b: Number) -> Number:
    match operator:
        case ast.Add():
            return add(a, b)
        case ast.Sub():
            return subtract(a, b)
        case ast.Mult():
            return multiply(a, b)
        case ast.FloorDiv() | ast.Mod():
            return divide(a, b)[isinstance(operator, ast.Mod)]
        case ast.Pow():
            return _power(code, a, b)
        case ast.BitAnd():
            return _bitwise(a.word & b.word, a, b, is_and=True)
        case ast.BitOr() | ast.BitXor():
            return _bitwise(a.word | b.word if isinstance(operator, ast.BitOr) else a.word ^ b.word, a, b, False)
        case ast.LShift():
            code.fail_unless(b.word.indexes(61))
            return multiply(a, Number(1 << b.word, 1, 1 << min(max(b.most, 0), 60)))
        case ast.RShift():
            code.fail_if(b.word < 0)
            return Number(a.word >> (b.word < 63).pick(b.word, 63), min(a.least, 0), max(a.most, 0))
    raise Unsupported("this operator is not compiled")


def clamp(a: Number, least: Number, most: Number) -> Number:
    word = (a.word < least.word).pick(least.word, (a.word > most.word).pick(most.word, a.word))
    return Number(word, min(max(a.least, least.least), most.least), max(min(a.most, most.most), least.most))
