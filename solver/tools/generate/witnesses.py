"""Two solutions that showed a clue to be needed. While both remain solutions, so does the need, with no new search."""

from collections.abc import Sequence

from solver.base.errors import PuzzleError
from solver.core.tree import Apply, Constant, Global
from solver.language.scope import Frame, Scope
from solver.tools.generate.requirements import Requirement
from solver.values.base import Value
from solver.values.records import Record


def witnesses(requirement: Requirement, scope: Scope) -> Sequence[Record]:
    """Two solutions, if the requirement is that the puzzle as it stands has one, and it has been found to have more.

    There are none if compiled code did the counting, since it would count again sooner than they could be listed.
    """
    match requirement.condition.core:
        case Apply(".unique", [Global(name)]) | Apply("==", [Apply(".count", [Global(name)]), Constant(1)]):
            query = scope.rulebook.queries.get(name)
            if query and query.kind == "solutions" and not (query.clauses or query.changes) and name in scope:
                is_plain = all(key == "limit" and not each.names for key, each in query.options.items())
                solutions = scope[name]._fields["all"]
                return solutions.first(2) if is_plain and scope[name].count > 1 and solutions.are_at_hand else ()
    return ()


def are_solutions(scope: Scope, solutions: Sequence[Record]) -> bool:
    """Whether each meets the domains and constraints of this puzzle."""
    book, assignments = scope.rulebook, [each._items() for each in solutions]
    try:
        for name, variable in book.variables.items():
            families = [values[name] if variable.clauses else {(): values[name]} for values in assignments]
            domains: dict[Value, Value] = {}
            for local in scope.bindings(variable.clauses) if variable.clauses else [{}]:
                bound = tuple(local.values())
                domains.setdefault(bound[0] if len(bound) == 1 else bound, scope.items_of(variable.domain, local))
            if not all(each.keys() == domains.keys() and all(each[k] in domains[k] for k in each) for each in families):
                return False
        frames = [Frame(scope, values.items()) for values in assignments]
        return all(scope.holds(each, frame=frame) for frame in frames for each in book.constraints.values())
    except PuzzleError:
        return False
