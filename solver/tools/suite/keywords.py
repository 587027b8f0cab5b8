"""Choosing tests by name, or with `-k`: words to find in a test's id, joined by `and`, `or`, `not` and parentheses."""

import re
from collections.abc import Callable
from functools import cache

from solver.base.errors import PuzzleError
from solver.tools.suite.jobs import Job, Settings, name_test

Choice = Callable[[str], bool]


@cache
def chooser(keywords: str) -> Choice:
    """A function that tells whether a test's id fits the keywords."""
    tokens = re.findall(r"[()]|[^\s()]+", keywords)[::-1]
    mend = "join words with `and`, `or` and `not`, as in -k 'hex and not route'"
    fault = PuzzleError(f"`-k` cannot read {keywords!r}", mend=mend)

    def takes(token: str) -> bool:
        is_next = tokens[-1:] == [token]
        if is_next:
            tokens.pop()
        return is_next

    def series(joint: str, read: Callable[[], Choice]) -> Choice:
        parts, combine = [read()], any if joint == "or" else all
        while takes(joint):
            parts.append(read())
        return lambda test: combine(part(test) for part in parts)

    def whole() -> Choice:
        return series("or", lambda: series("and", single))

    def single() -> Choice:
        if takes("not"):
            denied = single()
            return lambda test: not denied(test)
        if takes("("):
            inner = whole()
            if not takes(")"):
                raise fault
            return inner
        if not tokens or tokens[-1] in ("and", "or", ")"):
            raise fault
        word = tokens.pop().casefold()
        return lambda test: word in test.casefold()

    try:
        choice = whole() if tokens else lambda _: True
    except RecursionError:
        raise fault from None
    if tokens:
        raise fault
    return choice


def is_chosen(job: Job, name: str, settings: Settings) -> bool:
    """Whether a test is among those that were named, if any were, and fits `-k`."""
    if job.chosen and name not in job.chosen:
        return False
    return not settings.keywords or chooser(settings.keywords)(name_test(job.file, name))
