"""The errors for rules that cannot be exported, each with what to write instead."""

import re

from solver.base.errors import Place, PuzzleError

# The first pattern that is found in the reason gives the mend. The typers word their reasons for `--verbose` too.
_MENDS = {
    r"`without`": "in place of `without`, give the move an `if` on a state variable that the query's `start` sets; "
    "or remove the constraint, and test it on each of a `solutions` query's `all` where it is wanted",
    r"`with`": "in place of `with`, keep what differs in a state variable that the query's `start` sets",
    r"the query `|word plays": "write the plays as ordinary moves, with words that are read from the input",
    r"`notation`": "remove the `notation`, and give `replay` a list of the moves' labels",
    r"`json`": "read the input with other shapes, such as `int`, `word` and `line`",
    r"for (printing|`str` of) ": "print its parts, such as a board's `rows`, a die's `faces` or a record's fields",
    r"a real whose format": "end the format with a type, as in `{p:.3f}`",
    r"real number cannot be state": "keep it as an integer, such as a number of hundredths",
    r"nested too deeply": "use flatter values and shorter expressions, and name their parts under `let`",
    r"either of two different": "make every branch give the same kind of value",
    r"mixes constraint variables": "keep the variables and the other values in separate lists",
    r"a long list": "move the list under `given`",
    r"a function in this place|a call of": "define the function under `let`, and call it by its name",
    r"a call with the wrong arguments": "give the function one argument for each of its parameters",
    r"a `\*` here": "write the arguments out one by one",
    r"for an? `\w+` query": "ask a `solution` or `solutions` query instead",
    r"for `[^`]+` of ": "check the types of its arguments, or write it with other operations",
}
_USUAL_MEND = "write this part in another way"


def refusal(why: str, place: Place | None) -> PuzzleError:
    mend = next((mend for pattern, mend in _MENDS.items() if re.search(pattern, why)), _USUAL_MEND)
    return PuzzleError(f"this cannot be exported: {why}", place, f"{mend}; `puzzle judge` does not have this limit")
