"""Short ways for a test to write a puzzle and ask it something."""

import json
from textwrap import dedent, indent

import pytest

import solver
from tests.support.paths import ROOT

DATA = ROOT / "tests/data"


def puzzle(text):
    return solver.loads(dedent(text))


def ask(text, query="q", **options):
    return puzzle(text).ask(query, **{"engine": "networkx", **options})


def with_value(expression, above=""):
    """A file whose query `q` is the expression."""
    return f"{dedent(above)}\nqueries:\n  q:\n    value: |-\n{indent(expression, ' ' * 6)}\n"


def value(expression, above="", **limits):
    return solver.loads(with_value(expression, above)).ask("q", **limits)


def error_of(function, *arguments, **options):
    with pytest.raises(solver.PuzzleError) as caught:
        function(*arguments, **options)
    return caught.value


def recorded(name):
    return json.loads((DATA / name).read_text())


def as_json(found):
    return json.loads(json.dumps(found))
