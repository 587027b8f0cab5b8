"""Texts whose characters depend on the variables."""

from collections.abc import Sequence

from solver.engines.constraints.model import algebra
from solver.engines.constraints.model.algebra import apply, numbers, term
from solver.engines.constraints.model.terms import Call, View
from solver.values.base import Value


def _join(*texts: str) -> str:
    return "".join(texts)


class Joined(Call):
    """Texts, each known or a view, end to end."""

    def __init__(self, texts: Sequence[Value]) -> None:
        self.texts = texts
        super().__init__(_join, list(map(term, texts)), safe=True)

    def letters(self) -> list[Value] | None:
        """Its characters, if each view is exactly one."""
        if any(isinstance(text, View) and apply(len, text, safe=True) != 1 for text in self.texts):
            return None
        return [letter for text in self.texts for letter in ([text] if isinstance(text, View) else text)]


def joined(texts: Sequence[Value]) -> Value | None:
    """The texts end to end, if each is known or a view."""
    if all(text.table.types == {str} if isinstance(text, View) else type(text) is str for text in texts):
        return algebra.single(Joined(texts)) if any(isinstance(text, View) for text in texts) else "".join(texts)
    return None


def decimal(text: Joined) -> Value | None:
    """`int` of a text of digits, as a weighted sum."""
    letters = text.letters()
    digits = numbers(apply(int, letter) for letter in letters) if letters and len(letters) < 1000 else None
    return digits and algebra.total((10**power, digit) for power, digit in enumerate(reversed(digits)))
