"""A state graph as GraphML, DOT or JSON. Each writer gives the file a line at a time.

The text of a value or of a move is made once, however many states or edges have it.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from solver.base.limits import ticking
from solver.engines.graphs.whole_graph import EdgeMove, WholeGraph
from solver.values.base import Value, text
from solver.values.records import plain
from solver.views.svg.svg import escaped, xml_safe

_GRAPHML_START = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="state" for="node" attr.name="label" attr.type="string"/>
<key id="start" for="node" attr.name="start" attr.type="boolean"/>
<key id="goal" for="node" attr.name="goal" attr.type="boolean"/>
<key id="label" for="edge" attr.name="label" attr.type="string"/>
<key id="cost" for="edge" attr.name="cost" attr.type="long"/>
<key id="move" for="edge" attr.name="move" attr.type="string"/>
<graph edgedefault="directed">
"""
_TRUTHS = {False: "false", True: "true"}
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def _joined(graph: WholeGraph, spell: Callable[[str, Value], str], separator: str) -> Iterator[str]:
    """For each state, its variables, each spelled from its name and its value."""
    columns = (column.mapped(partial(spell, name)) for name, column in graph.variables.items())
    return map(separator.join, zip(*columns, strict=True))


def _nodes(graph: WholeGraph, escape: Callable[[str], str]) -> Iterator[tuple[int, str, bool]]:
    """Each state's number, its label, and whether it is a goal."""
    labels = _joined(graph, lambda name, value: escape(f"{name} = {text(value)}"), escape("\n"))
    return ticking(zip(count(), labels, graph.is_goal))


def _edges(graph: WholeGraph, spell: Callable[[EdgeMove], str]) -> Iterator[tuple[int, int, int, str]]:
    """Each edge's number, its source, its target, and the text for its move."""
    return zip(count(), graph.sources(), graph.targets, graph.moves.mapped(spell))


def _xml_text(words: str) -> str:
    return escaped(words).replace("\r", "&#13;")  # a reader would take a bare one for a line end


def _graphml(graph: WholeGraph) -> Iterator[str]:
    def spelled(move: EdgeMove) -> str:
        fields = {"label": move.label, "cost": text(move.cost), "move": move.name}
        return "".join(f'<data key="{key}">{_xml_text(value)}</data>' for key, value in fields.items())

    yield _GRAPHML_START
    for node, label, is_goal in _nodes(graph, _xml_text):
        yield (
            f'<node id="{node}"><data key="state">{label}</data>'
            f'<data key="start">{_TRUTHS[node < graph.start_count]}</data>'
            f'<data key="goal">{_TRUTHS[is_goal]}</data></node>\n'
        )
    for edge, source, target, move in _edges(graph, spelled):
        yield f'<edge id="{edge}" source="{source}" target="{target}">{move}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _dot_text(words: str) -> str:
    """Graphviz reads both backslash escapes and HTML entities in a label."""
    for old, new in (("\\", "\\\\"), ('"', '\\"'), ("&", "&amp;"), ("\n", "\\n"), ("\r", "\\n")):
        words = words.replace(old, new)
    return xml_safe(words)


def _dot(graph: WholeGraph) -> Iterator[str]:
    def spelled(move: EdgeMove) -> str:
        return _dot_text(move.label if move.cost == 1 else f"{move.label} (cost {text(move.cost)})")

    yield "digraph puzzle {\n  node [shape=box, style=rounded];\n"
    for node, label, is_goal in _nodes(graph, _dot_text):
        marks = ', style="rounded,filled,bold", fillcolor="#cdeac4"' if node < graph.start_count else ""
        if is_goal:
            marks += ", peripheries=2"
        yield f'  {node} [label="{label}"{marks}];\n'
    for _, source, target, label in _edges(graph, spelled):
        yield f'  {source} -> {target} [label="{label}"];\n'
    yield "}\n"


def _json(graph: WholeGraph) -> Iterator[str]:
    """networkx's node-link form."""

    def spelled(move: EdgeMove) -> str:
        return _as_json({"label": move.label, "cost": move.cost, "move": move.name})[1:-1]

    nodes = _nodes(graph, lambda words: _as_json(words)[1:-1])
    states = _joined(graph, lambda name, value: _as_json({name: plain(value)})[1:-1], ", ")
    yield '{"format": 1, "directed": true, "multigraph": true, "nodes": ['
    for (node, label, is_goal), state in zip(nodes, states, strict=True):
        marks = f'"start": {_TRUTHS[node < graph.start_count]}, "goal": {_TRUTHS[is_goal]}'
        yield f'{"," if node else ""}\n{{"id": {node}, "label": "{label}", {marks}, "state": {{{state}}}}}'
    yield '], "edges": ['
    for edge, source, target, move in _edges(graph, spelled):
        yield f'{"," if edge else ""}\n{{"source": {source}, "target": {target}, {move}}}'
    yield "]}\n"


WRITERS: dict[str, Callable[[WholeGraph], Iterator[str]]] = {".graphml": _graphml, ".dot": _dot, ".json": _json}
