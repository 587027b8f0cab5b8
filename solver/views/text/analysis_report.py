"""`puzzle analyze`'s findings in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from solver.base.errors import counted
from solver.views.text.answers import clue_lines, described, listed_lines, show_answer, value_text

_MOST_LISTED = 12


def _listed(heading: str, items: Sequence[str]) -> Iterator[str]:
    return listed_lines(heading, items, _MOST_LISTED)


def graph_report(found: Mapping[str, Any]) -> Iterator[str]:
    yield f"states: {found['states']:,}"
    yield f"transitions: {found['transitions']:,}"
    yield f"branching: {found['branching']['mean']:g} on average, {found['branching']['most']:,} at most"
    yield f"depth: {value_text(found['depth'])}"
    yield f"moves that never apply: {', '.join(found['unused_moves']) or 'none'}"
    if found["goals"] is None:
        yield "there is no goal"
    elif found["goals"]:
        routes, hardest = found["best_routes"], found["hardest_start"]
        yield f"goal states: {found['goals']:,}"
        yield f"least cost: {found['cost']:,}"
        yield "best routes: " + ("endlessly many, by moves that cost 0" if routes is None else f"{routes:,}")
        yield f"dead ends: {found['dead_ends']:,}"
        yield f"hardest start: cost {hardest['cost']:,}, from {described(hardest['state']._items(), 400)}"
    else:
        yield "no solution"
        yield from _listed("no reachable state meets", found["unmet_goals"])
        yield from _listed("each of these can be met, but never all at once", found["conflicting_goals"])


def constraints_report(found: Mapping[str, Any]) -> Iterator[str]:
    yield f"variables: {found['variables']:,}"
    yield "no solution" if not found["solvable"] else "exactly one solution" if found["unique"] else "several solutions"
    yield from _listed("two of them differ in", [each["words"] for each in found["differences"]])
    yield from _listed("these variables have no possible value", found["empty_domains"])
    if not (found.get("conflicting_clues") or found.get("conflicting_rules")):
        yield from _listed("these constraints conflict, and would not if any one were dropped", found["conflict"])


def _setters_report(found: Mapping[str, Any]) -> Iterator[str]:
    if found["guesses"] is not None and "states" not in found:
        guesses = counted(found["guesses"], "guess", "guesses") if found["guesses"] else "no guess"
        yield f"difficulty: {found['difficulty']:,}, with {guesses}"
    if found["forced"] is not None:
        yield show_answer("what is forced", found["forced"]).replace(": found", ":", 1)
    yield from listed_lines("these rules conflict", found["conflicting_rules"])
    yield from clue_lines(found["conflicting_clues"], found["culprits"], found["spare_clues"], found["smallest"])


def whole_report(found: Mapping[str, Any]) -> Iterator[str]:
    if "states" in found:
        yield from graph_report(found)
        if found["difficulty"] is not None:
            yield f"difficulty: {found['difficulty']}"
    if "variables" in found:
        yield from constraints_report(found)
        yield from _setters_report(found)
