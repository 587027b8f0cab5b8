"""Lets a page judge a cell that is shaded before it is known which piece covers it.

Rules about pieces often ask a function, such as `covered(c)`, whether some piece is on a cell. Where that function is
just what the player shades, the page gives it a variable for each cell. Those rules then read the player's entries.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from solver.base.errors import PuzzleError
from solver.core.tree import Call, Constant, Global, If, Lambda, Local, apply, fresh
from solver.language.caches import per_rulebook
from solver.language.expressions.reader import Clauses, Expression
from solver.language.parts import ConstraintVariable
from solver.language.rulebook import Rulebook
from solver.language.scope import NO_LOCALS, Frame, Scope
from solver.targets.page.blank_sources import parts_drawn
from solver.targets.page.blanks import BlankGroup
from solver.targets.page.variables import Variable, random_places, values_of
from solver.values.base import Value
from solver.views.scene.scenes import Values

TESTED = "tested cells"  # the family of those variables; no name in a file has a space
_TRIALS = 30
_TRUTHS = (False, True)


def cell_test_of(
    scope: Scope, group: BlankGroup, variables: Sequence[Variable], solutions: Sequence[Values], cells: Sequence[Value]
) -> str | None:
    """The function that is true of just the cells that the group's pieces cover, as far as trials show."""
    book, sources = scope.rulebook, group.all_sources
    is_of_pieces = len(group.choices) == 1 and any(len(each) > 1 for each in sources.values())
    if not (is_of_pieces and all(len(place) == 1 for place in sources) and (parts := parts_drawn(sources))):
        return None
    chosen = ([v.domain[at] for v, at in zip(variables, places, strict=True)] for places in random_places(variables))
    trials = [*solutions, *(values_of(book.variables, variables, each) for each in islice(chosen, _TRIALS))]

    def agrees(call: Expression, values: Values) -> bool:
        frame = Frame(scope, values.items())
        covered = {place for each, drawn in parts for place, _ in drawn[each.domain.index(each.value_in(values))]}
        try:
            return all(scope.evaluate(call, {"c": c}, frame=frame) is ((c,) in covered) for c in cells)
        except PuzzleError:
            return False

    for name, parameters in book.parameters.items():
        if len(parameters) == 1 and name in book.varying and name not in book.recursive:
            call = Expression(Call(Global(name), (Local("c"),)), book.place)
            if all(agrees(call, each) for each in trials):
                return name
    return None


@per_rulebook
def with_tested_cells(book: Rulebook, name: str) -> Rulebook:
    """The rules, with that function reading the new variables. `player/clauses.js` ties those to the pieces."""
    cell, family, former = fresh(), Global(TESTED), f"former {name}"
    body = If(apply("in", Local(cell), family), apply("[]", family, Local(cell)), Call(Global(former), (Local(cell),)))
    lets = {**book.lets, former: book.lets[name], name: Expression(Lambda((cell,), body), book.place)}
    unused = Expression(Constant(()), book.place)  # a page is given the keys and the domains
    variables = {**book.variables, TESTED: ConstraintVariable(Clauses((), (), unused), unused)}
    return replace(book, lets=lets, variables=variables)


def variables_for(cells: Sequence[Value], before: int) -> list[Variable]:
    return [Variable(number, TESTED, cell, NO_LOCALS, _TRUTHS) for number, cell in enumerate(cells, before + 1)]
