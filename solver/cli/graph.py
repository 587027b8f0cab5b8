"""`puzzle graph`."""

from functools import partial
from pathlib import Path

import click

from solver.base import files
from solver.base.errors import TooManyStates
from solver.cli import authoring, common


@click.command("graph")
@authoring.file_argument
@authoring.words_argument
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="A .graphml, .dot or .json file.")
@partial(authoring.max_states_option, 20_000)
@authoring.data_options
@common.limit_options
def command(
    file: str,
    words: tuple[str, ...],
    output: Path,
    max_states: int,
    settings: tuple[str, ...],
    judge_input: str | None,
    case: int | None,
    pick: str | None,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Write every reachable state and move to a graph file."""
    from solver.queries.state_graphs import list_graph
    from solver.views.graph_files import WRITERS

    writer = WRITERS[files.ending_of(output, WRITERS)]
    with common.limits_with_progress(time_limit, memory_limit):
        puzzle, queries = authoring.open_case(file, words, settings, judge_input, case, pick)
        question = authoring.graph_question(puzzle, authoring.one_query(queries))
        try:
            graph = list_graph(question, max_states)
        except TooManyStates as error:
            return common.complain(f"{error}\n  {authoring.TOO_MANY}", common.STOPPED)
        files.write(output, writer(graph))
    print(f"{output}: {graph.size:,} states, {len(graph.targets):,} moves")
    return common.ANSWERED
