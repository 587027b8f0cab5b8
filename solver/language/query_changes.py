"""A query's `with` and `without`: the data that it replaces, and the moves and constraints that it drops."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from yaml import SequenceNode

from solver.base.errors import Place, PuzzleError, suggest
from solver.language.expressions.reader import Expression, Reader
from solver.language.yaml.source import Entry

KEYS = ("with", "without")


@dataclass(eq=False)
class Changes:
    data: dict[str, Expression] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)  # of the names in `data`
    dropped: dict[str, Place] = field(default_factory=dict)

    def faults(self, data: Collection[str], rules: Collection[str]) -> Iterator[PuzzleError]:
        """An error for each unknown name. `rules` are the names of the moves and the constraints."""
        for name, place in self.places.items():
            if name not in data:
                why = f"`with` replaces data, and `{name}` is not under `needs` or `given`"
                yield PuzzleError(why, place, suggest(name, data, "names"))
        for name, place in self.dropped.items():
            if name not in rules:
                yield PuzzleError(f"there is no move or constraint `{name}`", place, suggest(name, rules, "names"))


def read_changes(reader: Reader, found: Mapping[str, Entry], local: Mapping[str, str]) -> Changes | None:
    source, changes = reader.source, Changes()
    if "with" in found:
        for name, (key, node) in source.entries(found["with"].value, "`with`").items():
            changes.data[name], changes.places[name] = reader.expression(node, local), source.place(key)
    if "without" in found:
        names = found["without"].value
        for node in names.value if isinstance(names, SequenceNode) else [names]:
            changes.dropped[source.word(node, "the name of a move or a constraint")] = source.place(node)
    return changes if changes.data or changes.dropped else None
