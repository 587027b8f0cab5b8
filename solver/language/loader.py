"""Merging a file with the rulebooks under it, and reading the result into a `Rulebook`."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from operator import is_
from typing import NamedTuple

from yaml import MappingNode, SequenceNode

from solver import formats
from solver.base.errors import PuzzleError, raise_all, suggest
from solver.core.table import BUILTINS, FIRST_BUILTINS
from solver.core.tree import And, Node, Or, apply
from solver.language import estimates, sections
from solver.language.documents import Document
from solver.language.expressions.reader import Expression, Reader
from solver.language.game_section import read_game
from solver.language.generate_section import read_generator
from solver.language.given import read_datum, read_expectations
from solver.language.judge_section import field_names, judge_inputs, read_judge
from solver.language.modular_counts import use_modular_counts
from solver.language.move_section import read_backward, read_loss, read_move, require_named_losses
from solver.language.parts import Need
from solver.language.query_kinds import KINDS
from solver.language.rulebook import Rulebook
from solver.language.rulebook_checks import check_rulebook
from solver.language.show import load_show
from solver.language.yaml.source import Entry, is_empty, is_null

_NAMING = ("needs", "read", "given", "let", "state", "variables", "queries")  # `read` is what a judge reads
_DATA = {"needs", "read", "given"}
_RULES = {"state", "moves", "goal", "lose", "game", "variables"}


class _Written(NamedTuple):
    document: Document
    entry: Entry


def _has_format(need: _Written) -> bool:
    return isinstance(need.entry.value, MappingNode) and any(key.value == "format" for key, _ in need.entry.value.value)


def _gives_reals(query: _Written) -> bool:
    pairs = query.entry.value.value if isinstance(query.entry.value, MappingNode) else ()
    kinds = [name for name, kind in KINDS.items() if kind.gives_reals]
    return any(key.value == "find" and node.value in kinds for key, node in pairs)


class _Loader:
    def __init__(self, documents: list[Document]) -> None:
        self.rulebook = Rulebook(documents)
        self.errors = [error for document in documents for error in document.unknown_keys]
        self.is_whole = True  # every entry could be read, even if some have mistakes
        self.named: dict[str, dict[str, _Written]] = {
            section: {} for section in (*_NAMING, "moves", "lose", "constraints", "checks")
        }
        self.single: dict[str, _Written] = {}
        self.visible: dict[Document, set[str]] = {}
        self.changed: list[set[str]] = []  # by each file: its sections, as `%moves`, and the lets that it replaces

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            self.errors.append(error)
            self.is_whole = False

    def names(self) -> set[str]:
        return {name for section in _NAMING for name in self.named[section]}

    def merge(self, document: Document) -> None:
        source = document.source
        before = {section: dict(self.named[section]) for section in ("needs", "let")}
        for section, entry in document.sections.items():
            with self.gathering():
                if section in self.named:
                    self.merge_section(document, section, entry)
                elif section == "judge":
                    self.merge_judge(document, entry)
        if "goal" in document.sections:
            self.single.pop("estimate", None)
        for key in ("goal", "estimate", "game", "score", "backward"):
            if entry := document.sections.get(key):  # type: ignore[assignment]
                self.single[key] = _Written(document, entry)
                is_blank = is_empty(entry.value) and (key in ("game", "backward") or "#" in source.after(entry.value))
                if is_null(entry.value) and not is_blank:
                    del self.single[key]
        self.visible[document] = self.names()
        self.drop_inherited(document, before)

    def drop_inherited(self, document: Document, before: dict[str, dict[str, _Written]]) -> None:
        """Drops inherited checks, formats and notation if this file changes the rules that they were written for."""
        book, named = self.rulebook, self.named
        replaces_a_let = any(named["let"].get(name) is not each for name, each in before["let"].items())
        own = {name for section in ("let", "queries") for name, each in named[section].items() if each[0] is document}
        self.changed.append(
            {f"%{key}" for key in document.sections} | own | (before["let"].keys() - named["let"].keys())
        )
        is_changed = (
            replaces_a_let or before["needs"].keys() - named["needs"].keys() or _RULES & document.sections.keys()
        )
        if is_changed:
            self.drop_checks(lambda each: each is not document)
        if any(each.document is document and _has_format(each) for each in named["needs"].values()):
            book.is_variant = False
        elif is_changed and before["needs"]:
            book.is_variant = True
        if "moves" in document.sections:
            book.notation = ""
        if entry := document.sections.get("notation"):
            with self.gathering():
                is_removed = is_null(entry.value)
                book.notation = "" if is_removed else document.source.word(entry.value, "a notation", formats.NOTATIONS)

    def drop_checks(self, is_dropped: Callable[[Document], bool]) -> None:
        self.named["checks"] = {name: each for name, each in self.named["checks"].items() if not is_dropped(each[0])}

    def soften_checks(self) -> None:
        """Makes inherited checks only warn if a later file reads the data itself, since it may allow more."""
        book = self.rulebook
        level = {document: index for index, document in enumerate(book.documents)}
        latest = -1  # the last file that reads it
        for name, query in book.queries.items():
            options = [each for key, each in query.options.items() if key != "moves"]
            if query.start or "goal" in query.options or any(each.names - book.queries.keys() for each in options):
                latest = max(latest, level[self.named["queries"][name].document])
        for section, expressions in (("let", book.lets), ("constraints", book.constraints)):
            reading = (name for name, each in expressions.items() if each.names - book.queries.keys())
            latest = max([latest, *(level[self.named[section][name].document] for name in reading)])
        needs = {name: level[each.document] for name, each in self.named["needs"].items()}
        book.is_extended = any(needs[name] < latest for name in book.formats)
        for check, names in list(book.checked_data.items()):
            own = level[self.named["checks"][check.name].document]
            check.warns |= own < latest
            if any(needs.get(name, 0) > own for name in names):  # its data has been declared anew
                del book.checks[check.name], book.checked_data[check]

    def merge_section(self, document: Document, section: str, entry: Entry) -> None:
        source, merged, own = document.source, self.named[section], set()
        if section == "lose":
            require_named_losses(source, entry.value)
        for name, each in source.entries(entry.value, f"`{section}`").items():
            if section == "let":
                name = sections.let_heading(source, each.key)[0]
            elif section in _NAMING:
                sections.checked_name(source, each.key, name)
            if name in own:
                raise source.error(each.key, f"`{name}` is defined twice")
            own.add(name)
            if section != "given" and is_null(each.value) and not is_empty(each.value):
                if merged.pop(name, None):
                    continue
                if section not in ("let", "state"):
                    raise source.error(each.key, f"there is no `{name}` to remove", suggest(name, merged))
            merged[name] = _Written(document, each)

    def merge_judge(self, document: Document, entry: Entry) -> None:
        first, read = (judge_inputs(document.source, entry.value, key) for key in ("first", "read"))
        if repeated := [name for name in read if name in first]:
            raise document.source.error(read[repeated[0]].key, f"`{repeated[0]}` is read twice")
        self.named["read"] |= {name: _Written(document, each) for name, each in (first | read).items()}

    def withdraw_additions(self) -> None:
        """Removes a rulebook's `added` names if a file on top, perhaps an older one, reuses one or removes another."""
        for document in self.rulebook.documents[:-1]:
            if not (entry := document.sections.get("added")):
                continue
            if not isinstance(entry.value, SequenceNode):
                raise document.source.error(entry.value, "`added` must be a list of names")
            added = {document.source.word(each, "a name") for each in entry.value.value}
            entries = [(section, name) for section in _NAMING for name in added & self.named[section].keys()]
            own = [(section, name) for section, name in entries if self.named[section][name].document is document]
            is_reused = any(section != "given" for section, _ in set(entries) - set(own))
            if is_reused or not self.visible[document] - added <= self.names():
                for section, name in own:
                    del self.named[section][name]
                self.drop_checks(partial(is_, document))

    def refuse_clashes(self) -> None:
        sections_of: dict[str, str] = {}
        for section in _NAMING:
            for name, (document, entry) in self.named[section].items():
                place = document.source.place(entry.key)
                if name in sections_of and not {section, sections_of[name]} <= _DATA:
                    why = f"`{name}` is defined twice: under `{section}` here, and under `{sections_of[name]}`"
                    mend = f"the other is at {self.rulebook.places[name]}; rename one, or remove one with `null`"
                    self.errors.append(PuzzleError(why, place, mend))
                    self.is_whole = False
                sections_of[name], self.rulebook.places[name] = section, place

    def left_open(self, document: Document) -> set[str]:
        """Names of newer built-ins that a user's rulebook leaves for a file on top of it to define.

        It may have been written before those were built in. If it calls one, only a function can have been meant.
        """
        if document.is_built_in:
            return set()
        found = set()
        for name in self.names() & BUILTINS.keys() - FIRST_BUILTINS:
            let = self.named["let"].get(name)
            if (let and "(" in let.entry.key.value) or not re.search(rf"\b{name}\s*\(", document.source.text):
                found.add(name)
        return found

    def read(self) -> None:
        book, top = self.rulebook, self.rulebook.documents[-1]
        known, state = self.names(), self.named["state"]
        numbers_cases = "case" not in known and any("judge" in each.sections for each in book.documents)
        if numbers_cases:
            known.add("case")
            book.needs["case"] = Need("int", book.place, "the number of the judge's case")
        fields = {*state, *self.named["variables"], *(f for kind in KINDS.values() for f in kind.fields)}
        numbers, has_reals = count(1), any(map(_gives_reals, self.named["queries"].values()))
        fields.update(name for each in self.named["read"].values() for name in field_names(each.entry.value))
        readers = {
            each: Reader(
                each.source, self.visible[each] | self.left_open(each), known, fields, self.errors, numbers, has_reals
            )
            for each in book.documents
        }
        for section, merged in self.named.items():
            for name, (document, entry) in merged.items():
                with self.gathering():
                    self.read_entry(section, name, readers[document], entry)
        for key, (document, entry) in self.single.items():
            reader = readers[document]
            if key == "game":
                with self.gathering():
                    book.game = read_game(reader, entry)
                continue
            if key == "backward":
                with self.gathering():
                    book.backward = read_backward(reader, entry, book.moves, state)
            elif key == "goal":
                with self.gathering():
                    book.goal, book.goal_says = sections.read_goal(reader, entry.value, {})
            elif key == "score":
                score = reader.expression(entry.value)
                book.score = Expression(apply("score of", score.core, like=score.core), score.place)
            else:
                book.estimate = estimates.as_number(reader.expression(entry.value))
                book.has_proved_estimate = document.is_built_in
        with self.gathering():
            book.title, book.about = top.text("title"), top.text("about")
            if "judge" in top.sections:
                book.judge = read_judge(readers[top], top.sections["judge"], numbers_cases)
        with self.gathering():
            if "generate" in top.sections:
                data = [*self.named["needs"], *self.named["given"]]
                book.generator = read_generator(readers[top], top.sections["generate"], data, known)
        with self.gathering():
            if "expect" in top.sections:
                self.errors += read_expectations(book, top, self.named["queries"])
        with self.gathering():
            load_show(book, readers)
        with self.gathering():
            self.read_address()

    def read_address(self) -> None:
        """Reads the latest `address`. It is dropped if a later file has removed any of the data that it gives."""
        book = self.rulebook
        if home := next((each for each in reversed(book.documents) if "address" in each.sections), None):
            from solver.language.address_section import read_encoding

            needs = self.named["needs"]
            encoding = read_encoding(home, needs if home is book.documents[-1] else self.visible[home])
            if encoding and all(name in needs for part in encoding.parts for name in part.data):
                book.address = encoding

    def read_entry(self, section: str, name: str, reader: Reader, entry: Entry) -> None:
        book, source = self.rulebook, reader.source
        match section:
            case "needs":
                # Its `signs` may mention a name that a later file has removed, and are then dropped.
                is_intact = self.visible[self.named["needs"][name].document] <= self.names()
                book.needs[name] = sections.read_need(reader, entry, with_signs=is_intact)
            case "read":
                book.needs.setdefault(name, Need("any", source.place(entry.key), "read from a judge's input"))
            case "given":
                read_datum(book, source, name, entry)
            case "let":
                book.lets[name] = sections.read_let(reader, entry)
            case "state":
                book.state[name] = sections.read_state(reader, entry)
            case "moves":
                book.moves[name] = read_move(reader, entry, self.named["state"])
            case "lose":
                book.losses[name] = read_loss(reader, entry)
            case "variables":
                book.variables[name] = sections.read_variable(reader, entry)
            case "constraints":
                if wording := sections.read_wording(reader, entry):
                    book.wordings[name] = wording
                book.constraints[name] = wording.whole if wording else sections.read_condition(reader, entry.value)
            case "checks":
                book.checks[name] = sections.read_check(reader, entry, [*self.named["needs"], *self.named["given"]])
            case "queries":
                book.queries[name] = sections.read_query(reader, entry, self.named["state"])

    def guard_goals(self) -> None:
        """Makes every goal fail in a state that is lost, but for those of the queries that end at a loss."""
        book = self.rulebook

        def guarded(goal: Expression, in_play: Node) -> Expression:
            return Expression(And((in_play, goal.core), site=goal.core.site), goal.place)

        if book.in_play:
            book.goal = book.goal and guarded(book.goal, book.in_play)
            for options in (query.options for query in book.queries.values() if "goal" in query.options):
                options["goal"] = guarded(options["goal"], book.in_play)
            for query in book.queries.values():
                if query.ends_at_loss and (goal := query.options.get("goal", book.goal)):
                    is_over = Or((apply("not", book.in_play, like=goal.core), goal.core), site=goal.core.site)
                    query.options["goal"] = Expression(is_over, goal.place)

    def drop_outdated_estimates(self) -> None:
        """Drops an estimate, or the `backward` moves, if a later file changes anything that it depends on."""
        book = self.rulebook

        def is_outdated(written: _Written, own: list[Expression], sections: set[str]) -> bool:
            if not (later := self.changed[book.documents.index(written.document) + 1 :]):
                return False
            basis = book.reach(frozenset[str]().union(*(each.names for each in (*own, *book.graph_expressions()))))
            return any(changes & {*basis, "%moves", "%state", "%lose", "%game", *sections} for changes in later)

        for name, query in book.queries.items():
            own, goal = [*query.options.values()], set() if "goal" in query.options else {"%goal"}
            if "estimate" in query.options and is_outdated(self.named["queries"][name], own, goal):
                del query.options["estimate"]
                book.forget_dependencies()
        if book.estimate and is_outdated(self.single["estimate"], [], set()):
            book.estimate = None
            book.forget_dependencies()
        if book.backward and is_outdated(self.single["backward"], [], set()):
            book.backward = {}
            book.forget_dependencies()

    def refuse_unused(self) -> None:
        book = self.rulebook
        used = frozenset(book.needs).union(book.show.names, *(each.names for each in book.expressions()))
        for name, (document, entry) in self.named["given"].items():
            # A rulebook's own data may fall out of use when a puzzle replaces its rules.
            if name not in used and document is book.documents[-1]:
                lacking = [f"`{each}`" for each, need in book.needs.items() if not (need.default or each in book.given)]
                still_needed = f"the rules still need {' and '.join(lacking)}" if lacking else None
                mend = suggest(name, book.needs) or still_needed or "remove it, or use it in the rules"
                self.errors.append(document.source.error(entry.key, f"the given `{name}` is never used", mend))


def load_documents(documents: list[Document]) -> Rulebook:
    """Loads a file and those it builds on. Raises all errors at once, skipping checks that would only repeat one."""
    loader = _Loader(documents)
    book = loader.rulebook
    with ExitStack() as stack:
        for document in book.documents:
            document.source.doubts.clear()  # a rulebook's source is kept from one load to the next
            stack.enter_context(document.source.gathering(loader.errors))
            loader.merge(document)
        loader.withdraw_additions()
        loader.refuse_clashes()
        if not loader.is_whole:
            raise_all(loader.errors)
        loader.read()
    is_complete = not loader.errors
    if is_complete:
        loader.refuse_unused()
        loader.drop_outdated_estimates()
        loader.soften_checks()
    raise_all([*loader.errors, *check_rulebook(book, is_complete)])
    use_modular_counts(book)
    loader.guard_goals()
    book.doubts = [doubt for document in book.documents for doubt in document.source.doubts]
    return book
