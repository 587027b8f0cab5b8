"""The table of the kinds of query. The module that answers a kind has its name, in `queries/kinds/`."""

from typing import Literal, NamedTuple

OPTIONS = {
    "value": "An expression whose value is the answer.",
    "find": "The kind of search.",
    "for": "Comprehension clauses; the answer is a list, one for each binding.",
    "until": "With `for`: a condition on `answer`. The list ends with the first answer that meets it.",
    "with": "Expressions for data that replaces the file's, for this query.",
    "without": "Moves or constraints that are dropped, for this query.",
    "start": "Start values that replace the file's.",
    "goal": "A goal that replaces the file's, and drops its estimate.",
    "estimate": "A lower bound on the cost that remains, or null where no goal can be reached.",
    "within": "The greatest cost, or the most moves of a game, inclusive.",
    "modulo": "A prime: the answer is the residue of its fraction.",
    "at_loss": "`end` if play also ends where it is lost. With `fail`, the default, no way that can lose is counted.",
    "first": "`moves` or `labels`: the order in which the first of several best routes is chosen.",
    "distinct": "An expression on a state or a solution, whose different values are counted.",
    "length": "The number of moves in a walk.",
    "moves": "The labels of the moves to make.",
    "illegal": "`stop` or `skip` at a move that does not apply.",
    "steps": "The most moves to make.",
    "minimize": "An expression on the variables to make least.",
    "maximize": "An expression on the variables to make greatest.",
    "prefer": "An expression on the variables to make as great as a short search can.",
    "limit": "The most solutions or plays to list.",
    "hardest": "The hardest kind of step that an explanation may take, from `direct` to `search`, the default.",
    "position": "The word game's position.",
    "where": "A condition on `play`.",
    "best_only": "Whether only the best plays are wanted.",
}

HARDEST = ("direct", "pencil marks", "cases", "what if", "long what if", "search")


class Kind(NamedTuple):
    """All that the rest of the program needs to know of a kind of query."""

    model: Literal["value", "graph", "constraints", "words"]
    options: tuple[str, ...]
    fields: tuple[str, ...] = ()
    required: tuple[str, ...] = ()  # options
    needs: tuple[str, ...] = ()  # sections of the file, beside those of its model
    recorded: tuple[str, ...] = ()  # the fields that `--update` writes, which say the most in the least room
    unsettled: tuple[str, ...] = ()  # the fields on which engines may differ, since several answers are right
    reads_goal: bool = True
    is_guided: bool = False  # it looks for a route to the goal, so an estimate or the planner can help
    seeks_solution: bool = False  # it tells whether the puzzle can be solved
    counts_solutions: bool = False
    names_moves: bool = False  # its search needs the labels of moves
    gives_reals: bool = False
    is_valued: bool = False  # it gives each state a value, from the chances and scores of the moves
    is_played: bool = False  # a published page lets the player solve it

    @property
    def has_route(self) -> bool:
        """Whether its answer has the moves and the states of one route."""
        return "moves" in self.fields and "states" in self.fields


_GRAPH = ("start", "goal", "estimate")
_ROUTE = ("cost", "moves", "states", "final")
_SEARCH = Kind("graph", _GRAPH, needs=("goal",), is_guided=True, seeks_solution=True, names_moves=True, is_played=True)
_VALUED = Kind("graph", ("start", "goal"), names_moves=True, is_valued=True, is_played=True)

VALUE = Kind("value", ("value",))
# Those that `find` takes.
KINDS = {
    "shortest": _SEARCH._replace(
        options=(*_GRAPH, "within", "first"),
        fields=("found", *_ROUTE, "proof"),
        recorded=("cost",),
        unsettled=("moves", "states", "final"),
    ),
    "all_shortest": _SEARCH._replace(
        options=(*_GRAPH, "within"),
        fields=("found", "cost", "count", "unique", "proof"),
        recorded=("cost", "count"),
        counts_solutions=True,
    ),
    "any_route": _SEARCH._replace(fields=("found", *_ROUTE, "proof"), recorded=("found",), unsettled=_ROUTE),
    "reachable": Kind(
        "graph",
        options=(*_GRAPH, "within", "distinct"),
        fields=("count", "depth", "states", "values"),
        recorded=("count", "depth"),
        unsettled=("states",),
        reads_goal=False,
    ),
    "walks": Kind(
        "graph",
        options=(*_GRAPH, "length"),
        fields=("count",),
        required=("length",),
        needs=("goal",),
        recorded=("count",),
    ),
    "replay": Kind(
        "graph",
        options=(*_GRAPH, "moves", "illegal"),
        fields=("legal", "solved", *_ROUTE, "refusal"),
        required=("moves",),
        recorded=("legal", "solved", "cost"),
        names_moves=True,
    ),
    "simulate": Kind(
        "graph",
        options=(*_GRAPH, "steps"),
        fields=("solved", "steps", "cost", "score", "final"),
        recorded=("solved", "steps", "score"),
    ),
    "chance": _VALUED._replace(
        options=("start", "goal", "within", "modulo"),
        fields=("probability", "best_moves"),
        needs=("goal",),
        recorded=("probability",),
        gives_reals=True,
    ),
    "expected": _VALUED._replace(
        options=("start", "goal", "modulo", "at_loss"),
        fields=("cost", "score", "best_moves"),
        recorded=("cost", "score"),
        gives_reals=True,
    ),
    "best": _VALUED._replace(
        options=("start", "goal", "within"),
        fields=("found", "score", *_ROUTE),
        needs=("score",),
        recorded=("score",),
    ),
    "outcome": Kind(
        "graph",
        options=("start", "within"),
        fields=("result", "winner", "margin", "length", "best_moves", "winning_moves", "moves", "states", "final"),
        needs=("game",),
        recorded=("result", "margin", "length"),
        names_moves=True,
        is_played=True,
    ),
    "solution": Kind(
        "constraints",
        options=("minimize", "maximize", "prefer"),
        fields=("found", "objective", "values"),
        recorded=("found", "objective"),
        unsettled=("values",),
        seeks_solution=True,
    ),
    "solutions": Kind(
        "constraints",
        options=("limit", "distinct"),
        fields=("count", "unique", "complete", "all", "values"),
        recorded=("count",),
        unsettled=("all", "values"),
        seeks_solution=True,
        counts_solutions=True,
    ),
    "candidates": Kind("constraints", (), ("found", "values"), recorded=("found",)),
    "explanation": Kind(
        "constraints",
        options=("hardest",),
        fields=("solved", "difficulty", "guesses", "steps"),
        recorded=("solved", "guesses"),
    ),
    "clues": Kind(
        "constraints",
        (),
        ("count", "unique", "conflict", "smallest", "culprits", "spare"),
        recorded=("conflict", "spare"),
    ),
    "plays": Kind(
        "words",
        options=("position", "where", "best_only", "limit"),
        fields=("count", "best", "best_plays", "all"),
        required=("position",),
        recorded=("count", "best", "best_plays"),
    ),
}
