"""The words beside a constraint puzzle: its own rules, and the data that its picture does not show."""

from collections.abc import Iterable
from pathlib import Path

from solver.base.errors import PuzzleError
from solver.language.documents import is_built_in
from solver.language.expressions.reader import Expression
from solver.language.scope import NO_LOCALS, Locals, Scope
from solver.queries.wording import Words, cells_of
from solver.targets.page.blank_hints import capitalised
from solver.targets.page.judge_compiling import wordings_of
from solver.targets.page.levels import Data, short_data
from solver.targets.page.progress_keys import is_own_data
from solver.targets.page.variables import Variable
from solver.views.svg.captions import named

_MOST_BESIDE_A_BOARD, _MOST_LISTED = 3, 40  # sentences of one constraint
_LONGEST_DATUM = 1000  # letters; the words of a fill-in crossword take room


class RuleWords:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._words = scope, Words(scope)

    def _sentence(self, says: Expression | None, local: Locals) -> str:
        try:
            return self._words.sentence(says, local) if says else ""
        except PuzzleError:
            if says and is_built_in(Path(says.place.file)):  # its words must not stop a puzzle that changes its rules
                return ""
            raise

    def of_rule(self, name: str, says: Expression | None, local: Locals) -> Data:
        """What a player is told when a rule is broken, and the cells that it is about."""
        return {"words": self._sentence(says, local) or named(name), "cells": _cells_in(local.values())}

    def of_domain(self, variable: Variable) -> Data | None:
        says = self._scope.rulebook.variables[variable.name].says
        return self.of_rule("", says, variable.local) if says else None

    def listed(self, has_board: bool) -> list[str]:
        """The sentences of the author's own constraints. A built-in rulebook has its rules in its `about`."""
        most, found = _MOST_BESIDE_A_BOARD if has_board else _MOST_LISTED, list[str]()
        for wording in wordings_of(self._scope.rulebook).values():
            if wording.says and not is_built_in(Path(wording.says.place.file)):
                bindings = self._scope.bindings(wording.clauses) if wording.clauses else [NO_LOCALS]
                said = list(dict.fromkeys(self._sentence(wording.says, local) for local in bindings))
                if len(said) <= most:
                    found += said
                elif not self._scope.rulebook.about:
                    found.append(f"{said[0].removesuffix('.')}, and so on")
        return list(dict.fromkeys(map(capitalised, found)))

    def data(self, drawn: Iterable[str]) -> list[tuple[str, str]]:
        """The data that the rules read, and that no picture or listed sentence shows. Our own defaults go unsaid."""
        book = self._scope.rulebook
        wordings = wordings_of(book).values()
        read = [each.whole for each in wordings if not each.says or is_built_in(Path(each.says.place.file))]
        read += [each.domain for each in book.variables.values() if is_built_in(Path(each.domain.place.file))]
        defaults = [name for name in book.needs if not is_own_data(self._scope, name)]
        return short_data(self._scope, read, [*drawn, *defaults], _LONGEST_DATUM)


def _cells_in(values: Iterable[object]) -> list[object]:
    return list(dict.fromkeys(cell for value in values for cell in cells_of(value)))
