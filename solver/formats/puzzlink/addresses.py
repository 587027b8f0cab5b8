"""The fields of an address: `https://puzz.link/p?GENRE/FLAGS/WIDTH/HEIGHT/BODY`, where the flags may be left out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.base.limits import ticking
from solver.formats.reading import FormatError

LARGEST_SIDE = 200  # cells
FOR_A_VARIANT = "take the flag out, and add the variant's constraints in a file of your own"
# The patterns are compiled on first use, since every command imports this.
# Several sites run the same editor, so any host will do.
_ADDRESS = r"(?<![\w./~-])(?:https?://)?[\w-]++(?:\.[\w-]++)++(?:/[\w~-]++)*?/p(?:\.html)?\?(?:type=\w+&)?([^\s<>\"'`,;|)\]]++)"
_SIZE = r"(?:v:(?P<variant>[^/]*)/)?(?:(?P<flags>[a-zA-Z]+)/)?(?P<width>[0-9]{1,9})/(?P<height>[0-9]{1,9})(?:/|$)"
_COMMENT = r"\s*+(?:[;#]|//|[Tt]itle:|```)"
_ANY_LINK = r"(?<!\S)\S*?(?:://|puzz\.link/|pzv\.jp/)\S*"
_WORD = r"[^\W\dA-Z_]{2}|[A-Z][a-z]"


class Address(NamedTuple):
    genre: str
    flags: str
    width: int
    height: int
    body: str
    start: int = 0  # where the genre is in its line
    column: int = 0  # where the body is

    def __str__(self) -> str:
        text = f"https://puzz.link/p?{self.genre}/{self.width}/{self.height}/{self.body}"
        return text if text[-1].isalnum() or text[-1] == "/" else f"{text}/"  # chat programs drop a last `.` or `-`


def is_address(word: str) -> bool:
    return "?" in word and re.fullmatch(_ADDRESS, word.strip()) is not None


def is_link(word: str) -> bool:
    """Whether it is an address of any site, and so not a path."""
    return word.startswith(("https://", "http://")) or is_address(word)


def parse(line: str) -> Address:
    """The address in a line."""
    if not (found := re.search(_ADDRESS, line)):
        why = "this is not a puzz.link address, and nothing is fetched"
        raise FormatError(why, mend="one looks like https://puzz.link/p?GENRE/9/9/...")
    query = re.split("[&#]", found[1])[0]
    if "/" not in query:  # some sites pass a link on as the name of a field, with its signs escaped
        from urllib.parse import unquote

        query = unquote(query).removesuffix("=")
    genre, _, rest = query.partition("/")
    start = found.start(1) + len(genre) + 1
    if genre.startswith("pzprv"):
        raise FormatError("this address holds a saved game", 0, found.start(1), "export the puzzle's own address")
    if not (size := re.match(_SIZE, rest)):
        raise FormatError("a width and a height belong after the genre", 0, start - 1, "copy the whole address")
    if size["variant"] is not None:
        why = f"the flag `v:{size['variant']}` marks a variant, whose rules the address does not hold"
        raise FormatError(why, 0, start, FOR_A_VARIANT)
    width, height = int(size["width"]), int(size["height"])
    if not (0 < width <= LARGEST_SIDE and 0 < height <= LARGEST_SIDE):
        raise FormatError(f"a grid is 1 to {LARGEST_SIDE} cells a side, not {width} by {height}", 0, start)
    genre = re.sub("_(?:edit|play)$", "", genre)
    return Address(genre, size["flags"] or "", width, height, rest[size.end() :], found.start(1), start + size.end())


def is_list(lines: Sequence[str]) -> bool:
    """Whether the lines are addresses, perhaps with titles, and not grids with a link above each."""
    uncommented = [line for line in ticking(lines) if line.strip() and not re.match(_COMMENT, line)]
    count = sum(re.search(_ADDRESS, line) is not None for line in uncommented)
    return count > 0 and count >= sum(not re.search(_WORD, line) for line in uncommented)


def listed(lines: Sequence[str]) -> Iterator[tuple[int, re.Match[str], str]]:
    """Each link with the number of its line and its title: the words beside it, or else those above it."""
    above = ""
    for number, line in enumerate(ticking(lines)):
        found = list(re.finditer(_ADDRESS, line)) or list(re.finditer(_ANY_LINK, line))
        if re.match(_COMMENT, line) or not found:
            above = "" if found or "```" in line else re.sub("^[Tt]itle:", "", line.strip()).strip(";#/ :") or above
            continue
        beside = line[: found[0].start()] + " " + line[found[-1].end() :]
        title = beside.strip(" \t-*:,;|<>[]()\"'`") or above
        yield from ((number, link, title) for link in ticking(found))
        above = ""
