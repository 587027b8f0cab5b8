"""What `show` draws of a puzzle and its answers."""

from collections.abc import Mapping, Sequence

from solver.base.errors import LimitReached, PuzzleError
from solver.queries.instance import Instance
from solver.values.base import Value
from solver.views.scene.scenes import makes_board
from solver.views.svg.figures import Figure, Picture
from solver.views.svg.step_page import page

ENDINGS = (".svg", ".html")


def queries_to_draw(puzzle: Instance, named: Sequence[str], is_unsolved: bool) -> list[str]:
    if is_unsolved and named:
        raise PuzzleError("an unsolved picture answers no query", mend="leave out one or the other")
    return [] if is_unsolved else [puzzle.query(name).name for name in named or puzzle.queries]


def picture_of(puzzle: Instance, engine: str, answers: Mapping[str, Value], with_data: bool) -> Picture:
    """A search that was stopped has its `LimitReached` for an answer. The data is also drawn if nothing else is."""
    picture = Picture(puzzle.scope_on(engine), puzzle.title, puzzle.rulebook.about)
    for name, answer in answers.items():
        if isinstance(answer, LimitReached):
            picture.figures.append(Figure(f"{name}: {answer}"))
        else:
            picture.add_answer(name, answer)
    if with_data or picture.is_blank:
        picture.add_data()
    if not picture.figures:
        for name in puzzle.rulebook.lets:
            if makes_board(picture.scope, name) and name not in puzzle.rulebook.varying:
                picture.scope[name]  # raises if a fault in the data kept the board from being made
        raise PuzzleError("there is nothing to draw: no board, die, net or answer", puzzle.rulebook.place)
    return picture


def file_text(picture: Picture, ending: str) -> str:
    return picture.svg() if ending == ".svg" else page(picture)
