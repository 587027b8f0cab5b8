"""A state graph as GraphML, DOT or JSON."""

import json
from collections.abc import Callable

import networkx

from solver.base.limits import ticking
from solver.values.records import plain
from solver.views.svg.svg import xml_safe


def _graphml(graph: "networkx.MultiDiGraph[int]") -> str:
    safe: networkx.MultiDiGraph[int] = networkx.MultiDiGraph()
    for node, data in ticking(graph.nodes.items()):
        safe.add_node(node, label=xml_safe(data["label"]), start=data["start"], goal=data["goal"])
    for key, (source, target, data) in enumerate(ticking(graph.edges(data=True))):  # GraphML wants unique edge ids
        safe.add_edge(
            source, target, key, label=xml_safe(data["label"]), cost=data["cost"], move=xml_safe(data["move"])
        )
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + "\n".join(networkx.generate_graphml(safe)) + "\n"


def _dot_text(words: str) -> str:
    """Graphviz reads both backslash escapes and HTML entities in a label."""
    for old, new in (("\\", "\\\\"), ('"', '\\"'), ("&", "&amp;"), ("\n", "\\n"), ("\r", "\\n")):
        words = words.replace(old, new)
    return f'"{xml_safe(words)}"'


def _dot(graph: "networkx.MultiDiGraph[int]") -> str:
    lines = ["digraph puzzle {", "  node [shape=box, style=rounded];"]
    for node, data in ticking(graph.nodes.items()):
        marks = ', style="rounded,filled,bold", fillcolor="#cdeac4"' if data["start"] else ""
        if data["goal"]:
            marks += ", peripheries=2"
        lines.append(f"  {node} [label={_dot_text(data['label'])}{marks}];")
    for source, target, data in ticking(graph.edges(data=True)):
        label = data["label"] if data["cost"] == 1 else f"{data['label']} (cost {data['cost']})"
        lines.append(f"  {source} -> {target} [label={_dot_text(label)}];")
    return "\n".join([*lines, "}\n"])


def _json(graph: "networkx.MultiDiGraph[int]") -> str:
    """networkx's node-link form."""
    nodes = [{"id": node, **data, "state": plain(data["state"])} for node, data in graph.nodes(data=True)]
    edges = [{"source": source, "target": target, **data} for source, target, data in graph.edges(data=True)]
    whole = {"format": 1, "directed": True, "multigraph": True, "nodes": nodes, "edges": edges}
    return json.dumps(whole, ensure_ascii=False) + "\n"


WRITERS: "dict[str, Callable[[networkx.MultiDiGraph[int]], str]]" = {".graphml": _graphml, ".dot": _dot, ".json": _json}
