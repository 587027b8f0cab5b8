"""Choosing the signature of an operation for the types of its arguments."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from solver.core import signatures, types
from solver.core.signatures import Signature
from solver.core.tree import Site, fresh
from solver.core.typed import (
    Binding,
    Callback,
    Cases,
    Failure,
    Literal,
    Pack,
    Primitive,
    Typed,
    Variable,
    convert,
    field,
    joined,
)
from solver.core.types import NEVER, UNKNOWN

Fit = tuple[Signature, list[int | None]]


def resolve(
    name: str, arguments: Sequence[Typed], keywords: Sequence[str], site: Site | None, spelled: Sequence[str]
) -> Typed | None:
    """The typed operation, or None if no signature fits. A union is split into a case for each variant."""
    if failing := next((each for each in arguments if each.type == NEVER), None):
        return failing
    known = map(signatures.read, spelled)
    fits = [(each, order) for each in known if (order := each.arranged(len(arguments), keywords)) is not None]
    if UNKNOWN in (each.type for each in arguments):
        results = {each.result for each, _ in fits}
        return Failure(results.pop() if results in ({types.BOOL}, {types.INT}) else UNKNOWN, "")
    for at, each in enumerate(arguments):
        if each.type.kind == "union" and (not fits or any(_needs_one_type(fit, at) for fit in fits)):
            return _split(
                lambda given: resolve(name, given, keywords, site, spelled), arguments, site, at, not keywords
            )
    if not keywords and (found := _by_position(name, arguments)):
        return found
    for signature, order in fits:
        defaults = (_default(each.default) for each in signature.parameters)
        given = [default if at is None else arguments[at] for at, default in zip(order, defaults, strict=True)]
        if not (fitted := signature.fitted([each.type for each in given])):
            continue
        result = types.bounded(fitted[1])
        if signature.function == "never":
            return Failure(NEVER, "an operation failed", site=site)
        if signature.function == "python":
            if any(types.holds(each.type, "answer") for each in arguments):  # a compiled answer lacks some fields
                return None
            return Callback(result, name, tuple(arguments), tuple(keywords), site=site)
        given = list(map(convert, given, fitted[0]))
        if signature.function == "same":
            return given[0]
        if signature.result.kind == "stream":
            return Primitive(result, signature.function, tuple(given), "stream")
        return Primitive(result, signature.function, tuple(given), "off board" if signature.may_leave_board else "")
    return None


def _default(value: object) -> Typed:
    if value is signatures.REQUIRED or value == ():
        return Pack(types.list_of(NEVER), ())
    return Literal(types.type_of(value, 1), value)


def _needs_one_type(fit: Fit, argument: int) -> bool:
    signature, order = fit
    return not signatures.is_open(signature.parameters[order.index(argument)].pattern)


def _split(
    typed: Callable[[Sequence[Typed]], Typed | None],
    arguments: Sequence[Typed],
    site: Site | None,
    at: int,
    is_in_order: bool,
) -> Typed | None:
    held = [each if isinstance(each, Variable | Literal) else Variable(each.type, fresh()) for each in arguments]
    local, branches = fresh(), []
    for variant in arguments[at].type.parts:
        branches.append(typed([*held[:at], Variable(variant, local), *held[at + 1 :]]))
    if not any(branches):
        return None
    if is_in_order and (whole := _taking_point(branches, arguments, at)):
        return whole
    unfit = Failure(NEVER, "an operation met a value of another type", site=site)
    common, alike = joined(*(each or unfit for each in branches))
    made: Typed = Cases(common, local, held[at], alike)
    for variable, value in reversed(list(zip(held, arguments, strict=True))):
        if isinstance(variable, Variable) and variable is not value:
            made = Binding(common, variable.name, value, made)
    return made


def _taking_point(branches: Sequence[Typed | None], arguments: Sequence[Typed], at: int) -> Typed | None:
    """The one call that the branches come to, if each only converts its cell or pair to a point."""
    calls = [each for each in branches if isinstance(each, Primitive) and len(each.arguments) == len(arguments)]
    if len(calls) < len(branches) or len({(each.function, each.type) for each in calls}) > 1:
        return None
    wanted = {tuple(each.type for each in call.arguments) for call in calls}
    if len(wanted) > 1 or (parameters := wanted.pop())[at] != types.POINT:
        return None
    return replace(calls[0], arguments=tuple(map(convert, arguments, parameters)))


def _by_position(name: str, arguments: Sequence[Typed]) -> Typed | None:
    """Operations on tuples and records whose result depends on which item is meant."""
    match name, arguments:
        case _, [Typed(whole) as record] if whole.kind in ("record", "answer") and name[0] == ".":
            fields: tuple[str, ...] = whole.label  # type: ignore[assignment]
            at = fields.index(name[1:]) if name[1:] in fields else -1
            return field(record, at) if at >= 0 else None
        case "[]", [Typed(whole) as items, Literal(types.INT, at)] if whole.kind == "tuple":
            return field(items, at % len(whole.parts)) if -len(whole.parts) <= at < len(whole.parts) else None
        case "[]", [Typed(whole) as items, Primitive(_, "slice", bounds)] if whole.kind == "tuple":
            return _part_of_tuple(items, bounds)
        case "exactly n", [Typed(whole) as items, Literal(_, count)] if whole.kind == "tuple":
            return items if count == len(whole.parts) else None
    return None


def _part_of_tuple(items: Typed, bounds: Sequence[Typed]) -> Typed | None:
    """A constant slice of a tuple that mixes types. As a list, its items would all be unions."""
    values = [each.value for each in bounds if isinstance(each, Literal) and each.type in (types.INT, types.NULL)]
    if len(values) < len(bounds) or values[2] == 0 or len(set(items.type.parts)) < 2:
        return None
    held = Variable(items.type, fresh())
    parts = tuple(field(held, at) for at in range(len(items.type.parts))[slice(*values)])
    whole = types.tuple_of(*(each.type for each in parts))
    return Binding(whole, held.name, items, Pack(whole, parts)) if parts else None
