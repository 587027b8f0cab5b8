"""Leaving out of a page the words that no play can come upon. ENABLE alone would make it too large."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from solver.base.errors import PuzzleError
from solver.base.limits import tick
from solver.language.data import Datum
from solver.language.expressions.reader import Expression
from solver.language.rulebook import ENGINE
from solver.queries.question import Question, space_of
from solver.values.words.lexicon import Lexicon
from solver.values.words.patterns import Pattern

_MOST_STATES = 30_000


class _RecordingLexicon(Lexicon):
    """A lexicon that records the words it finds. A lexicon of only those words would give the same answers."""

    found: set[str]

    def __contains__(self, word: object) -> bool:
        if is_word := super().__contains__(word):
            self.found.add(str(word).upper())
        return is_word

    def matching(self, pattern: Pattern | str, rack: str | Iterable[str] | None = None) -> tuple[str, ...]:
        self.found.update(words := super().matching(pattern, rack))
        return words

    def has_prefix(self, text: str) -> bool:
        raise _NeedsAll

    def compatible(self, text: str) -> frozenset[str]:
        raise _NeedsAll

    def score(self, word: str) -> int:
        raise _NeedsAll

    def __iter__(self) -> Iterator[str]:
        raise _NeedsAll

    def __len__(self) -> int:
        raise _NeedsAll


class _NeedsAll(Exception):
    pass


def words_needed(question: Question, lexicon: Lexicon, views: Iterable[Expression]) -> Iterable[str]:
    """The words that the rules find in any state that can be reached; or all, if the states are too many to try."""
    scope, book = question.scope, question.scope.rulebook
    names = []
    for name in book.lets.keys() - book.varying.keys() - book.parameters.keys():
        with suppress(PuzzleError):
            if ENGINE not in book.reach(frozenset([name])) and scope[name] == lexicon:
                names.append(name)
    if not names or not book.moves or any(book.reach(view.names) & {*names} for view in views):
        return lexicon
    recording = object.__new__(_RecordingLexicon)
    vars(recording).update(vars(lexicon), found=set())
    space = space_of(replace(question, scope=scope.with_data(dict.fromkeys(names, Datum(recording)))))
    try:
        seen = set(waiting := list(space.starts))
        for state in waiting:
            tick()
            if len(seen) > _MOST_STATES:
                return lexicon
            space.is_goal(state)  # both are asked only for the words that they look up
            space.estimate(state)
            fresh = dict.fromkeys(step.state for step in space.steps(state) if step.state not in seen)
            seen.update(fresh)
            waiting += fresh
    except (_NeedsAll, PuzzleError):
        return lexicon
    return sorted(recording.found)
