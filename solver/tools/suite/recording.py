"""What `--update` records: which queries, and an answer as the data that `expect` holds."""

from collections.abc import Sequence
from functools import reduce

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.language.parts import Expectation
from solver.language.scope import Scope
from solver.queries.expectations import agrees, differences, spelled
from solver.values.base import Dict, Exposed, Value, ordered
from solver.values.boards import Board
from solver.values.reals import recorded
from solver.values.records import Answer, Record, plain
from solver.values.rows import read_rows

_SUCCESSES = ("found", "count", "legal", "solved")  # while one is false, an answer has little else to record


def unrecorded(scope: Scope, is_built_on: bool) -> list[str]:
    """The queries that should gain an expectation.

    A file that has some has already chosen among its rulebook's queries, and tests those that they build on.
    """
    book = scope.rulebook
    lacking, tested = book.needs.keys() - scope.data.keys(), book.reach(frozenset(book.expect))
    # A rulebook may leave its data open, but in a puzzle on top of one that is a mistake, to be reported.
    sections = book.documents[-1].sections.keys()
    is_open = is_built_on or not sections.isdisjoint(["needs", "judge", "generate"])
    is_puzzle = sections >= {"rules", "given"} and not is_open
    return [
        name
        for name, query in book.queries.items()
        if name not in tested
        and (not book.expect or query.place.file == book.name)
        and (is_puzzle or lacking.isdisjoint(book.reach(frozenset([name]))))
    ]


def as_data(value: Value, like: Value = None) -> Value:
    """The value as `expect` holds it, and where there is a choice, in the form of the old expectation `like`."""
    tick()
    if isinstance(value, Record):
        kept = [name for name in like if name in value._fields] if isinstance(like, dict) else []
        names = kept or _fields_to_record(value)
        return Dict({name: as_data(getattr(value, name), like[name] if kept else None) for name in names})
    if isinstance(value, Board):
        return _board(value, like)
    if isinstance(value, Exposed):
        return as_data(value._plain(), like)
    if isinstance(value, dict):
        old = {spelled(key): item for key, item in like.items()} if isinstance(like, dict) else {}
        return Dict({_key(key): as_data(item, old.get(spelled(key))) for key, item in value.items()})
    if isinstance(value, frozenset):
        return _in_old_order(tuple(map(as_data, ordered(value))), like)
    if isinstance(value, tuple):
        models = like if isinstance(like, tuple) and like else (None,)
        return tuple(as_data(item, models[min(index, len(models) - 1)]) for index, item in enumerate(value))
    return recorded(value) if isinstance(value, float) else plain(value)


def _fields_to_record(record: Record) -> list[str]:
    if not isinstance(record, Answer):
        return list(record._items())
    if "found" in record._fields and not record.found:
        return ["found"]
    names = ("unique", "complete") if _is_cut_short(record) else record._question.query.traits.recorded
    if not record._question.scope.rulebook.has_scores:
        names = tuple(name for name in names if name != "score")
    return [name for name in names if getattr(record, name, None) is not None] or [names[0]]


def _is_cut_short(value: Value) -> bool:
    return isinstance(value, Answer) and "complete" in value._fields and not value.complete


def _key(key: Value) -> Value:
    return key if key is None or type(key) in (int, bool) else spelled(key)


def _in_old_order(members: tuple[Value, ...], like: Value) -> tuple[Value, ...]:
    old = {item: index for index, item in enumerate(like)} if isinstance(like, tuple) else {}
    return tuple(sorted(members, key=lambda member: old.get(member, len(old))))


def _board(board: Board, like: Value) -> Value:
    cells = as_data(board._plain())
    wants_lists = isinstance(like, tuple) and any(isinstance(row, tuple) for row in like)
    if wants_lists or not all(isinstance(cell, str) and len(cell) == 1 for row in cells for cell in row):
        return cells
    rows = tuple(map("".join, cells))
    if isinstance(like, tuple):  # a row of digits may stand as a number
        return tuple(like[y] if y < len(like) and str(like[y]) == row else row for y, row in enumerate(rows))
    last_line_end = "" if isinstance(like, str) and not like.endswith("\n") else "\n"
    block = "\n".join(rows) + last_line_end
    return block if tuple(read_rows(block)) == rows else rows


def new_expectation(answers: Sequence[Value], old: Expectation | None) -> Value:
    """Data that the answer of every engine meets: the old expectation, if any, changed only where it differs."""
    answer = answers[0]
    data = old.value if old else as_data(answer)
    if old:
        for difference in differences(answer, old.value):
            _refuse_cut_short(answer, difference.path)
            data = _with(data, difference.path, as_data(difference.actual, difference.expected))
            if difference.path and difference.path[-1] in _SUCCESSES and difference.actual and not difference.expected:
                data = _with_new_fields(data, answer, difference.path[:-1])
    if not agrees(answer, data):
        raise PuzzleError("this answer cannot be written as data", mend="ask for a simpler value, such as its `str`")
    if not all(agrees(each, data) for each in answers[1:]):
        why = "the engines found different routes or solutions that are equally good"
        raise PuzzleError(why, mend="expect a cost or a count instead")
    return data


def _kind(value: Value) -> str | None:
    return value._question.query.kind if isinstance(value, Answer) else None


def has_no_solution(answer: Value) -> bool:
    if _kind(answer) in ("solutions", "plays"):
        return not answer.count
    return isinstance(answer, Answer) and "found" in answer._fields and not answer.found


def _refuse_cut_short(value: Value, path: tuple[Value, ...]) -> None:
    for step in path:
        if _is_cut_short(value) and step in ("count", "all"):
            mend = "raise or remove the `limit`, or expect `unique` or `complete` instead"
            raise PuzzleError(f"the query's `limit` cut `{step}` short, so it is not recorded", mend=mend)
        value = _part(value, step)


def _part(value: Value, step: Value) -> Value:
    """What one step of a difference's path leads to, or None."""
    if isinstance(value, Record):
        return getattr(value, step)
    if isinstance(value, dict):
        return next(item for key, item in value.items() if spelled(key) == step)
    return value[step] if isinstance(value, tuple) and step < len(value) else None


def _with_new_fields(data: Value, value: Value, path: tuple[Value, ...]) -> Value:
    """Adds what would be recorded afresh for the answer at `path`, so that a repaired puzzle is guarded by its cost."""
    answer, old = reduce(_part, path, value), reduce(_part, path, data)
    if not isinstance(answer, Answer):
        return data
    return _with(data, path, old | {name: item for name, item in as_data(answer).items() if name not in old})


def _with(data: Value, path: tuple[Value, ...], part: Value) -> Value:
    if not path:
        return part
    step, rest = path[0], path[1:]
    if isinstance(data, tuple):
        return (*data[:step], _with(data[step], rest, part), *data[step + 1 :])
    return Dict({key: _with(item, rest, part) if spelled(key) == step else item for key, item in data.items()})
