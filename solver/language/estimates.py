"""Reading an `estimate`."""

from solver.core.tree import Constant, If, Let, Local, apply, fresh
from solver.language.expressions.reader import Expression

# Stands for an estimate of null: no goal can be reached from the state. It is `most_int` in C++.
HOPELESS = (1 << 63) - 1


def as_number(estimate: Expression) -> Expression:
    """The estimate, with `HOPELESS` in place of null."""
    value, site = Local(fresh("estimate")), estimate.core.site
    number = If(apply("is", value, Constant(None)), Constant(HOPELESS), value, site=site)
    return Expression(Let(value.name, estimate.core, number, site=site), estimate.place)
