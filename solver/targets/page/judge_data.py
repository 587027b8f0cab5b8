"""What a page needs, beside the compiled constraints, to judge entries. `player/pack.d.ts` describes it."""

from collections.abc import Sequence

from solver.targets.page.blank_sources import Source
from solver.targets.page.blank_words import RuleWords
from solver.targets.page.blanks import BlankGroup
from solver.targets.page.cell_tests import TESTED
from solver.targets.page.judge_compiling import AIM, CompiledJudge
from solver.targets.page.levels import Data
from solver.values.base import Value


def judge_data(judge: CompiledJudge, groups: Sequence[BlankGroup], words: RuleWords) -> Data:
    tables: dict[Value, int] = {}
    tested = {(each.index,): each for each in judge.variables if each.name == TESTED}

    def as_data(source: Source) -> tuple[list[int], int]:
        table = tuple((entry, tuple(rows)) for entry, rows in source.table.items())
        return [each.number for each in source.variables] or [0], tables.setdefault(table, len(tables))

    def sources_of(group: BlankGroup, place: Value) -> list[object]:
        if group is groups[0] and place in tested:
            return [as_data(Source((tested[place],), {key: [1] for key in group.choices}))]
        return list(map(as_data, group.all_sources.get(place, [])))

    blanks = [sources_of(group, place) for group in groups for place in group.places]
    every = ((group, set(group.places)) for group in groups)
    bare = [sources_of(group, place) for group, places in every for place in group.sources or () if place not in places]
    pieces = groups[0].all_sources
    ties = [(each.number, list(map(as_data, pieces.get(place, [])))) for place, each in tested.items()]
    domains = [words.of_domain(each) for each in judge.variables if each.name != TESTED]
    domains += [next(filter(None, domains), None)] * len(tested)  # a cell that no piece can cover
    return {
        "sizes": [1, *(len(each.domain) for each in judge.variables)],
        "domains": [None, *domains],
        "rules": [words.of_rule(*rule) | ({"isAim": True} if rule.name == AIM else {}) for rule in judge.rules()],
        "sources": blanks,
        "bare": bare,
        "ties": ties,
        "tables": list(tables),
    }
