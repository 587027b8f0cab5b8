"""`puzzle graph`, read back by other readers."""

import html
import json
import re

import networkx
import pytest

import solver
from tests.support.in_process import quick_cli  # noqa: F401

WORDS = 'a"];x -> y [<b>&amp;\\N é'
RING = f"""
given: {{words: {json.dumps(WORDS)}}}
state: {{n: 0}}
moves:
  next:
    then: {{n: (n + 1) % 3}}
    label: words
  again: {{if: n == 0, then: {{n: 1}}, cost: 5}}
goal: n == 2
"""
EDGES = sorted([("n = 0", "n = 1", "again", 5), *((f"n = {n}", f"n = {(n + 1) % 3}", WORDS, 1) for n in range(3))])


@pytest.mark.parametrize("ending", ["graphml", "json"])
def test_networkx_reads_the_file_back(cli, write, tmp_path, ending):
    out = tmp_path / f"ring.{ending}"
    assert cli("graph", write(RING), "-o", out).stdout == f"{out}: 3 states, 4 moves\n"
    if ending == "json":
        graph = networkx.node_link_graph(json.loads(out.read_text("utf-8")), edges="edges")
        assert [state for _, state in graph.nodes(data="state")] == [{"n": 0}, {"n": 1}, {"n": 2}]
    else:
        graph = networkx.read_graphml(out)
    names = dict(graph.nodes(data="label"))
    assert sorted((names[a], names[b], data["label"], data["cost"]) for a, b, data in graph.edges(data=True)) == EDGES
    assert [(d["start"], d["goal"]) for d in graph.nodes.values()] == [(True, False), (False, False), (False, True)]


def test_dot_keeps_labels_inside_their_quotes(cli, write, tmp_path):
    cli("graph", write(RING), "-o", tmp_path / "ring.dot")
    edges = [line for line in (tmp_path / "ring.dot").read_text("utf-8").splitlines() if "->" in line]
    labels = [re.fullmatch(r'  \d -> \d \[label="((?:[^"\\]|\\.)*)"\];', line)[1] for line in edges]
    assert sorted(html.unescape(re.sub(r"\\(.)", r"\1", label)) for label in labels) == [*[WORDS] * 3, "again (cost 5)"]


def test_the_python_graph_has_the_same_moves():
    edges = solver.loads(RING).graph().edges(data=True)
    assert sorted((f"n = {a.n}", f"n = {b.n}", data["label"], data["cost"]) for a, b, data in edges) == EDGES


def test_a_refusal_leaves_an_old_file_alone(cli, write):
    out = write("kept", "ring.dot")
    result = cli("graph", write(RING), "-o", out, "--max-states", 2)
    assert (result.returncode, out.read_text()) == (3, "kept")
    assert "too large" in result.stderr


@pytest.mark.parametrize(("name", "words"), [("ring.png", ".graphml or .dot or .json"), ("no/ring.dot", "no folder")])
def test_a_bad_output_is_refused(cli, write, tmp_path, name, words):
    result = cli("graph", write(RING), "-o", tmp_path / name)
    assert result.returncode == 2
    assert words in result.stderr
