"""Reading a move, with its draw and its phases."""

import ast
import re
from collections.abc import Collection, Mapping

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from solver.base.errors import PuzzleError, suggest
from solver.core.tree import Apply, Constant, Local, apply
from solver.language import keys
from solver.language.expressions.blocks import is_block
from solver.language.expressions.parsing import parse
from solver.language.expressions.reader import Expression, Reader, clauses_in
from solver.language.parts import (
    Chance,
    Loss,
    Move,
    MoveControls,
)
from solver.language.phases import Assignment, Phase, Step
from solver.language.sections import checked_name, read_condition, required
from solver.language.yaml.source import Entry, Source, is_empty, is_null

_TOTALS = ("cost", "score")  # that phases may add to
_PHASES_MEND = "write `then` as a list of phases: `- {}: ...`, with a `then` of its own"


def read_move(reader: Reader, entry: Entry, state: Collection[str]) -> Move:
    source, what = reader.source, f"the move `{entry.key.value}`"
    if loop := source.entries(entry.value, what).get("while"):
        raise source.error(loop.key, "`while` belongs to a phase, not to a move", _PHASES_MEND.format("while"))
    found = source.entries(entry.value, what, keys.MOVE)
    _require_then(source, entry, found, what)
    local: dict[str, str] = {}
    clauses = reader.clauses(found["for"].value, local) if "for" in found else None
    controls = _read_controls(reader, found, local)
    written = _written_steps(source, found)
    later = _after_the_draw(source, found, written)
    steps = _read_steps(reader, {name: node for name, node in written.items() if name not in later}, local)
    chance = None
    if "chance" in found:
        drawn = reader.clauses(found["chance"].value, local, "chance")
        chance = Chance(drawn, _read_steps(reader, later, local), None)
        chance.weight = reader.expression(found["weight"].value, local) if "weight" in found else None
        match chance.weight and chance.weight.core:
            case Apply("/") | Constant(float()):
                mend = "an outcome's probability is its share of the weights, so for 0.25 and 0.75 write 1 and 3"
                raise source.error(found["weight"].value, "a weight is an integer", mend)
    lets = {name for name, _ in (*steps, *(chance.steps if chance else ())) if name}
    phases = _PhaseReader(reader, state, isinstance(found["then"].value, SequenceNode))
    phases.read_then(then := Phase(), found["then"].value, local, lets)
    own = {key: reader.expression(found[key].value, local) for key in (*_TOTALS, "label") if key in found}
    for key, (total, first) in phases.totals.items():
        start = _checked_amount(key, own[key]) if key in own else Expression(Constant(0), first.place)
        then.steps.append((total, start))
        then.totals[key], own[key] = total, Expression(Local(total), start.place)
    cost, label, score = map(own.get, ("cost", "label", "score"))
    return Move(entry.key.value, source.place(entry.key), clauses, steps, then, cost, label, score, chance, controls)


def _read_controls(reader: Reader, found: Mapping[str, Entry], local: Mapping[str, str]) -> MoveControls:
    source, controls = reader.source, MoveControls()
    if "says" in found:
        controls.says = reader.sentence(found["says"].value, {})
    if "key" in found:
        controls.key = source.word(found["key"].value, "a key").lower()
        if not re.fullmatch(r"[^\s;]|space", controls.key):
            raise source.error(found["key"].value, "a key is one letter, digit or sign other than `;`, or `space`")
    if "tap" in found and "drag" in found:
        raise source.error(found["drag"].key, "a move takes `tap` or `drag`, not both")
    if "tap" in found:
        controls.tap = reader.expression(found["tap"].value, local)
    if "drag" in found:
        if not (isinstance(pair := found["drag"].value, SequenceNode) and len(pair.value) == 2):
            raise source.error(pair, "`drag` takes a list of two", "write `drag: [FROM, TO]`, each a cell or several")
        controls.drag = [reader.expression(each, local) for each in pair.value]
    return controls


def _require_then(source: Source, entry: Entry, found: Mapping[str, Entry], what: str) -> None:
    if is_empty(required(source, entry, found, "then", what)):
        mend = "indent its assignments under it; for a move that changes nothing, write `then: {}`"
        raise source.error(found["then"].key, "`then` is empty", mend)


def _written_steps(source: Source, found: Mapping[str, Entry]) -> dict[str | None, Node]:
    """The `let`s, by name, and the condition, in the order written."""
    written: dict[str | None, Node] = {}
    for key, (_, node) in found.items():
        if key in ("if", "while"):
            written[None] = node
        elif key == "let":
            for name, step in source.entries(node, "a move's `let`").items():
                written[checked_name(source, step.key, name)] = step.value
    return written


def _checked_amount(key: str, amount: Expression) -> Expression:
    return Expression(apply(f"{key} of", amount.core, like=amount.core), amount.place)


class _PhaseReader:
    """Reads one move's `then`. `totals` gets the local that sums the phases' costs or scores, and the first of them."""

    def __init__(self, reader: Reader, state: Collection[str], has_phases: bool) -> None:
        self._reader, self._source, self._state, self._has_phases = reader, reader.source, state, has_phases
        self.totals: dict[str, tuple[str, Expression]] = {}

    def read_then(self, phase: Phase, node: Node, local: dict[str, str], lets: Collection[str]) -> None:
        """Gives the phase its assignments, or its inner phases. They may assign the locals in `lets`."""
        if isinstance(node, SequenceNode):
            phase.phases = [self._phase(each, dict(local), lets) for each in node.value]
            return
        for each in self._source.entries(node, "`then`").values():
            try:
                phase.assignments.append(self._assignment(each, dict(local), lets))
            except PuzzleError as error:
                self._reader.errors.append(error)

    def _phase(self, node: Node, local: dict[str, str], lets: Collection[str]) -> Phase:
        reader, source, phase = self._reader, self._source, Phase()
        if not isinstance(node, MappingNode):
            raise source.error(node, "a phase must be a map", "write its assignments, as in `- at: at + d`")
        if not any(key.value in keys.LONG_PHASE for key, _ in node.value):
            self.read_then(phase, node, local, lets)
            return phase
        if all(key.value != "then" for key, _ in node.value):
            raise source.error(node, "this phase needs `then`", "put its assignments under `then`")
        for key in (key for key, _ in node.value if key.value in ("chance", "weight")):
            mend = "draw once, beside the move's `then`; the phases can use all the names that it draws"
            raise source.error(key, f"a phase cannot have `{key.value}`", mend)
        found = source.entries(node, "a phase", keys.PHASE)
        _require_then(source, found["then"], found, "a phase")
        if "if" in found and "while" in found:
            mend = "join them with `and`, or put a phase with the `if` under `then`"
            raise source.error(found["if"].key, "a phase takes `while` or `if`, not both", mend)
        phase.clauses = reader.clauses(found["for"].value, local) if "for" in found else None
        phase.steps, phase.is_while = _read_steps(reader, _written_steps(source, found), local), "while" in found
        for key in (each for each in _TOTALS if each in found):
            phase.assignments.append(self._addition(key, reader.expression(found[key].value, local)))
        self.read_then(phase, found["then"].value, local, {*lets, *(name for name, _ in phase.steps if name)})
        return phase

    def _addition(self, key: str, amount: Expression) -> Assignment:
        total, _ = self.totals.setdefault(key, (self._reader.new_local(key), amount))
        added = apply("+", Local(total), _checked_amount(key, amount).core, like=amount.core)
        return Assignment(total, [], None, Expression(added, amount.place))

    def _assignment(self, entry: Entry, local: dict[str, str], lets: Collection[str]) -> Assignment:
        reader, place = self._reader, self._source.place(entry.key)
        if entry.key.value in ("for", "while", "if"):
            why = f"`{entry.key.value}` cannot stand among assignments"
            raise PuzzleError(why, place, _PHASES_MEND.format(entry.key.value))
        target, clauses = reader.target(entry.key, local)
        indexes: list[Expression] = []
        while isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
            indexes.insert(0, reader.checked(target.slice, local, place))
            target = target.value
        if not isinstance(target, ast.Name):
            why = "`then` assigns to a state variable or an item in one"
            raise PuzzleError(why, place, "write `at` or `tiles[gap]`")
        variable = target.id if target.id in self._state or target.id not in local else local[target.id]
        if variable not in self._state and not (self._has_phases and variable in lets):
            mend = suggest(target.id, self._state, "state variables")
            if target.id in keys.PHASE and self._has_phases:
                mend = f"beside a phase's `{target.id}`, put its assignments under `then`"
            raise PuzzleError(f"`{target.id}` is not a state variable", place, mend)
        return Assignment(variable, indexes, clauses, reader.expression(entry.value, local))


def _after_the_draw(
    source: Source, move: Mapping[str, Entry], steps: Mapping[str | None, Node]
) -> dict[str | None, Node]:
    """Those of a move's `let`s that use a name which its `chance` draws, directly or through one another."""
    if "chance" not in move:
        if "weight" in move:
            raise source.error(move["weight"].key, "`weight` goes with `chance`", "say what is drawn, under `chance`")
        return {}
    if not re.search(r"\bin\b", source.word(move["chance"].value, "`chance`")):
        mend = "for a die, write `face in range(1, 7)`; for uneven odds, give each outcome a `weight` too"
        raise source.error(move["chance"].value, "`chance` names what is drawn, and from what", mend)
    clauses = clauses_in(source, move["chance"].value, "chance").generators
    unknown: set[str | None] = {
        node.id for clause in clauses for node in ast.walk(clause.target) if isinstance(node, ast.Name)
    }
    used = {name: set(_names_in(source, node)) for name, node in steps.items()}
    later: set[str | None] = set()
    while more := {name for name in steps.keys() - later if used[name] & (unknown | later)}:
        later |= more
    if None in later:
        why = f"`if` is tested before the draw, so it cannot use `{min(used[None] & (unknown | later))}`"
        raise source.error(steps[None], why, "to leave outcomes out, put an `if` in the clauses of `chance`")
    return {name: node for name, node in steps.items() if name in later}


def _read_steps(reader: Reader, waiting: dict[str | None, Node], local: dict[str, str]) -> list[Step]:
    """A move's `let`s, by name, and its `if`, in the order written.

    A step that cannot be read until a later `let` is known comes after it, since YAML libraries sort keys.
    """
    steps: list[Step] = []
    begun: dict[str | None, None] = {}  # a stack: each step waits for the one after it
    while waiting:
        name = next(reversed(begun)) if begun else next(iter(waiting))
        begun[name], node, known_errors = None, waiting[name], len(reader.errors)
        step = read_condition(reader, node, local) if name is None else reader.expression(node, local)
        mentioned = _names_in(reader.source, node) if reader.errors[known_errors:] else ()
        if wanted := next((each for each in mentioned if each in waiting and each not in begun), None):
            del reader.errors[known_errors:]
            begun[wanted] = None
            continue
        del waiting[name], begun[name]
        if name is not None:
            local[name] = reader.new_local(name)
        steps.append((name and local[name], step))
    return steps


def _names_in(source: Source, node: Node) -> list[str]:
    """The names that an expression uses and does not bind."""
    try:
        names = [each for each in ast.walk(parse(source, node)) if isinstance(each, ast.Name)]
    except PuzzleError:
        return []
    bound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return [name.id for name in names if name.id not in bound]


def require_named_losses(source: Source, section: Node) -> None:
    is_named = isinstance(section, MappingNode) and all(key.value != "if" for key, _ in section.value)
    if not (is_named or is_null(section)):
        raise source.error(section, "each way to lose needs a name", "write `lose: {caught: hero == mummy}`")


def read_loss(reader: Reader, entry: Entry) -> Loss:
    """An entry of `lose`: a condition, or a map with its `if` and `message`."""
    source, node = reader.source, entry.value
    usual = Expression(Constant(entry.key.value.replace("_", " ")), source.place(entry.key))
    if not isinstance(node, MappingNode) or is_block(node):
        return Loss(read_condition(reader, node), usual)
    what = f"the loss `{entry.key.value}`"
    found = source.entries(node, what, keys.LOSS)
    condition = read_condition(reader, required(source, entry, found, "if", what))
    if "message" not in found:
        return Loss(condition, usual)
    message = reader.expression(found["message"].value)
    return Loss(condition, Expression(apply("str", message.core, like=message.core), message.place))


def read_backward(reader: Reader, entry: Entry, moves: dict[str, Move], state: Collection[str]) -> dict[str, Move]:
    """The moves that undo `moves`. They are read as those are, unless they are the same."""
    source, node = reader.source, entry.value
    if isinstance(node, ScalarNode) and node.value == "moves":
        return moves
    if not isinstance(node, MappingNode) or not node.value:
        mend = "write them as under `moves`; if each move is undone by another, write `backward: moves`"
        raise source.error(entry.key, "`backward` holds the named moves that undo the others", mend)
    return {name: read_move(reader, each, state) for name, each in source.entries(node, "`backward`").items()}
