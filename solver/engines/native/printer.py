"""Printing a typed tree as C++ over the runtime.

No text from a file reaches the source: a name keeps only its ASCII letters and digits, and text is spelled in numbers.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from solver.core import tree, typed, types
from solver.core.passes.compact_layouts import keep_layouts
from solver.core.passes.line_masks import mask_lines
from solver.core.passes.peephole import peephole
from solver.core.passes.sum_tables import is_every_cell, tabulate
from solver.core.tree import Clause
from solver.core.typed import Definition, Literal, Primitive, Typed
from solver.core.types import Type
from solver.engines.native.cpp_names import is_flat
from solver.engines.native.garbage import Freeing, freeing_in, freeing_in_move
from solver.engines.native.recursive_functions import Cycle, cycle_through
from solver.engines.native.statements import ERROR, RETURN, Statements

_USUAL_LENGTH, _MOST_RESERVED = 8, 64
# For each lifetime: which struct keeps such values, that struct's variable, and what `once` takes with it.
_HOMES = {
    "run": ("run", "run_values", "lasting"),
    "case": ("case", "case_values", "per_case"),
    "state": ("state", "now", "now"),
    "call": ("case", "case_values", ""),
}
_MOST_PLAIN_RULES = 4  # `search/keyed.hpp` compiles the moves a second time
_NAMES_CHOICES = Primitive(types.BOOL, "out.names_choices")
# The callbacks, by operation and types, that `runtime/lexicons.hpp` can mostly answer without Python.
_LOOK_UPS: dict[tuple[object, ...], str] = {
    ("in", types.TEXT, types.LEXICON): "has_word",
    ("not in", types.TEXT, types.LEXICON): "lacks_word",
    (".has_prefix()", types.LEXICON, types.TEXT): "starts_a_word",
    (".matching()", types.LEXICON, types.TEXT): "words_matching",
}
_EXTREMES = {
    **dict.fromkeys(("least", "least_or"), "Extreme<false>"),
    **dict.fromkeys(("greatest", "greatest_or"), "Extreme<true>"),
}
_SHORT_LOOP = 1200  # characters


class Printer(Statements):
    """Prints typed trees. `value` gives an expression, after printing the statements that must come before it."""

    namespace = "puzzle"

    def __init__(self, has_only_squares: bool) -> None:
        self._has_only_squares = has_only_squares
        super().__init__()
        self.inputs: list[typed.Input] = []
        self.callbacks: list[typed.Callback] = []
        self.failures: list[typed.Failure] = []
        self.slots: dict[str, list[tuple[str, str]]] = {"run": [], "case": [], "state": []}  # types and names
        self.state: Type | None = None  # once the moves are printed
        self._printed_moves: set[str] = set()
        self.needs_frame = False
        self.headers: set[str] = set()  # that only some rules need
        self._printed: dict[Definition, tuple[str, bool]] = {}  # its name, and whether it may leave the board
        self._constants: set[str] = set()  # the locals that are never assigned again
        self._places: dict[str, str] = {}  # for a loop over a board's cells, where the cell at hand is among them

    def entry(self, number: int, root: Typed) -> None:
        name = self.named(Definition("answer", root, "call", is_strict=True))
        work = f"[] {{ run_values = {{}}, forget_case(), send(Request::result, 0, {name}()); }}"
        self.functions.append(f"EXPORTED Status entry_{number}() {{\nreturn run({work});\n}}")

    def named(self, definition: Definition) -> str:
        """The name of a definition's C++ function, which is printed on first use."""
        return self._definition(definition)[0]

    def _enter(self, rule: Definition | tree.Rule) -> None:
        """A hook at the start of each function's body."""

    def _captured(self, node: Typed) -> tuple[list[str], str]:
        """The statements and the expression for a node, without printing the statements."""
        outer, self._body.lines = self._body.lines, []
        text = self.value(node)
        lines, self._body.lines = self._body.lines, outer
        return lines, text

    def _operands(self, nodes: Sequence[Typed]) -> list[str]:
        """The expressions for the nodes. One is stored first if a later one needs statements, to keep their order."""
        texts: list[str] = []
        for node in nodes:
            lines, text = self._captured(node)
            if lines:
                texts = list(map(self._held, texts))
            self._say(*lines)
            texts.append(text)
        return texts

    def _call(self, node: Primitive) -> str:
        return f"{node.function}({', '.join(self._operands(node.arguments))})"

    def value(self, node: Typed) -> str:
        cpp = self.cpp
        match node:
            case Literal(of, value):
                return cpp.literal(of, value)
            case typed.Variable(_, name):
                return "now.state" if name == typed.STATE else cpp.local(name)
            case Primitive(_, taker, [typed.Gather(_, "list") as items, *others]) if taker == "set_of" or (
                taker in _EXTREMES and items.item.type == types.INT
            ):
                return f"{taker}({', '.join([self._gather(items, taker), *self._operands(others)])})"
            case Primitive(effect="stream"):
                return f"collect({self._call(node)})"
            case Primitive(_, "item", [board, typed.Convert(_, typed.Variable(_, name))], "off board") if (
                place := self._places.get(cpp.local(name))
            ):
                return self._shared(f"item_at({self.value(board)}, {cpp.local(name)}, {place})", True)
            case Primitive(_, "item" | "step" | "step_back", _, effect) if effect or (
                node.type == types.CELL and node.function != "item"
            ):
                return self._shared(self._call(node), bool(effect))
            case Primitive(effect="off board"):
                return self._unless_off_board(self._call(node))
            case Primitive(effect="input"):
                return self._held(self._call(node))
            case Primitive():
                return self._call(node)
            case typed.Callback(of, _, arguments):
                self.callbacks.append(node)
                look_up = _LOOK_UPS.get((node.operation, *(each.type for each in arguments)))
                if look_up:
                    self.headers.add("engines/native/runtime/lexicons.hpp")
                head = f"{look_up or 'in_python'}<{len(self.callbacks) - 1}, {cpp.type(of)}>"
                return f"{head}({', '.join(self._operands(arguments))})"
            case typed.Input(of):
                self.inputs.append(node)
                return f"input<{cpp.type(of)}>({len(self.inputs) - 1})"
            case typed.Failure(of):
                self.failures.append(node)
                return f"as<{cpp.type(of)}>(failure({len(self.failures) - 1}))"
            case typed.Convert(of, value):
                return f"as<{cpp.type(of)}>({self.value(value)})"
            case typed.Pack(of, items):
                return cpp.pack(of, self._operands(items))
            case typed.Field(_, value, place):
                return f"field<{place}>({self.value(value)}{'' if value.type.kind == 'tuple' else '.fields'})"
            case typed.Choice():
                return self._choice(node)
            case typed.Binding(_, name, value, body):
                self._bind(name, value)
                return self.value(body)
            case typed.Cases():
                return self._cases(node)
            case typed.Gather():
                return self._gather(node)
            case typed.Steps():
                return self._steps(node)
            case typed.Use(_, definition, arguments):
                name, may_leave = self._definition(definition)
                given = self._operands(arguments)
                text = f"{name}({', '.join(['now', *given] if definition.reads_state else given)})"
                if definition in self._body.cycle:
                    text = self._held(f"recall_{text}")
                    self._say("if (is_unwinding) return {};")
                return self._unless_off_board(text) if may_leave else self._body.known.get(text, text)
            case typed.Store(_, definition, value, body):
                name = self.named(definition)
                _, home, arena = _HOMES[definition.lifetime]
                self._say(f"{home}.{name} = {{true, keep({self.value(value)}, {arena})}};")
                return self.value(body)
            case typed.Reference(_, definition):
                return self.named(definition)
            case typed.Moves():
                self._moves(node)
                return f"{node.name}{{}}"
        raise AssertionError(node)

    def _bind(self, name: str, value: Typed) -> None:
        text = self.value(value)
        whole = value
        while isinstance(whole, typed.Field):
            whole = whole.value
        is_held = isinstance(whole, typed.Variable) and whole.name in self._constants
        self._say(f"{self._constant(name, value.type, is_held)} = {text};")

    def _constant(self, name: str, of: Type, is_held: bool) -> str:
        """Declares a local. A large value that `is_held` elsewhere is not copied, since g++ would do that slowly."""
        self._constants.add(name)
        reference = "&" if is_held and not is_flat(of) else ""
        return f"const {self.cpp.type(of)}{reference} {self.cpp.declare(name)}"

    def _choice(self, node: typed.Choice) -> str:
        test = self.value(node.test)
        with self._scope():
            then_lines, then = self._captured(node.then)
        with self._scope():
            other_lines, otherwise = self._captured(node.otherwise)
        if not then_lines and not other_lines:
            if node.type == types.BOOL and (otherwise == "false" or then == "true"):
                return f"({test} && {then})" if otherwise == "false" else f"({test} || {otherwise})"
            return f"({test} ? {then} : {otherwise})"
        result = self._declared(node.type)
        self._say(f"if ({test}) {{", *then_lines, f"{result} = {then};")
        if other_lines or otherwise != "false":
            self._say("} else {", *other_lines, f"{result} = {otherwise};")
        self._say("}")
        return result

    def _cases(self, node: typed.Cases) -> str:
        union, result = self._held(self.value(node.value)), self._declared(node.type)
        for tag, branch in enumerate(node.branches):
            keyword = "if" if tag == 0 else "else if"
            with self._block(f"{keyword} ({union}.tag == {tag})"):
                self._say(f"const auto {self.cpp.declare(node.name)} = variant<{tag}>({union});")
                self._say(f"{result} = {self.value(branch)};")
        return result

    def _clauses(
        self, clauses: Sequence[Clause], inside: Callable[[], None], freeing: Freeing | None, builder: str = ""
    ) -> None:
        """Prints the clauses around `inside`. `builder` is given room for the items of the first loop."""
        if not clauses:
            return inside()

        def rest() -> None:
            self._clauses(clauses[1:], inside, freeing)

        match clauses[0]:
            case tree.Bind(name, Typed() as value):
                self._bind(name, value)
                rest()
            case tree.While(Typed() as condition):
                self._say(f"if (!({self.value(condition)})) break;")
                rest()
            case tree.Enter(_, [Typed() as state]):
                self._in_frame(state, rest)
            case tree.Test(Typed() as condition):
                with self._block(f"if ({self.value(condition)})"):
                    rest()
            case tree.For(str(name), Typed() as items):
                is_whole = all(isinstance(each, tree.Bind) for each in clauses[1:])
                self._loop(name, items, rest, freeing, builder, is_whole)
        return None

    def _in_frame(self, state: Typed, inside: Callable[[], None]) -> None:
        """Prints a block with a frame of its own. Its lets end with it, so they keep no garbage from being freed."""
        held, cached = self._held(self.value(state)), self.cpp.fresh("cached")
        with self._block():
            self._body.known = {}  # it has what was read from the frame outside
            self._say(f"const Int {cached} = values_cached;", f"[[maybe_unused]] Frame now({held});")
            inside()
            self._say(f"values_cached = {cached};")

    def _loop(
        self, name: str, items: Typed, inside: Callable[[], None], freeing: Freeing | None, builder: str, is_whole: bool
    ) -> None:
        cpp, source = self.cpp, self.cpp.fresh("items")
        is_stream = isinstance(items, Primitive) and items.effect == "stream"
        is_written_out = isinstance(items, typed.Pack) and 0 < len(items.items) <= _USUAL_LENGTH
        if isinstance(items, typed.Pack) and is_written_out:
            listed = ", ".join(self._operands(items.items))
            self._say(f"const {cpp.type(items.type.parts[0])} {source}[] = {{{listed}}};")
        else:
            listed = self._call(items) if isinstance(items, Primitive) and is_stream else self.value(items)
            self._say(f"auto {source} = {listed};")
        if builder:
            size = f"{source}.size" if is_whole else f"least({source}.size, {_MOST_RESERVED})"
            self._say(f"{builder}.reserve({_USUAL_LENGTH if is_stream or is_written_out else size});")
        if freeing:
            self._say(freeing.before.format(turn := cpp.fresh("turn")))
        item = self._constant(name, items.type.parts[0], is_held=not is_stream)
        head, taken = f"for ({item} : {source if is_written_out else f'each({source})'})", ""
        if is_stream:
            head, taken = f"while ({source}.more())", f"{source}.take()"
        elif is_every_cell(items):
            place = self._places[cpp.local(name)] = cpp.fresh("place")
            self._say(f"spend({source}.size);")
            head, taken = f"for (Int {place} = 0; {place} < {source}.size; {place}++)", f"{source}[{place}]"
        first = len(self._body.lines)
        with self._block(head):
            if taken:
                self._say(f"{item} = {taken};")
            inside()
            is_short = sum(map(len, self._body.lines[first:])) < _SHORT_LOOP
            is_four_ways = self._has_only_squares and isinstance(items, Primitive) and items.function == "directions"
            is_innermost = not any(each.startswith(("for ", "while ")) for each in self._body.lines[first + 1 :])
            if is_short and (is_four_ways or (is_written_out and is_innermost)):
                self._body.lines.insert(first, f"#pragma GCC unroll {_USUAL_LENGTH}")
            elif is_written_out:
                self._body.lines.insert(first, f"spend({_USUAL_LENGTH});")
            if freeing:
                self._say(freeing.after_turn.format(turn))

    def _gather(self, node: typed.Gather, taker: str = "") -> str:
        """`taker` is the function that a list is made for, if it has no use for all of the items."""
        done, builder = self.cpp.fresh("done"), ""
        is_needed = node.how == "next" and isinstance(node.start, typed.Failure)
        if node.how == "list":
            kind = _EXTREMES.get(taker) or f"Builder<{self.cpp.type(node.item.type)}>"
            self._say(f"{kind} {(builder := self.cpp.fresh('list'))};")
        result = builder or self._declared(node.type, "{}" if is_needed else self.value(node.start))

        def take() -> None:
            item = self.value(node.item)
            self._say(
                {
                    "list": f"{result}.push({item});",
                    "sum": f"{result} = add({result}, {item});",
                    "all": f"if (!({result} = {item})) goto {done};",
                    "any": f"if (({result} = {item})) goto {done};",
                    "next": f"{result} = {item};\ngoto {done};",
                }[node.how]
            )
            if node.until:
                self._say(f"if ({self.value(node.until)}) goto {done};")

        with self._block(), self._off_board_goes_to(ERROR):
            self._clauses(node.clauses, take, freeing_in(node.clauses, node.item, builder, taker == "set_of"), builder)
            if is_needed and not all(isinstance(each, tree.Bind) for each in node.clauses):
                self._say(f"{self.value(node.start)};")
        if node.how in ("all", "any", "next") or node.until:
            self._say(f"{done}:;")
        return f"{result}.list()" if builder else result

    def _steps(self, node: typed.Steps) -> str:
        start, each = self.value(node.start), self.cpp.type(node.start.type)
        so_far, steps = self.cpp.declare(node.name), self.cpp.fresh("list")
        self._say(f"{each} {so_far} = {start};")
        if node.lists_all:
            self._say(f"Builder<{each}> {steps};", f"{steps}.push({so_far});")

        in_turn = next((at + 1 for at, each in enumerate(node.clauses) if isinstance(each, tree.For)), 0)
        needs_ferry = in_turn and not (node.works_in_place or node.lists_all or is_flat(node.type))
        ferry = self.cpp.fresh("ferry") if needs_ferry else ""

        def take() -> None:
            self._say(f"{so_far} = {self.value(node.step)};")
            if node.lists_all:
                self._say(f"{steps}.push({so_far});")

        def ferried_turn() -> None:
            self._clauses(node.clauses[in_turn:], take, None)
            self._say(f"{so_far} = {ferry}.carry({so_far});")

        freeing = None
        if node.lists_all and (freeing := freeing_in(node.clauses, node.step, steps)):
            freeing = freeing._replace(after_turn=f"{freeing.after_turn}\n{so_far} = {steps}.items[{steps}.size - 1];")
        elif is_flat(node.type):
            freeing = freeing_in(node.clauses, node.step)
        with self._block(), self._off_board_goes_to(ERROR if node.is_strict else self._body.off_board):
            if ferry:
                self._say(f"Ferry {ferry};")
                self._clauses(node.clauses[:in_turn], ferried_turn, None)
                self._say(f"{so_far} = {ferry}.land({so_far});")
            else:
                self._clauses(node.clauses, take, freeing)
        return f"{steps}.list()" if node.lists_all else so_far

    def _definition(self, definition: Definition) -> tuple[str, bool]:
        if definition in self._printed:
            return self._printed[definition]
        if functions := cycle_through(definition):
            self._cycle(Cycle(functions, self.cpp))
            return self._printed[definition]
        cpp, lifetime = self.cpp, definition.lifetime
        name, result = cpp.fresh(definition.name), cpp.type(definition.body.type)
        self.needs_frame |= definition.reads_state
        body = _optimised(definition.body)
        assert isinstance(body, Typed)

        def fill() -> None:
            self._enter(definition)
            if sum(isinstance(each, typed.Use) and each.definition.lifetime == "call" for each in tree.walk(body)) > 1:
                self._say("spend(1);")  # calls within calls can take as long as any loop
            self._say(f"return {self.value(body)};")

        is_plain = lifetime == "call" and not _should_memoise(definition)
        is_stored, may_leave = isinstance(body, Primitive) and body.function == "stored", False
        with cpp.new_scope():
            listed = self._parameters(definition)
            head = f"static {result} {name if is_plain else f'find_{name}'}({listed})"
            if not is_stored:
                may_leave = self.function(head, ERROR if definition.is_strict else RETURN, fill)
        if not is_plain:
            home, slot, given = _HOMES[lifetime]
            self.slots[home].append((f"{'ByCell' if definition.parameters else 'Cached'}<{result}>", name))
            kept = f"once({slot}.{name}, {given or listed.split()[-1]}, find_{name})"
            kept = f"stored({slot}.{name})" if is_stored else kept
            self.functions.append(
                f"INLINE {result if definition.parameters else 'const auto&'} {name}({listed}) {{ return {kept}; }}"
            )
        self._printed[definition] = name, may_leave
        return name, may_leave

    def _parameters(self, function: Definition) -> str:
        """Declares them, and gives their list."""
        own = [f"const {self.cpp.type(its)} {self.cpp.declare(each)}" for each, its in function.parameters]
        return ", ".join(["Frame& now", *own] if function.reads_state else own)

    def _cycle(self, cycle: Cycle) -> None:
        self.headers.add("engines/native/runtime/recursion.hpp")
        for home, slot in cycle.slots():
            self.slots[home].append(slot)
        self.functions.append(cycle.declarations())
        self._printed |= {function: (name, cycle.may_leave_board) for function, name in cycle.names.items()}

        def fill(function: Definition) -> None:
            body = cycle.bodies[function]
            assert isinstance(body, Typed)
            self._enter(function)
            self._body.cycle = cycle.names
            self._say("spend(1);")
            self._say(f"return {self.value(body)};")

        for function, name in cycle.names.items():
            self.needs_frame |= function.reads_state
            with self.cpp.new_scope():
                head = f"INLINE {self.cpp.type(function.body.type)} find_{name}({self._parameters(function)})"
                self.function(head, RETURN, partial(fill, function))

    def _moves(self, moves: typed.Moves) -> None:
        if moves.name in self._printed_moves:
            return
        self._printed_moves.add(moves.name)
        self.state, calls = moves.type, []
        for number, rule in enumerate(moves.rules):
            name = self.cpp.fresh(rule.name)
            with self.cpp.new_scope():
                head = f"template <class Out> INLINE bool {name}(Frame& now, Out& out)"
                self.function(head, ERROR, lambda rule=rule: self._rule(_optimised(rule), moves))  # type: ignore[misc]
            calls.append(f"{name}(now, out)")
            if moves.marks_ends:
                calls.append(f"end_move(out, {number})")
        has_draws = moves.has_stakes or any(rule.draw for rule in moves.rules)
        is_plain = not (moves.are_joint or moves.marks_ends or has_draws) and len(moves.rules) <= _MOST_PLAIN_RULES
        is_unit = all(isinstance(rule.cost, Literal) and rule.cost.value == 1 for rule in moves.rules)
        lines = [
            f"struct {moves.name} {{",
            *(f"using {each} = {self.namespace}::{each};" for each in ("State", "Frame")),
            f"static constexpr bool unit_costs = {str(is_unit).lower()};",
            f"static constexpr bool are_joint = {str(moves.are_joint).lower()};",
            f"static constexpr bool are_plain = {str(is_plain).lower()};",
            "template <class Out> INLINE static bool offer(Frame& now, Out& out) {",
            f"return {' || '.join(calls) or 'false'};",
            "}",
            "[[gnu::noinline]] static bool moves(Frame& now, Successors<State>& out) { return offer(now, out); }",
            "};",
        ]
        self.functions.append("\n".join(lines))

    def _rule(self, rule: tree.Node, moves: typed.Moves) -> None:
        """Prints the body of a move's function, which returns true if no more successors are wanted."""
        assert isinstance(rule, tree.Rule)
        draw, label = rule.draw, cast(Typed, rule.label)
        if draw:
            label = typed.choice(_NAMES_CHOICES, cast(Typed, draw.label), label)
        offers = self.cpp.fresh("offers")
        counts_offers = not moves.are_joint and any(
            freeing_in_move(rule.clauses[at:], offers)
            for at, each in enumerate(rule.clauses)
            if isinstance(each, tree.For)
        )

        def offer() -> None:
            *state, cost = self._operands([each for each in (*rule.state, rule.cost) if isinstance(each, Typed)])
            after = self.cpp.pack(moves.type, state)
            if moves.has_stakes:
                after, cost = self._held(after), self._held(cost)
                score, weight = self._operands(
                    cast(list[Typed], [rule.score, draw.weight if draw else Literal(types.INT, 1)])
                )
                self._say(f"out.note({score}, {weight});")
            if counts_offers:
                self._say(f"{offers}++;")
            if moves.are_joint:
                after, cost = self._held(after), self._held(cost)
                is_added = f"!sieve.drops({after}) && out.add({after}, {cost})"
            else:
                is_added = f"out.add({after}, {cost})"
            with self._block(f"if ({is_added})"):
                self._say("if (out.is_full()) return true;")
                if moves.has_labels:
                    with self._off_board_goes_to(ERROR):
                        self._say(f"out.labels.push({self.value(label)});")

        def outcome(draw: tree.Draw) -> None:
            with self._off_board_goes_to(ERROR):
                self._clauses(draw.steps, offer, None)

        def choice() -> None:
            if moves.has_stakes:
                self._say("out.begin_choice();")
            if draw:
                binding(draw.clauses, partial(outcome, draw))
            else:
                offer()

        def binding(clauses: Sequence[Clause], inside: Callable[[], None]) -> None:
            """Prints up to the next loop, whose every turn is a binding of its own."""
            loop = next((at for at, each in enumerate(clauses) if isinstance(each, tree.For)), None)
            skip = self.cpp.fresh("skip")
            with self._block(), self._off_board_goes_to(skip):
                if loop is None:
                    self._clauses(clauses, inside, None)
                else:
                    freeing = freeing_in_move(clauses[loop:], offers) if counts_offers else None
                    self._clauses(clauses[: loop + 1], lambda: binding(clauses[loop + 1 :], inside), freeing)
            if skip in self._body.exits:
                self._say(f"{skip}:;")

        self._enter(rule)
        if moves.are_joint:
            self._say("const Sieve<State> sieve(out);")
        if counts_offers:
            self._say(f"Int {offers} = 0;")
        binding(rule.clauses, choice)
        self._say("return false;")


def _optimised(root: tree.Node) -> tree.Node:
    return keep_layouts(tabulate(mask_lines(peephole(root))))


def _should_memoise(function: Definition) -> bool:
    """Whether it is a function of one cell, with a loop in it and a small result."""
    result = function.body.type
    is_small = is_flat(result.parts[0] if result.kind == "list" else result)
    has_loop = any(isinstance(each, typed.Gather) for each in tree.walk(function.body))
    return (
        [its for _, its in function.parameters] == [types.CELL] and not function.reads_state and is_small and has_loop
    )
