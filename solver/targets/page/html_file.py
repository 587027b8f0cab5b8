"""One HTML file: the player's modules as a script, and the pack's data, compressed."""

import gzip
import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template

from solver.targets.page.levels import Data
from solver.views.svg.svg import escaped

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
_EXPORT_OR_COMMENT = re.compile(r"^export |^ *//.*\n|^ +", re.MULTILINE)
_LONG_COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)


def _read(name: str) -> str:
    return files("solver.targets.page.player").joinpath(name).read_text("utf-8")


def _modules(name: str, seen: set[str]) -> Iterator[str]:
    source = _read(name)
    for other in _IMPORT.findall(source):
        if other not in seen:
            seen.add(other)
            yield from _modules(other, seen)
    yield _EXPORT_OR_COMMENT.sub("", _LONG_COMMENT.sub("", _IMPORT.sub("", source)))


def script(name: str) -> str:
    """A module after those that it imports. A page on disk cannot import, so they share one scope."""
    return '"use strict";\n' + "".join(_modules(name, {name}))


def page(pack: Data, blobs: Sequence[bytes]) -> str:
    """The HTML of a pack. Its data, before it is compressed, is a line of JSON and then the blobs."""
    head = json.dumps({**pack, "sizes": list(map(len, blobs)), "worker": script("worker.js")}, separators=(",", ":"))
    main = script("main.js")
    return Template(_read("page.html")).substitute(
        title=escaped(pack["title"]),
        style="".join(map(_read, ("player.css", "layout.css", "fill.css", "booklet.css"))),
        data=b64encode(gzip.compress(b"".join([head.encode(), b"\n", *blobs]), mtime=0)).decode(),
        script=main,
        digest=b64encode(sha256(main.encode()).digest()).decode(),
    )


def pack_in(path: Path) -> Data:
    """The pack of a page that was published before, without its blobs. It is empty if the file is no such page."""
    try:
        packed = re.search(rb'id="pack">([^<]*)<', path.read_bytes()) if path.is_file() else None
        return dict(json.loads(gzip.decompress(b64decode(packed[1])).partition(b"\n")[0])) if packed else {}
    except (OSError, EOFError, ValueError, TypeError, zlib.error):
        return {}
