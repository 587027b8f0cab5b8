"""Unquoted data that is text here, but that other YAML readers, or Python, take for a boolean, a null or a number."""

import re
from collections.abc import Collection, Iterator

_NULLS = ("~", "Null", "NULL", "None")
_SPELLED_OTHERWISE = {"True": "true", "TRUE": "true", "False": "false", "FALSE": "false"} | dict.fromkeys(
    _NULLS, "null"
)
# These are also everyday words.
_WORDS = {
    spell(word): meant
    for word, meant in (("yes", "true"), ("on", "true"), ("no", "false"), ("off", "false"))
    for spell in (str.lower, str.title, str.upper)
}
_INTEGER = r"[-+]?(?:[0-9]+(?:_[0-9]+)*|0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+)"
_FLOAT = r"[-+]?(?:[0-9]+\.[0-9]+(?:[eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)"
_LONGEST = 40


def looks_null(text: str) -> bool:
    return text in _NULLS


def mend_for(text: str) -> tuple[str, str] | None:
    """What the text looks like and how to write that, if it looks like anything but text."""
    if meant := _SPELLED_OTHERWISE.get(text) or _WORDS.get(text):
        return meant, f"write `{meant}`"
    if len(text) > _LONGEST or not text or text[0] not in "+-0123456789":
        return None
    if re.fullmatch(_INTEGER, text):
        return "a number", f"write `{int(text, 0 if re.search('[xob]', text) else 10)}`"
    if re.fullmatch(_FLOAT, text):
        return "a number", "data has no floats, so scale it to an integer"
    return None


def warning_for(text: str) -> tuple[str, str]:
    """The message and the mend, for a text that has a `mend_for`."""
    looks, mend = mend_for(text) or ("", "")
    return f"`{text}` is the text {text!r} here, not {looks}", f"{mend}; to keep the text, put it in quotes"


def doubtful(texts: Collection[str], company: Collection[str], has_other_text: bool) -> Iterator[str]:
    """The unquoted texts that deserve a warning. `company` is every scalar of the same piece of data, as spelled.

    `NO` in a list of words is a word, `~` among cells is water, and `010` among rows of digits is a row.
    """
    lookalikes = [text for text in texts if mend_for(text)]
    if not lookalikes:
        return
    is_among_text = has_other_text or len(lookalikes) < len(texts)
    widths = set(map(len, company))
    are_rows = len(widths) == 1 and len(company) > 1 and (min(widths) > 2 or set("".join(company)) <= {"0", "1"})
    for text in lookalikes:
        is_word = is_among_text and (text in _WORDS or (text.isalpha() and text.isupper()))
        is_cell = is_among_text and widths == {1}
        is_row = are_rows and (text.isdigit() or (is_among_text and text[0].isdigit()))
        if not (is_word or is_cell or is_row):
            yield text
