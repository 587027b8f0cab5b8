"""The tasks that change no file: drawing a puzzle with its answers, analysing it, testing it, and its pages."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from solver.base.errors import LimitReached, PuzzleError, TooManyStates, describe
from solver.language.lints import run_lints
from solver.queries.analysis import analyze_graph
from solver.queries.conflicts import analyze_constraints
from solver.queries.default_question import graph_question
from solver.queries.expectations import differences
from solver.queries.instance import Instance
from solver.queries.judge.recorded import is_package_metadata
from solver.tools.generate.grading import is_a_level
from solver.tools.studio import setting
from solver.tools.studio.fields import fields_of
from solver.tools.studio.sheets import Contents, is_pencil_puzzle, painted, palettes_of
from solver.tools.studio.task_context import Message, TaskContext
from solver.tools.suite.discovery import find_jobs
from solver.tools.suite.job_tests import run_job
from solver.tools.suite.jobs import Outcome, Result, Settings
from solver.views.svg.figures import Figure, Picture
from solver.views.svg.step_page import page
from solver.views.text.analysis_report import constraints_report, graph_report

MOST_STATES = 1_000_000
_MOST_SHOWN = 8  # differences, or failed tests
_SECONDS_TO_BUILD = 10


@dataclass
class _Unanswered:
    why: str


def look(context: TaskContext, name: str) -> None:
    """Sends the puzzle, its picture, its answers and its analysis, each as soon as it is known."""
    opened = context.open(name)
    puzzle = opened.puzzle()
    context.send(
        "loaded",
        stamp=opened.stamp,
        role=puzzle.role,
        title=puzzle.title,
        about=puzzle.rulebook.about,
        plays=is_a_level(puzzle),
        paints=puzzle.role == "puzzle" and bool(fields_of(puzzle)),
        explains=bool(puzzle.rulebook.variables),
    )
    if puzzle.role == "puzzle":
        _examine(context, puzzle)


def look_at_painting(context: TaskContext, name: str, changes: Contents) -> None:
    """As `look` would, if the painting were saved. A query that fails on a half-made board does not hide the rest."""
    puzzle = painted(context.open(name), changes).puzzle()
    context.send("palettes", palettes=palettes_of(puzzle, fields_of(puzzle)))
    if not is_pencil_puzzle(puzzle):
        return _examine(context, puzzle, forgives=True)
    puzzle.check()
    setting.examine(context, puzzle)
    answers = answers_of(context, puzzle, forgives=True, names=puzzle.expectations)
    return context.send("answers", picture="", busy="", **_verdict(context, puzzle, answers))


def _examine(context: TaskContext, puzzle: Instance, forgives: bool = False) -> None:
    puzzle.check()
    run_lints(puzzle.scope)
    with suppress(PuzzleError, LimitReached):  # the answers will say what is wrong
        context.send("unsolved", picture=drawn(puzzle, {}))
    answers = answers_of(context, puzzle, forgives)
    known = {name: each for name, each in answers.items() if not isinstance(each, _Unanswered)}
    with context.fresh_limits():
        context.send("answers", picture=drawn(puzzle, answers), busy="Analysing…", **_verdict(context, puzzle, answers))
    with context.fresh_limits():
        analysis = _analysis(puzzle, known)
    if is_pencil_puzzle(puzzle) and analysis["figures"].get("solutions") == "unique":
        context.send("analysis", busy="Grading…", **analysis)
        with context.fresh_limits():
            analysis["figures"] |= setting.difficulty_of(puzzle)
    context.send("analysis", busy="", **analysis)
    if len(known) == len(answers) and psutil.Process().children():
        _finish_builds(context, Instance.of(puzzle.rulebook))


def _verdict(context: TaskContext, puzzle: Instance, answers: dict[str, Any]) -> Message:
    """How the answers stand to `expect`."""
    stopped = {name: each.why for name, each in answers.items() if isinstance(each, _Unanswered)}
    expected = {name: each for name, each in puzzle.expectations.items() if name not in stopped}
    with context.fresh_limits():
        unmet = [
            describe(difference.describe(name), None)
            for name, expectation in expected.items()
            for difference in differences(answers[name], expectation.value)
        ]
    return {
        "expected": len(expected),
        "unmet": unmet[:_MOST_SHOWN],
        "stopped": [f"{name}: {why}" for name, why in stopped.items()],
        "warnings": context.warnings(),
    }


def _finish_builds(context: TaskContext, puzzle: Instance) -> None:
    """Python beat the compiler. Searching again, and waiting for it this time, makes the next redraw quick."""
    with suppress(PuzzleError, LimitReached), context.finishing_builds(context.limits.seconds + _SECONDS_TO_BUILD):
        _picture(puzzle, {name: puzzle.ask(name) for name in puzzle.queries})
        if puzzle.rulebook.state:
            analyze_graph(graph_question(puzzle.scope), MOST_STATES)


def answers_of(
    context: TaskContext, puzzle: Instance, forgives: bool = False, names: Iterable[str] | None = None
) -> dict[str, Any]:
    """The answers of all the queries, or of those named. Once one is known, another's error may be forgiven."""
    answers = {}
    for name in puzzle.queries if names is None else names:
        try:
            with context.fresh_limits():
                answers[name] = puzzle.ask(name)
        except LimitReached as stop:
            answers[name] = _Unanswered(str(stop))
        except PuzzleError as error:
            if not (forgives and any(not isinstance(each, _Unanswered) for each in answers.values())):
                raise error.at(puzzle.query(name).place) from None
            answers[name] = _Unanswered(error.message)
    return answers


def _picture(puzzle: Instance, answers: dict[str, Any]) -> Picture:
    picture = Picture(puzzle.scope)
    for name, answer in answers.items():
        if isinstance(answer, _Unanswered):
            picture.figures.append(Figure(f"{name}: {answer.why}"))
        else:
            picture.add_answer(name, answer)
    picture.add_data()
    return picture


def drawn(puzzle: Instance, answers: dict[str, Any]) -> str:
    """SVG, or nothing if there is nothing to draw. A board that is too large leaves the reason in its place."""
    try:
        picture = _picture(puzzle, answers)
    except LimitReached as stop:
        picture = Picture(puzzle.scope)
        picture.figures.append(Figure(str(stop)))
    return picture.svg() if picture.figures else ""


def _analysis(puzzle: Instance, answers: dict[str, Any]) -> Message:
    """The `figures` that an author watches while painting, and all the `lines` of `puzzle analyze`."""
    figures, lines = dict[str, str](), list[str]()
    try:
        if puzzle.rulebook.state:
            found = analyze_graph(graph_question(puzzle.scope), MOST_STATES)
            figures.update(_graph_figures(found))
            lines += graph_report(found)
        if puzzle.rulebook.variables:
            found = analyze_constraints(puzzle.scope)
            figures["solutions"] = "none" if not found["solvable"] else "unique" if found["unique"] else "several"
            lines += constraints_report(found)
    except TooManyStates:
        lines.append(f"There are more than {MOST_STATES:,} states. `puzzle analyze` can go further.")
    except (PuzzleError, LimitReached) as error:  # the answers stand: their searches never came to this
        lines.append(str(error))
    return {"figures": figures or dict(_costs(puzzle, answers)), "lines": lines}


def _costs(puzzle: Instance, answers: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """What is known even of a graph that is too large to analyse."""
    for name, answer in answers.items():
        if (query := puzzle.query(name)).kind == "shortest" and not query.clauses:
            yield f"cost of {name}", f"{answer.cost:,}" if answer.found else "no route"


def _graph_figures(found: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if found["goals"] is not None:
        routes = found["best_routes"]
        yield "cost", "no route" if found["cost"] is None else f"{found['cost']:,}"
        yield "best routes", "endless" if routes is None else "unique" if routes == 1 else f"{routes:,}"
        yield "dead ends", f"{found['dead_ends']:,}"
    yield "states", f"{found['states']:,}"
    if found["difficulty"] is not None:
        yield "difficulty", str(found["difficulty"])


def test(context: TaskContext, name: str) -> Message:
    """A file's entry in the list. Its `status` is the worst of what `puzzle test` would say."""
    entry: Message = {}
    if is_package_metadata(Path(name)):
        return {"role": "other", "status": Outcome.SKIPPED, "messages": []}
    with suppress(PuzzleError):
        puzzle = context.open(name).puzzle()
        entry = {"role": puzzle.role, "title": puzzle.rulebook.documents[-1].text("title")}
        entry["is_level"] = is_a_level(puzzle)
    results = list[Result]()
    for job in find_jobs([name]):
        with context.finishing_builds(context.limits.seconds + _SECONDS_TO_BUILD):
            results += run_job(job, Settings())
    order = (Outcome.CRASHED, Outcome.BAD_INPUT, Outcome.FAILED, Outcome.STOPPED, Outcome.PASSED, Outcome.SKIPPED)
    return entry | {
        "status": min((each.outcome for each in results), key=order.index, default=Outcome.SKIPPED),
        "passed": sum(each.outcome is Outcome.PASSED for each in results),
        "messages": [each.message for each in results if each.outcome.is_trouble][:_MOST_SHOWN],
    }


def steps_page(context: TaskContext, name: str) -> Message:
    puzzle = context.open(name).puzzle()
    answers = answers_of(context, puzzle)
    with context.fresh_limits():
        return {"page": page(_picture(puzzle, answers))}
