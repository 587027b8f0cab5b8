"""What the player of a `chance`, `expected` or `best` query is after."""

from enum import Enum, auto

from solver.language.parts import Query
from solver.language.rulebook import Rulebook

# An option of the queries that hints ask: of equally good choices, only those that end play soonest are the best.
# So a player who always takes the hint is sure to get there.
HURRIES = "%hurries"


class Aim(Enum):
    CHANCE = auto()  # the greatest chance of a goal
    COST = auto()  # the least expected cost
    SCORE = auto()  # the greatest expected score
    ROUTE = auto()  # the greatest score, where the player picks the outcomes too


def aim_of(kind: str, has_scores: bool) -> Aim:
    """The aim of a `chance`, `expected` or `best` query."""
    return {"chance": Aim.CHANCE, "best": Aim.ROUTE}.get(kind, Aim.SCORE if has_scores else Aim.COST)


def why_one_choice(book: Rulebook, query: Query) -> str:
    """Why no state may have more than one choice, if that is so."""
    if "modulo" in query.options:
        return "residues have no order, so with `modulo` a state may have only one choice"
    if book.game and query.kind != "best":
        return f"`{query.kind}` has no opponent, so in a `game` a state may have only one choice"
    return ""
