"""`puzzle play`."""

import sys
from functools import partial

import click

from solver.base.errors import PuzzleError
from solver.cli import authoring, common, streams


@click.command("play")
@authoring.file_argument
@authoring.words_argument
@click.option("--as", "player", metavar="PLAYER", help="Your side in a game of two. Default: whoever moves first.")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same throws. Default: new ones.")
@authoring.data_options
@common.engine_option
@common.limit_options
def command(
    file: str,
    words: tuple[str, ...],
    player: str | None,
    seed: int | None,
    settings: tuple[str, ...],
    judge_input: str | None,
    case: int | None,
    pick: str | None,
    engine: str,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Play a puzzle in the terminal, or a game against the program. The limits hold for each turn."""
    from solver.queries.default_question import played_query, valued_query
    from solver.queries.instructions import instructions
    from solver.tools.play import keyboard
    from solver.tools.play.opponent import Opponent
    from solver.tools.play.playthrough import Playthrough
    from solver.tools.play.terminal_game import TerminalGame
    from solver.tools.play.terminal_play import TerminalPlay
    from solver.tools.play.terminal_scores import TerminalScores
    from solver.views.text.text_boards import printable

    limits = partial(common.limits_with_progress, time_limit, memory_limit)
    with limits():
        puzzle, queries = authoring.open_case(file, words, settings, judge_input, case, pick)
        book = puzzle.rulebook
        query = authoring.one_query(queries) or next((k for k, v in book.queries.items() if v.kind == "outcome"), None)
        if not query and (played := played_query(book)) and played.traits.is_valued:
            query = played.name
        playthrough = Playthrough(authoring.graph_question(puzzle, query, engine), seed)
        if book.game and not (queries and playthrough.question.query.kind != "outcome"):
            opponent = Opponent(playthrough, time_limit, memory_limit)
            game: TerminalPlay = TerminalGame(playthrough, keyboard.has_keys(), limits, opponent, player)
        elif player is not None:
            raise PuzzleError("`--as` is for a game of two players, and this has one", mend="leave it out")
        elif valued := valued_query(book, playthrough.question.query):
            game = TerminalScores(playthrough, keyboard.has_keys(), limits, valued)
        else:
            game = TerminalPlay(playthrough, keyboard.has_keys(), limits)
    position = game.position()
    said = " ".join(instructions(playthrough.question, playthrough.space)).strip()
    about = f"{book.about}\n{said}".strip() or book.documents[0].text("about")
    top = [*map(printable, filter(None, [puzzle.title, *about.splitlines()])), *game.instructions(), ""]
    screen = streams.verbatim(sys.stdout)

    def show(lines: list[str]) -> None:
        screen.write("\x1b[H\x1b[2J" if game.has_keys else "")
        print("\n".join(lines))

    try:
        with keyboard.entries(screen) as entries:
            show(top + position)
            if game.is_over:
                return common.ANSWERED
            for entry in entries:
                reply = game.enter(entry)
                if reply is None:
                    show((top if game.has_keys else []) + game.position())
                elif reply:
                    print(reply)
                if game.is_over or streams.output_failure():
                    break
    finally:  # however the game ends, the moves are not lost
        print("\n".join(["", *game.replay()]), flush=True)
    return common.ANSWERED
