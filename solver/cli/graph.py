"""`puzzle graph`."""

from functools import partial
from pathlib import Path

import click

from solver.cli import authoring, common


@click.command("graph")
@authoring.file_argument
@click.argument("query", required=False)
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="A .graphml, .dot or .json file.")
@partial(authoring.max_states_option, 20_000)
@authoring.data_options
@common.limit_options
def command(
    file: str,
    query: str | None,
    output: Path,
    max_states: int,
    settings: tuple[str, ...],
    judge_input: str | None,
    case: int | None,
    time_limit: float | None,
    memory_limit: float | None,
) -> int:
    """Write every reachable state and move to a graph file."""
    from solver.graphs.graph import TooManyStates
    from solver.queries.graph import space_of
    from solver.views.exports import WRITERS, numbered_graph

    writer = WRITERS[authoring.output_format(output, WRITERS)]
    with common.watching(time_limit, memory_limit):
        space = space_of(authoring.graph_question(authoring.open_case(file, settings, judge_input, case), query))
        try:
            graph = numbered_graph(space, max_states)
        except TooManyStates as error:
            return common.complain(f"{error}\n  {authoring.TOO_MANY}", common.STOPPED)
        authoring.write(output, writer(graph))
    print(f"{output}: {len(graph):,} states, {graph.number_of_edges():,} moves")
    return common.ANSWERED
