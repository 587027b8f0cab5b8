"""For a setter, as text: what is forced, which clues are to blame, and the steps of an explanation."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from solver.base.errors import counted
from solver.queries.candidates import Candidates
from solver.queries.wording import Words, listed
from solver.values.records import Answer, Record
from solver.views.scene.partial import partial_scene
from solver.views.scene.scenes import SceneBuilder
from solver.views.text.text_boards import draw_panel, is_too_large
from solver.views.text.text_marks import printable

_WIDTH = 100
_MOST_VARIABLES, _MOST_VALUES = 60, 12


def forced_board(builder: SceneBuilder, candidates: Candidates) -> str | None:
    """The board, with its candidates in each open cell or else a `?`. None if the variables are on no board."""
    partial = partial_scene(builder, candidates.partial())
    if not partial.scene.panels or is_too_large((panel := partial.scene.panels[0]).board):
        return None
    if not (partial.undecided or panel.filled or panel.pieces or any(mark.varies for mark in panel.marks)):
        return None
    between = "" if all(len(text) == 1 for texts in partial.pencil.values() for text in texts) else ","
    panel.filled |= {cell: between.join(texts) for cell, texts in partial.pencil.items()}
    panel.differences = [mark for mark in partial.undecided if mark.kind.is_line or mark.cells[0] not in partial.pencil]
    return "\n".join(draw_panel(builder, panel))


def forced_lines(builder: SceneBuilder, candidates: Candidates) -> Iterator[str]:
    if board := forced_board(builder, candidates):
        yield board
        return
    words, keys = Words(builder.scope), candidates.model.keys
    for variable, key in enumerate(keys[:_MOST_VARIABLES]):
        values = [words.of_choice(key, each) for each in candidates.values_of(variable)]
        if len(values) > _MOST_VALUES:
            values[_MOST_VALUES - 2 :] = [f"{len(values) - _MOST_VALUES + 2:,} others"]
        yield printable(f"{words.of_variable(key)}: {listed(values, 'or')}")
    if len(keys) > _MOST_VARIABLES:
        yield f"and {len(keys) - _MOST_VARIABLES:,} more"


def explanation_verdict(answer: Answer) -> str:
    steps = answer.steps
    if steps and steps[-1].conclusion == "there is no solution":
        return "no solution"
    if not answer.solved and (hardest := answer._question.query.hardest) != "search":
        return f"not solved: after {counted(len(steps), 'step')}, none is left that is as easy as `{hardest}`"
    if not answer.solved:
        return f"several solutions; {counted(len(steps), 'step')} {'is' if len(steps) == 1 else 'are'} forced"
    guesses = f"with {counted(answer.guesses, 'guess', 'guesses')}" if answer.guesses else "by reasoning alone"
    return f"solved in {counted(len(steps), 'step')}, {guesses}; difficulty {answer.difficulty:,}"


def step_lines(steps: Sequence[Record]) -> Iterator[str]:
    margin = len(str(len(steps))) + 2
    if any(step.cells for step in steps):
        yield "(r2c3 is the cell in row 2 and column 3, from the top left)"
    for number, step in enumerate(steps, 1):
        yield _wrapped(step.conclusion, f"{number}. ".rjust(margin), margin)
        yield from (_wrapped(reason, " " * (margin + 2), margin + 4) for reason in step.reasons)


def _wrapped(words: str, start: str, margin: int) -> str:
    return fill(printable(words), _WIDTH, initial_indent=start, subsequent_indent=" " * margin, break_on_hyphens=False)
