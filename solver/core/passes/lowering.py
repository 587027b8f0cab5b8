"""The pass before inference: operations that take functions or any number of arguments become loops and lists.

It also spells out unpacking and assignment to items, so that what is left is typed by signatures alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from solver.core import tree
from solver.core.passes.hoisting import Hoisted
from solver.core.tree import Apply, Bind, Clause, Constant, Fold, For, If, Let, Local, Loop, Node, Spread, apply, fresh
from solver.core.typed import Origin

_SET_METHODS = (".union()", ".intersection()", ".difference()")
_NONE = Constant(None)


@dataclass(eq=False, repr=False)
class FixedPart(Node):
    """A hoisted part. If it cannot be typed, Python computes it from `origin`."""

    part: Node
    origin: Origin


def lower(node: Node) -> Node:
    if isinstance(node, Hoisted):
        return FixedPart(lower(node.part), Origin(node.part), site=node.site)
    if isinstance(node, tree.Rule):
        return replace(tree.rebuilt(replace(node, clauses=()), lower), clauses=_steps(node.clauses))
    if isinstance(node, tree.Draw):
        bare = replace(node, clauses=(), steps=())
        return replace(tree.rebuilt(bare, lower), clauses=_steps(node.clauses), steps=_steps(node.steps))
    if isinstance(node, Fold):
        return replace(node, start=lower(node.start), clauses=_steps(node.clauses), step=lower(node.step))
    match new := tree.rebuilt(node, lower):
        case Loop(clauses, item):
            return Loop(_unpacking(clauses), item, site=node.site)
        case Apply():
            return _placed(_operation(new), node)
    return new


def _placed(new: Node, old: Node) -> Node:
    return replace(new, site=old.site) if new.site is None else new


def _let(value: Node, body: Callable[[Node], Node]) -> Node:
    if isinstance(value, Local | Constant):
        return body(value)
    name = fresh()
    return Let(name, value, body(Local(name)))


def _each(items: Node, item: Callable[[Node], Node]) -> Loop:
    name = fresh()
    return Loop((For(name, items),), item(Local(name)))


def _between(items: Node, start: int, stop: int | None = None) -> Node:
    return apply("[]", items, apply("::", Constant(start), Constant(stop), _NONE))


def _unpacking(clauses: Sequence[Clause]) -> tuple[Clause, ...]:
    found: list[Clause] = []

    def unpack(pattern: tree.Pattern, value: Node, like: Node) -> None:
        if isinstance(pattern, str):
            found.append(Bind(pattern.lstrip("*"), value))
            return
        star = next((at for at, each in enumerate(pattern) if each[:1] == "*"), len(pattern))
        check, count = ("exactly n", len(pattern)) if star == len(pattern) else ("at least n", len(pattern) - 1)
        found.append(Bind(name := fresh(), apply(check, value, Constant(count), like=like)))
        for at, each in enumerate(pattern):
            item = apply("[]", Local(name), Constant(at if at < star else at - len(pattern)))
            unpack(each, _between(Local(name), at, at + 1 - len(pattern) or None) if at == star else item, like)

    for clause in clauses:
        match clause:
            case For(tuple(pattern), Apply("[,]", [Local() as only])):  # as a block's `a, b: value` is desugared
                unpack(pattern, only, clause)
            case For(tuple(pattern), items):
                found.append(For(name := fresh(), items, site=clause.site))
                unpack(pattern, Local(name), clause)
            case _:
                found.append(clause)
    return tuple(found)


def _steps(clauses: Sequence[Clause]) -> tuple[Clause, ...]:
    """A move's clauses. Only the first assignment to a variable's items copies it."""
    found: list[Clause] = []
    copies = set()
    for clause in clauses:
        match clause:
            case Bind(name, tree.Update(container) as update):
                is_own = update.is_own or (isinstance(container, Local) and container.name in copies)
                found.append(Bind(name, _update(tree.rebuilt(update, lower), is_own)))
                if update.keys:
                    copies.add(name)
            case _:
                found.append(tree.rebuilt(clause, lower))
    return _unpacking(found)


def _update(update: tree.Update, is_own: bool) -> Node:
    def put(container: Node, verb: str) -> Node:
        if len(update.keys) == 1:
            return apply(verb, container, *update.keys, update.value, like=update)
        names = [fresh() for _ in range(len(update.keys) + 1)]
        *keys, value = map(Local, names)

        def inner(outer: Node, depth: int) -> Node:
            new = (
                value
                if depth + 1 == len(keys)
                else _let(apply("[]", outer, keys[depth]), lambda it: inner(it, depth + 1))
            )
            return apply("with item" if depth else verb, outer, keys[depth], new, like=update)

        made: Node = inner(container, 0)
        for name, part in reversed(list(zip(names, (*update.keys, update.value), strict=True))):
            made = Let(name, part, made)
        return made

    if not update.clauses:
        return put(update.container, "set item" if is_own else "with item")
    name, clauses = fresh("new"), _unpacking(update.clauses)
    if not update.keys:
        return Fold(name, update.container, clauses, update.value)
    start = update.container if is_own else apply("copy of", update.container)
    return Fold(name, start, clauses, put(Local(name), "set item"), works_in_place=True)


def _display(items: Sequence[Node]) -> Node:
    if not any(isinstance(each, Spread) for each in items):
        return apply("[,]", *items)
    parts: list[Node] = []
    for each in items:
        if isinstance(each, Spread):
            parts.append(apply("list", each.items, like=each))
        elif parts and isinstance(last := parts[-1], Apply) and last.operation == "[,]":
            parts[-1] = apply("[,]", *last.arguments, each)
        else:
            parts.append(apply("[,]", each))
    return _chain("+", parts)


def _chain(operation: str, parts: Sequence[Node]) -> Node:
    made: Node = parts[0]
    for each in parts[1:]:
        made = apply(operation, made, each)
    return made


def _called(function: Node, *arguments: Node) -> Node:
    match function.part if isinstance(function, FixedPart) else function:
        case tree.Lambda(names, body) if len(names) == len(arguments):
            for name, value in zip(names, arguments, strict=True):
                body = Let(name, value, body)
            return body
        case tree.Builtin(name):
            return _operation(apply(name, *arguments, like=function))
        case Apply(member, [owner]) if member[0] == "." and member[-1] != ")":
            return _operation(apply(f"{member}()", owner, *arguments, like=function))
    return tree.Call(function, arguments, site=function.site)


def _keyed(verb: str, items: Node, key: Node, *others: Node) -> Node:
    return apply(f"{verb} by", items, apply("list", _each(items, lambda item: _called(key, item))), *others)


def _extreme(name: str, given: Sequence[Node], options: dict[str, Node]) -> Node:
    key, default = options.get("key"), options.get("default")
    if any(isinstance(each, Spread) for each in given):
        items: Node = apply("at least n", _display(given), Constant(2))
    else:
        items = given[0] if len(given) == 1 else apply("[,]", *given)
    if key is None:
        return Apply(name, (items, default), ("default",)) if default else apply(name, items)
    if default is None:
        return _let(apply("list", items), lambda it: _keyed(name, it, key))
    return _let(apply("list", items), lambda it: _let(default, lambda other: If(it, _keyed(name, it, key), other)))


def _folded(function: Node | None, items: Node, start: Node | None, lists_all: bool) -> Node:
    def fold(first: Node, rest: Node) -> Node:
        so_far, item = Local(fresh("total")), Local(fresh())
        step = _called(function, so_far, item) if function else apply("+", so_far, item)
        return Fold(so_far.name, first, (For(item.name, rest),), step, True, lists_all)

    def from_first(it: Node) -> Node:
        made: Node = fold(apply("[]", it, Constant(0)), _between(it, 1))
        return If(it, made, apply("[,]")) if lists_all else made

    def from_start(it: Node) -> Node:
        if start is None:
            return from_first(it)
        if not lists_all or (isinstance(start, Constant) and start.value is not None):
            return fold(start, it)
        return _let(start, lambda first: If(apply("is not", first, _NONE), fold(first, it), from_first(it)))

    return _let(apply("list", items), from_start)


def _operation(node: Apply) -> Node:
    name, placed = node.operation, len(node.arguments) - len(node.keywords)
    given, options = node.arguments[:placed], dict(zip(node.keywords, node.arguments[placed:], strict=True))
    if name in ("min", "max", "sorted", "accumulate"):
        for optional in ("key", "initial"):
            if isinstance(value := options.get(optional), Constant) and value.value is None:
                del options[optional]
    is_spread = any(isinstance(each, Spread) for each in given)
    match name, given:
        case "[,]", _:
            return _display(given)
        case "{,}", _:
            return apply("set", _display(given))
        case "{:}", _:
            return apply("dict", apply("[,]", *(apply("[,]", *given[at : at + 2]) for at in range(0, placed, 2))))
        case "{**}", _:
            return _chain("|", [apply("dict"), *given])
        case "f''", _:
            return given[0] if placed == 1 else apply(".join()", Constant(""), apply("[,]", *given))
        case "dict", _ if options and not is_spread:
            entries = _operation(apply("{:}", *(part for key in options for part in (Constant(key), options[key]))))
            return apply("|", _operation(apply("dict", *given)), entries) if given else entries
        case "set" | "dict", [Loop() as loop]:
            return apply(name, apply("list", loop))
        case "all" | "any" | "next", [items, *others] if not isinstance(items, Loop | Spread):
            return apply(name, _each(items, lambda item: item), *others) if not options else node
        case "min" | "max", [_, *_] if options.keys() <= {"key", "default"}:
            return _extreme(name, given, options)
        case "sorted", [items] if "key" in options and not is_spread:
            reverse = options.get("reverse", Constant(False))
            return _let(apply("list", items), lambda it: _keyed(name, it, options["key"], reverse))
        case "zip" | "product", _ if options or is_spread or placed not in ((2, 3) if name == "zip" else (2,)):
            return Apply(f"{name} of", (_display(given), *options.values()), tuple(options))
        case "combinations", [items, Constant(2)] if not is_spread:
            return apply("couples of", items)
        case "gcd" | "lcm", _ if is_spread or placed != 2:
            return apply(f"{name} of", _display(given))
        case "reduce", [function, items, *start] if not is_spread and not options and len(start) <= 1:
            return _folded(function, items, start[0] if start else None, False)
        case "accumulate", [items, *others] if not is_spread and len(others) <= 2:
            if len(others) > 1:
                options["initial"] = others[1]
            combine = others[0] if others else options.get("function")
            is_sum = isinstance(combine, Constant) and combine.value is None
            return _folded(None if is_sum else combine, items, options.get("initial"), True)
        case ".fromkeys()", [tree.Builtin("dict"), *others] if not options:
            return apply("from keys", *others)
        case _, [tree.Builtin("set"), *others] if name in _SET_METHODS and not options:
            return _let(
                _display(others), lambda sets: _set_fold(name, apply("[]", sets, Constant(0)), _between(sets, 1))
            )
        case ".maketrans()", [tree.Builtin("str"), *others]:
            return apply(name, Constant(""), *others, like=node)
        case _, [tree.Builtin("str"), owner, *others] if name.endswith("()") and not is_spread:
            return Apply(name, (apply("as text", owner), *others, *options.values()), node.keywords)
        case _, [owner, *others] if name in _SET_METHODS and not options and (is_spread or placed > 2):
            return _set_fold(name, owner, _display(others))
        case ".replace()", [die] if options.keys() & {"top", "bottom", "north", "south", "east", "west"}:
            for face, label in options.items():
                die = apply("with face", die, Constant(face), label, like=node)
            return die
    return Apply(name, (*given, *options.values()), tuple(options), site=node.site)


def _set_fold(method: str, first: Node, others: Node) -> Node:
    so_far, other = Local(fresh()), Local(fresh())
    return Fold(so_far.name, apply("as set", first), (For(other.name, others),), apply(method, so_far, other))
