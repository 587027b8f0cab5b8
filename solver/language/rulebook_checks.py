"""The checks that need the whole rulebook: cycles, what may mention what, calls, and expectations."""

from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from solver.base.errors import Place, PuzzleError, suggest
from solver.base.limits import ticking
from solver.core.table import BUILTINS
from solver.core.tree import Apply, Call, Constant, Global, Loop, Node, Spread, walk
from solver.language.expressions.reader import Expression
from solver.language.far_end import unused_backward
from solver.language.parts import Judge, Query
from solver.language.rulebook import Rulebook
from solver.language.yaml.source import KEEP_ORDER
from solver.values.base import Value, brief

_PER_STATE = ("goal", "estimate", "distinct")
_PER_SOLUTION = ("minimize", "maximize", "prefer")
_MAKE_DATA = ("[,]", "{,}", "{:}", "{**}", "+", "-", "*", "//", "%", "**", "<<", ">>", "&", "|", "^")


def check_rulebook(book: Rulebook, is_complete: bool) -> Iterator[PuzzleError]:
    """Yields the errors. Unless it `is_complete`, the book lacks parts whose errors are reported already."""
    if cycle := _cycle_error(book):
        yield cycle
        return
    for expression, allowed in _contexts(book):
        yield from _misplaced_names(book, expression, allowed)
    for expression in book.expressions():
        for node in ticking(walk(expression.core)):
            yield from _misuse(book, node)
    if is_complete:
        yield from unused_backward(book)
        for query in book.queries.values():
            yield from _missing_sections(book, query)
            if query.changes:
                yield from query.changes.faults([*book.needs, *book.given], [*book.moves, *book.constraints])
    for loss in list(book.losses.values())[:1] if book.game else ():
        yield PuzzleError("`lose` is for one player", loss.condition.place, "in a `game`, write `lost` or `winner`")
    yield from check_expectations(book)
    if book.judge:
        yield from _reading_order(book, book.judge)


def _cycle_error(book: Rulebook) -> PuzzleError | None:
    """The error for a value that depends on itself. Only functions may."""
    mentions = dict(book.mentions)
    for group in set(book.recursive.values()):
        mentions |= dict.fromkeys(group, frozenset[str]().union(*(book.mentions[name] for name in group)) - group)
    try:
        TopologicalSorter({name: sorted(used) for name, used in mentions.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1][:0:-1]
        first = next(at for at, name in enumerate(cycle) if name not in book.parameters)
        cycle = cycle[first:] + cycle[: first + 1]
        mend = "only a function may refer to itself; for a table, write `name(i): ...` and call that"
        if cycle[0] in BUILTINS:
            mend = f"this `{cycle[0]}` hides the built-in; give it another name"
        why = f"`{cycle[0]}` depends on itself, in a cycle: {' -> '.join(cycle)}"
        return PuzzleError(why, book.places[cycle[0]], mend)
    return None


def check_expectations(book: Rulebook) -> Iterator[PuzzleError]:
    for name, expectation in book.expect.items():
        query = book.queries[name]
        if fault := _expectation_fault(book, query, expectation.value, query.clauses is not None):
            yield PuzzleError(fault[0], expectation.place, fault[1])


def _contexts(book: Rulebook) -> Iterator[tuple[Expression, Collection[str]]]:
    """Each expression outside `let`, with the variables that have a value where it runs."""
    per_state = [book.goal, book.estimate, book.score]
    per_state += [each for move in (*book.moves.values(), *book.backward.values()) for each in move.expressions()]
    per_state += [query.options.get(key) for query in book.queries.values() for key in _PER_STATE]
    per_state += [each for loss in book.losses.values() for each in (loss.condition, loss.message)]
    if book.game:
        per_state += book.game.of_state()
    per_solution = [query.options.get(key) for query in book.queries.values() for key in _PER_SOLUTION]
    per_solution += [
        query.options.get("distinct") for query in book.queries.values() if query.traits.model == "constraints"
    ]
    if book.generator:
        per_solution += book.generator.reveals
    allowed: dict[Expression | None, Collection[str]] = dict.fromkeys(per_state, book.state)
    allowed |= dict.fromkeys([*per_solution, *book.constraints.values()], book.variables)
    lets = set(book.lets.values())
    return ((each, allowed.get(each, ())) for each in book.expressions() if each not in lets)


def _first_use(expression: Expression, name: str) -> Node:
    return next(node for node in walk(expression.core) if isinstance(node, Global) and node.name == name)


def _place(node: Node) -> Place | None:
    return node.site.place if node.site else None


def _misplaced_names(book: Rulebook, expression: Expression, allowed: Collection[str]) -> Iterator[PuzzleError]:
    for name in sorted(expression.names & book.varying.keys()):
        if misplaced := book.varying[name].difference(allowed):
            variable = min(misplaced)
            what = "state variable" if variable in book.state else "constraint variable"
            subject = f"the {what} `{name}`" if name == variable else f"`{name}` uses the {what} `{variable}`, which"
            field = "final" if variable in book.state else "values"
            mend = f"outside the rules, take it from an answer: `QUERY.{field}.{variable}`"
            yield PuzzleError(f"{subject} has no value here", _place(_first_use(expression, name)), mend)


def _misuse(book: Rulebook, node: Node) -> Iterator[PuzzleError]:
    match node:
        case Call(Global(name), given, named) if name in book.parameters:
            wanted, placed = [each.partition("#")[0] for each in book.parameters[name]], len(given) - len(named)
            fits = placed <= len(wanted) and sorted(wanted[placed:]) == sorted(named)
            if not fits and not any(isinstance(each, Spread) for each in given):
                yield PuzzleError(f"wrong arguments for `{name}({', '.join(wanted)})`", _place(node))
        case Call(Global(name)) if name in (*book.needs, *book.given, *book.state, *book.variables, *book.queries):
            mend = f"this file's `{name}` hides the built-in; give it another name" if name in BUILTINS else None
            yield PuzzleError(f"`{name}` is not a function", _place(node), mend)
        case Call(Global(name)) if name in book.lets and name in BUILTINS and _is_data(book.lets[name].core):
            why = f"`{name}` is not a function"
            yield PuzzleError(why, _place(node), f"this file's `{name}` hides the built-in; give it another name")
        case Apply(operation, [Global(name), *_]) if operation.startswith(".") and name in book.queries:
            query, field = book.queries[name], operation.strip(".()")
            if query.kind != "value" and not query.clauses and field not in (fields := _fields_of(book, query)):
                yield PuzzleError(f"`{name}` has no field `{field}`", _place(node), suggest(field, fields, "fields"))


def _is_data(node: Node) -> bool:
    match node:
        case Constant() | Apply("list" | "set" | "dict", [Loop()]):
            return True
    return isinstance(node, Apply) and node.operation in _MAKE_DATA


def _fields_of(book: Rulebook, query: Query) -> list[str]:
    """The fields of the query's answer. It has `values` only with its `distinct`, and `margin` only with a score."""
    absent = set() if book.has_scores else {"margin"}
    if "distinct" in query.traits.options and "distinct" not in query.options:
        absent.add("values")
    return [field for field in query.traits.fields if field not in absent]


def _missing_sections(book: Rulebook, query: Query) -> Iterator[PuzzleError]:
    has = {
        "variables": book.variables,
        "state": book.state,
        "goal": book.goal or "goal" in query.options,
        "game": book.game,
        "score": book.has_scores,
    }
    of_model = {"constraints": ["variables"], "graph": ["state"]}.get(query.traits.model, [])
    if section := next((each for each in (*of_model, *query.traits.needs) if not has[each]), None):
        article = "an" if query.kind[0] in "aeiou" else "a"
        missing = f"`{section}`" if section in of_model else f"a `{section}`"
        yield PuzzleError(f"{article} `{query.kind}` query needs {missing}, and the file has none", query.place)
    if query.kind == "simulate" and not query.changes:
        for name in [name for name, move in book.moves.items() if move.chance][:1]:
            why = f"`simulate` throws no dice, and the move `{name}` has `chance`"
            yield PuzzleError(why, query.place, "ask for `chance` or `expected`; `puzzle play` makes one random run")
    if query.kind == "outcome":
        for cost in filter(None, (move.cost for move in book.moves.values())):
            yield PuzzleError("an `outcome` query counts moves, so they cannot have costs", cost.place, "remove `cost`")
        if book.has_scores and (within := query.options.get("within")):
            yield PuzzleError("a game with a `score` is played to its end", within.place, "remove `within`")


def _expectation_fault(book: Rulebook, query: Query, expected: Value, is_list: bool) -> tuple[str, str | None] | None:
    if query.kind == "value":
        return None
    if is_list:
        if not isinstance(expected, tuple):
            return f"`{query.name}` has `for`, so its answer is a list", "expect a list of maps of fields"
        return next(filter(None, (_expectation_fault(book, query, each, False) for each in expected)), None)
    fields = _fields_of(book, query)
    if not isinstance(expected, dict) or not expected:
        why = f"`expect` must name some fields of `{query.name}`, and {brief(expected)} names none"
        return why, f"the fields are: {', '.join(fields)}"
    for field in expected:
        if field not in fields:
            return f"the answer to `{query.name}` has no field `{field}`", suggest(field, fields, "fields")
    return None


def _reading_order(book: Rulebook, judge: Judge) -> Iterator[PuzzleError]:
    def early(expressions: Iterable[Expression], unread: Collection[str]) -> Iterator[PuzzleError]:
        for expression in expressions:
            if too_early := book.reach(expression.names).intersection(unread):
                mend = f"names are read in the order that they are written; {KEEP_ORDER}"
                yield PuzzleError(f"this uses `{min(too_early)}`, which has not been read yet", expression.place, mend)

    shapes = judge.first | judge.read
    for index, shape in enumerate(shapes.values()):
        yield from early(shape.sizes(), list(shapes)[index:])
    per_case = [*judge.read, "case"] if judge.numbers_cases else [*judge.read]
    if judge.cases:
        yield from early([judge.cases], per_case)
    if judge.ending and (used := book.reach(judge.ending.output.names).intersection(per_case)):
        why = f"`last` uses `{min(used)}`, which has a value only within a case"
        yield PuzzleError(why, judge.ending.output.place, "name what it needs of each case under `keep`")
