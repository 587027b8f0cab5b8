"""The steps of `puzzle explain`, as hints: each with the blanks that it settles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.base.limits import ticking
from solver.engines.constraints.model.tables import members
from solver.language.scope import Scope
from solver.queries.explanation import Explanation
from solver.queries.uniqueness import own_query
from solver.targets.page.blank_sources import Source
from solver.targets.page.blanks import BlankGroup
from solver.targets.page.levels import Data
from solver.targets.page.variables import Variable
from solver.values.records import Record

_LONGEST_LIST = 40  # letters
_TRYING = "by trying each way to fill "


def capitalised(words: str) -> str:
    """As a sentence. The name of a cell stays as it is."""
    is_cell = words[:1] == "r" and words[1:2].isdecimal()
    return (words if is_cell else words[:1].upper() + words[1:]) + ("" if words.endswith(tuple('.?!"”')) else ".")


def _words(step: Record) -> str:
    """A page marks cells, so it leaves out what is known of them, and long lists of their names."""
    places, _, conclusion = step.conclusion.rpartition(": ")
    is_marked = step.cells and len(places) > _LONGEST_LIST and "; " not in places
    parts = [f"where it is marked: {conclusion}" if is_marked else step.conclusion]
    for reason in step.reasons:
        if reason.startswith(_TRYING) and len(reason) > len(_TRYING) + _LONGEST_LIST:
            parts.append(f"{_TRYING}the blanks nearby")
        elif not reason.startswith("known:"):
            parts.append(reason)
    return " ".join(map(capitalised, parts))


def _entries(source: Source, left: dict[int, set[int]]) -> set[str]:
    """What a source may still put in its blank, where `left` has the places that remain in each domain."""
    rows = {0}
    for each in source.variables:
        rows = {row * len(each.domain) + place for row in rows for place in left[each.number]}
    given = {entry: rows.intersection(its) for entry, its in source.table.items()}
    return {entry for entry, its in given.items() if its} | (
        {""} if sum(map(len, given.values())) < len(rows) else set()
    )


def _is_settled(sources: Sequence[Source], left: dict[int, set[int]]) -> bool:
    every = [_entries(each, left) for each in sources]
    return all(each == {""} for each in every) or any(len(each) == 1 and "" not in each for each in every)


def hints_of(
    scope: Scope, variables: Sequence[Variable], groups: Sequence[BlankGroup], is_unique: bool
) -> Iterator[Data]:
    """They end where a step would choose among several solutions."""
    query = replace(own_query(scope.rulebook, "explanation"), hardest="search" if is_unique else "what if")
    explanation = Explanation(scope, query, "auto")
    model, left = explanation.model, {each.number: set(range(len(each.domain))) for each in variables}
    blanks = [(place, (group.sources or {}).get(place, [])) for group in groups for place in group.places]
    numbers = {place: number for number, (place, _) in enumerate(blanks)}
    fed: dict[int, list[int]] = {}  # the blanks of each variable
    for number, (_, sources) in enumerate(blanks):
        for variable in (variable for source in sources for variable in source.variables):
            fed.setdefault(variable.number, []).append(number)
    settled = set[int]()
    for step, told in ticking(zip(explanation.steps, explanation.records, strict=True)):
        if step.method in ("choice", "contradiction"):
            return
        found = set[int]()
        for at, domain in step.narrowed.items():
            if at not in model.cell_tests:
                values = {model.domains[at].values[each] for each in members(domain)}
                left[at + 1] = {place for place in left[at + 1] if variables[at].domain[place] in values}
                found |= {n for n in fed.get(at + 1, ()) if n not in settled and _is_settled(blanks[n][1], left)}
            elif (place := (model.keys[at][1],)) in numbers and (is_unique or len(groups[0].choices) == 1):
                found.add(numbers[place])
        yield {
            "words": _words(told),
            "blanks": sorted(found - settled),
            "cells": told.cells,
            "fromCells": told.from_cells,
        }
        settled |= found
