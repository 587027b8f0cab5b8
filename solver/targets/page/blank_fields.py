"""The fields of a form, for the variables that have no place on a board."""

from collections.abc import Iterator, Sequence

from solver.language.scope import Scope
from solver.queries.wording import Words
from solver.targets.page.blank_sources import Source, Table
from solver.targets.page.blanks import MOST_CHOICES, BlankGroup
from solver.targets.page.variables import Variable
from solver.values.base import Value
from solver.views.scene.pieces import spelling
from solver.views.scene.scenes import Values
from solver.views.svg.captions import in_words, named


def _entry(value: Value, is_ticked: bool) -> str:
    """A box that is not ticked has no entry."""
    return "" if is_ticked and not value else in_words(value, 1000).strip() or "(blank)"


def _source(variable: Variable, is_ticked: bool) -> Source:
    table: Table = {}
    for row, value in enumerate(variable.domain):
        if entry := _entry(value, is_ticked):
            table.setdefault(entry, []).append(row)
    return Source((variable,), table)


def _label(scope: Scope, variable: Variable) -> tuple[str, str]:
    """A field's heading and its name."""
    name, index = variable.name, variable.index
    if scope.rulebook.variables[name].called:
        return "", Words(scope).of_variable(name if index is None else (name, index))
    return ("", named(name)) if index is None else (named(name), in_words(index))


def fields_of(scope: Scope, name: str, variables: Sequence[Variable], found: Sequence[Values]) -> Iterator[BlankGroup]:
    """A group for the variables of a family that have one domain. With no choices, the value is typed."""
    by_choices: dict[tuple[Value, ...], list[Variable]] = {}
    for each in variables:
        if each.name == name:
            by_choices.setdefault(each.domain if len(each.domain) <= MOST_CHOICES else (), []).append(each)
    words = scope.rulebook.variables[name].words
    for domain, members in by_choices.items():
        is_ticked = not words and len(domain) == 2 and all(isinstance(each, bool) for each in domain)
        placed = {(named(name), "" if each.index is None else in_words(each.index)): each for each in members}
        drawn = ({at: _entry(each.value_in(values), is_ticked) for at, each in placed.items()} for values in found)
        pictures = [{at: entry for at, entry in each.items() if entry} for each in drawn]
        sources = {at: [_source(each, is_ticked)] for at, each in placed.items()}
        choices = {key: {"symbol": words.get(spelling(v))} for v in domain if (key := _entry(v, is_ticked))}
        labels = [_label(scope, each) for each in placed.values()]
        yield BlankGroup("field", pictures, sources, list(placed), choices, labels)
