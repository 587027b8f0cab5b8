"""The keys under which a browser keeps a player's progress."""

import json
from collections.abc import Collection, Iterator
from hashlib import sha256
from pathlib import Path

from yaml import MappingNode, Node, SequenceNode

from solver.language.documents import Document, is_built_in
from solver.language.parts import Query
from solver.language.rulebook import Rulebook
from solver.language.scope import Scope
from solver.targets.page.levels import Data
from solver.values.base import text
from solver.views.svg import svg
from solver.views.svg.captions import in_words

_SINGLE_RULES = ("goal", "score", "game")
_NAMED_RULES = ("state", "moves", "lose", "variables", "constraints")
_ONLY_WORDS = ("says", "label", "key", "tap", "drag", "message", "words", "called", "breaks_symmetry")
_ONLY_FOR_THE_SOLVER = ("find", "estimate", "first", "limit")
_LONGEST_IN_OLD_PAGES = 1200


def progress_key(scope: Scope, query: Query | None) -> str:
    """A hash of the rules as their author wrote them, of the data that they read, and of the query that is played.

    A built-in rulebook counts by its name, so that no later release changes the key. Nor do words and pictures.
    """
    book = scope.rulebook
    used = _names_used(book, query)
    rules = [part for document in book.documents for part in _rules_in(document, used, query)]
    data = [(name, text(scope[name])) for name in sorted(used & {*book.needs, *book.given}) if is_own_data(scope, name)]
    return sha256(json.dumps([rules, data]).encode()).hexdigest()[:20]


def _names_used(book: Rulebook, query: Query | None) -> frozenset[str]:
    """Those that play depends on. A puzzle that is only shown depends on all its queries."""
    expressions = {*book.graph_expressions(query), *book.constraint_expressions()}
    for each in [query] if query else book.queries.values():
        expressions.update(book.query_expressions(each))
    expressions -= {book.estimate, *(move.label for move in book.moves.values())}
    return book.reach(frozenset[str]().union(*(each.names for each in expressions)))


def is_own_data(scope: Scope, name: str) -> bool:
    """Whether the name has data, other than a default that we ship."""
    need, datum = scope.rulebook.needs.get(name), scope.data.get(name)
    if datum and need and need.default and is_built_in(Path(need.place.file)):
        return bool(datum.value != need.default.value)
    return datum is not None


def _rules_in(document: Document, used: Collection[str], query: Query | None) -> Iterator[object]:
    if document.is_built_in:
        yield Path(document.source.name).stem
        return
    for section, (_, node) in sorted(document.sections.items()):
        if section in _SINGLE_RULES:
            yield section, _plain(node, _ONLY_WORDS)
        for name, value in ((key.value, its) for key, its in node.value) if isinstance(node, MappingNode) else ():
            if section in _NAMED_RULES:
                yield section, name, _plain(value, _ONLY_WORDS)
            elif section == "let" and name.partition("(")[0].strip() in used:
                yield section, name, _plain(value)
            elif section == "queries" and (query is None or name == query.name):
                yield from filter(None, [_plain(value, _ONLY_FOR_THE_SOLVER)])


def _plain(node: Node, left_out: Collection[str] = ()) -> object:
    """The YAML without its layout, and without the keys `left_out`. A condition is the same in its long form."""
    if isinstance(node, SequenceNode):
        return list(map(_plain, node.value))
    if not isinstance(node, MappingNode):
        return " ".join(node.value.split())
    kept = [
        (_plain(key), _plain(value, _ONLY_WORDS if key.value == "goal" else ()))
        for key, value in node.value
        if key.value not in left_out
    ]
    return kept[0][1] if len(kept) == 1 and kept[0][0] in ("that", "if") else kept


def former_progress(scope: Scope, level: Data, replaced: Data) -> Data:
    """Where a page of release 0.1 kept the level's progress, as the pack of the page that is `replaced` tells.

    Those keys were hashes of generated code, so they cannot be worked out again. Such a page kept entries in the order
    of its blanks, so those are needed too.
    """
    if replaced.get("hasLastingKeys"):
        same: Data = next((each for each in replaced["levels"] if each["key"] == level["key"]), {})
        return {name: same[name] for name in ("formerKey", "formerGroups") if name in same}
    book, found = scope.rulebook, []
    for old in replaced.get("levels", ()):
        data = [(name, words) for name, words in old["written"] if name in book.needs | book.given]
        has_same_data = all(name in scope.data and words == _as_listed(scope, name) for name, words in data)
        has_same_par = None in (old.get("par"), level.get("par")) or old["par"] == level["par"]
        if has_same_data and has_same_par and (data or old["title"] == level["title"]):
            found.append(old)
    titled = [each for each in found if each["title"] == level["title"]] or found
    if len({each["key"] for each in titled}) != 1:
        return {}
    groups = [{"kind": each["kind"], "places": each["places"]} for each in titled[0].get("groups", ())]
    return {"formerKey": titled[0]["key"]} | ({"formerGroups": groups} if groups else {})


def _as_listed(scope: Scope, name: str) -> str:
    return svg.clipped(in_words(scope[name], _LONGEST_IN_OLD_PAGES).strip(), _LONGEST_IN_OLD_PAGES)
