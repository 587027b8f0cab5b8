"""The `game` section: who plays, whose turn it is, and how play ends."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from solver.core import tree
from solver.core.tree import And, Constant, If, Let, Local, Rule, Test, apply, fresh
from solver.language import keys
from solver.language.expressions.reader import Expression, Reader, name_fault
from solver.language.sections import read_condition
from solver.language.yaml.source import Entry, is_empty, is_null

# How a position stands for the player to move. `engines/native/search/game.hpp` has the same numbers.
WIN, LOSS, DRAW, UNSETTLED = 1, -1, 0, 2
RESULTS = {"win": WIN, "loss": LOSS, "draw": DRAW}
_CONDITIONS = {"won": WIN, "lost": LOSS, "drawn": DRAW}


@dataclass(eq=False)
class GameSection:
    """The section. `written` has its expressions by key, and the engines run those derived from them here."""

    written: dict[str, Expression]
    names_players: bool

    def expressions(self) -> Iterator[Expression]:
        return iter(self.written.values())

    def of_state(self) -> Iterator[Expression]:
        return (each for key, each in self.written.items() if key != "players")

    def _derived(self, key: str, make: Callable[[tree.Node], tree.Node]) -> Expression:
        written, value = self.written[key], Local(fresh(key))
        return Expression(Let(value.name, written.core, make(value), site=written.core.site), written.place)

    def _error(self, key: str, what: str, value: tree.Node) -> tree.Node:
        shown = apply("f'{:}'", value, Constant(ord("r")), Constant(""))
        message = apply("f''", Constant(f"`{key}` must be {what}, not "), shown)
        return apply("error", message, like=self.written[key].core)

    def _player(self, number: int) -> tree.Node:
        match players := self.written["players"].core:
            case tree.Apply("[,]", [Constant(), Constant()] as pair):
                return pair[number]
        return apply("[]", players, Constant(number), like=players)

    def _which(self, value: tree.Node, otherwise: tree.Node) -> tree.Node:
        first, second = (apply("==", value, self._player(number)) for number in (0, 1))
        return If(first, Constant(0), If(second, Constant(1), otherwise))

    @cached_property
    def winners(self) -> Expression:
        """The list of who can win: the first player, the second, and null."""

        def checked(players: tree.Node) -> tree.Node:
            pair = [apply("[]", players, Constant(number)) for number in (0, 1)]
            is_two = apply("==", apply("len", players), Constant(2))
            are_named = [apply("is not", each, Constant(None)) for each in pair]
            fault = self._error("players", "a list of two different values", players)
            return If(And((is_two, apply("!=", *pair), *are_named)), apply("[,]", *pair, Constant(None)), fault)

        return self._derived("players", checked)

    @cached_property
    def side(self) -> Expression | None:
        """0 or 1, for the player to move. None if the file has no `turn`, and the players alternate."""
        if "turn" not in self.written:
            return None
        return self._derived("turn", lambda it: self._which(it, self._error("turn", "one of the `players`", it)))

    @cached_property
    def ending(self) -> Expression:
        """`WIN`, `LOSS`, `DRAW` or `UNSETTLED` for the player to move, by the conditions alone."""
        rest: tree.Node = Constant(UNSETTLED)
        for key, result in reversed(_CONDITIONS.items()):
            if key in self.written:
                rest = If(self.written[key].core, Constant(result), rest, site=self.written[key].core.site)
        if not (self.side and "winner" in self.written):
            return Expression(rest, self.written["players"].place)
        side = self.side.core

        def by_winner(winner: tree.Node) -> tree.Node:
            number = self._which(winner, self._error("winner", "one of the `players`, or null", winner))
            result = If(apply("==", number, side), Constant(WIN), Constant(LOSS))
            return If(apply("is", winner, Constant(None)), rest, result)

        return self._derived("winner", by_winner)

    @cached_property
    def stuck(self) -> Expression:
        """`WIN`, `LOSS` or `DRAW` for a player who has no move."""

        def result(word: tree.Node) -> tree.Node:
            made = self._error("stuck", "'win', 'loss' or 'draw'", word)
            for name, number in RESULTS.items():
                made = If(apply("==", word, Constant(name)), Constant(number), made)
            return made

        if self.when_stuck == UNSETTLED:
            return self._derived("stuck", result)
        return Expression(Constant(self.when_stuck), self.written["stuck"].place)

    @property
    def when_stuck(self) -> int:
        """What `stuck` gives, if that is the same in every position; otherwise `UNSETTLED`."""
        word = self.written["stuck"].core
        return RESULTS.get(word.value, UNSETTLED) if isinstance(word, Constant) else UNSETTLED

    def guarded(self, rule: Rule) -> Rule:
        """The move with one more clause, its first: that the game is not over."""
        return replace(rule, clauses=(Test(apply("==", self.ending.core, Constant(UNSETTLED))), *rule.clauses))


def _is_word(node: Node) -> bool:
    return isinstance(node, ScalarNode) and name_fault(node.value) is None


def read_game(reader: Reader, entry: Entry) -> GameSection:
    source, place = reader.source, reader.source.place(entry.key)
    if not isinstance(entry.value, MappingNode):
        raise source.error(entry.key, "`game` must be a map", "if the last to move wins, write `game: {stuck: loss}`")
    found = source.entries(entry.value, "`game`", keys.GAME)
    if "turn" in found and "players" not in found:
        mend = "list the two values that it takes, as in `players: [X, O]`"
        raise source.error(found["turn"].key, "`turn` needs `players`", mend)
    if "winner" in found and "turn" not in found:
        mend = "say whose turn it is, or use `won` and `lost`, which speak of the player to move"
        raise source.error(found["winner"].key, "`winner` needs `turn`", mend)

    def read(key: str, node: Node) -> Expression:
        if key == "stuck" and isinstance(node, ScalarNode) and node.value in RESULTS:
            return Expression(Constant(node.value), source.place(node))
        if key == "players" and isinstance(node, SequenceNode) and all(map(_is_word, node.value)):
            return Expression(apply("[,]", *(Constant(each.value) for each in node.value)), source.place(node))
        if is_empty(node) or (is_null(node) and key != "winner"):
            raise source.error(found[key].key, f"`{key}` is empty", "give it an expression, or leave it out")
        return read_condition(reader, node) if key in _CONDITIONS else reader.expression(node)

    usual = {"players": apply("[,]", Constant("first"), Constant("second")), "stuck": Constant("loss")}
    written = {key: Expression(value, place) for key, value in usual.items()}
    return GameSection(written | {key: read(key, each.value) for key, each in found.items()}, "players" in found)
