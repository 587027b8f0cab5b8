"""Whether a rulebook can tell in which order a constraint query's solutions were found."""

from collections.abc import Collection, Hashable

from solver.core import tree
from solver.core.tree import Apply, For, Global, Local, Loop, Node
from solver.language.parts import Query
from solver.language.rulebook import Rulebook

_TAKES_ANY_ORDER = ("set", "sum", "len", "min", "max", "sorted")


def reads_order(book: Rulebook, query: Query, fields_read: Collection[str]) -> bool:
    """False only if the rules are sure to give the same results, whichever solutions are found first."""
    if query.kind == "solution":
        return "values" in fields_read
    if "limit" in query.options:
        return "values" in fields_read or "all" in fields_read
    return any(_reads_list(each.core, query) for each in book.expressions())


def _reads_list(node: Node, query: Query) -> bool:
    """Whether it reads any `.all`, other than as a whole whose order makes no difference."""
    match node:
        case Apply("len", [Apply(".all", [answer])]):
            return _reads_list(answer, query)
        case Apply(gathering, [Loop() as loop] | [Apply("list", [Loop() as loop])], ()) if (
            gathering in _TAKES_ANY_ORDER
        ):
            match loop.clauses:
                case [For(str(solution), Apply(".all", [Global(name)])), *rest]:
                    inside = [*rest, loop.item]
                    distinct = query.options.get("distinct") if name == query.name else None
                    if distinct and any(_reads_more(each, solution, _shape(distinct.core, "")) for each in inside):
                        return True  # it can tell which solution stands for each value
                    return any(_reads_list(each, query) for each in inside)
        case Apply(".all"):
            return True
    return any(_reads_list(each, query) for each in tree.children(node))


def _reads_more(node: Node, solution: str, distinct: Hashable) -> bool:
    """Whether it reads the local `solution` other than by working out the query's `distinct` from it."""
    if _shape(node, solution) == distinct:
        return False
    is_solution = isinstance(node, Local) and node.name == solution
    return is_solution or any(_reads_more(each, solution, distinct) for each in tree.children(node))


def _shape(part: object, solution: str) -> Hashable:
    """Equal for expressions that are written alike, if `solution.x` is taken for `x`."""
    match part:
        case Apply(attribute, [Local(name)]) if name == solution and attribute[0] == ".":
            return _shape(Global(attribute[1:]), solution)
        case tree.Constant(value):
            return repr(value)
        case Node():
            return type(part), *(_shape(each, solution) for key, each in vars(part).items() if key != "site")
        case tuple():
            return tuple(_shape(each, solution) for each in part)
    return str(part).partition("#")[0]  # a local's name ends in a number of its own
