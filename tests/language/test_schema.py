"""`puzzle schema`, checked by jsonschema on files read by PyYAML."""

import json

import pytest
import yaml
from jsonschema import Draft7Validator

import solver
from solver.language.schema import json_schema
from tests.support.in_process import quick_cli  # noqa: F401
from tests.support.paths import ROOT

VALIDATOR = Draft7Validator(json_schema())
FILES = sorted(path for folder in ("rules", "puzzles") for path in (ROOT / folder).rglob("*.yaml"))


def test_the_command_prints_a_valid_schema(cli):
    printed = json.loads(cli("schema").stdout)
    Draft7Validator.check_schema(printed)
    assert printed == json_schema()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_every_shipped_file_is_valid(path):
    assert [error.message for error in VALIDATOR.iter_errors(yaml.load(path.read_bytes(), yaml.CSafeLoader))] == []


@pytest.mark.parametrize(
    "text",
    [
        "titel: x",
        "format: 2",
        "rules: roling-die",
        "needs: {n: integer}",
        "needs: {n: {type: int, defualt: 1}}",
        "state: {n: {start: 0, inn: range(3)}}",
        "state: {n: {start: 0, starts: [0]}}",
        "state:\n  n:\n    strat: 0\n    in: range(3)",
        "state: {n: 0}\nmoves: {up: {then: {n: 1}, lable: x}}",
        "state: {n: 0}\nmoves: {up: {if: true}}",
        "variables: {x: {among: range(3)}}",
        "queries: {q: {find: shortets}}",
        "queries: {q: {valeu: 1}}",
        "queries: {q: {value: 1, within: 2}}",
        "state: {n: 0}\nqueries: {q: {find: reachable, limit: 2}}",
        "state: {n: 0}\nqueries: {q: {find: replay}}",
        "state: {n: 0}\ngoal: n == 0\nqueries: {q: {find: shortest, first: label}}",
        "state: {n: 0}\nqueries: {q: {find: reachable, first: moves}}",
        "judge: {print: 1, untill: end}",
        "judge: {read: {n: int}, print: n, end: [0, 0]}",
        "show: {legned: {}}",
        "show: {legend: {x: {colour: red}}}",
        "show: {legend: {x: {color: reed}}}",
        "show: {draw: board}",
    ],
)
def test_schema_and_loader_both_refuse_a_mistake(text):
    assert not VALIDATOR.is_valid(yaml.safe_load(text))
    with pytest.raises(solver.PuzzleError):
        solver.loads(text)
