"""Arithmetic that is valid, but is nearly always a statement's number typed as it was printed."""

import ast

from solver.language.expressions.expression_source import text_of


def slip_in(node: ast.BinOp) -> tuple[str, str] | None:
    """What is doubtful about this operation, and how to mend it."""
    match node:
        case ast.BinOp(left, ast.BitXor(), right) if _is_power_of(_last_operand(left), _first_operand(right)):
            return f"the `^` in `{text_of(node)}` is an exclusive or, not a power", "for a power, write `**`"
        case ast.BinOp(ast.BinOp(_, ast.Mod(), ast.BinOp(base, ast.Pow(), ast.Constant()) as power), ast.Add(), added):
            written = text_of(node)
            if (
                _decimal(base) == 10
                and _decimal(added) in (7, 9)
                and not written.rpartition("+")[0].strip().endswith(")")
            ):
                why = f"`{written}` takes the remainder by {text_of(power)}, and then adds {text_of(added)}"
                return why, f"for one modulus, write `% ({text_of(power)} + {text_of(added)})`"
    return None


def _is_power_of(base: ast.expr, exponent: ast.expr) -> bool:
    return _decimal(base) in (2, 10) and (_decimal(exponent) or 0) > 1


def _decimal(node: ast.expr) -> int | None:
    """Its value, if it is a number written in decimal. One in binary or hexadecimal is meant as bits."""
    return int(text) if isinstance(node, ast.Constant) and len(text := text_of(node)) < 9 and text.isdecimal() else None


def _first_operand(node: ast.expr) -> ast.expr:
    return _first_operand(node.left) if isinstance(node, ast.BinOp) else node


def _last_operand(node: ast.expr) -> ast.expr:
    return _last_operand(node.right) if isinstance(node, ast.BinOp) else node
