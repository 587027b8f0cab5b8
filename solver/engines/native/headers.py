"""Our C++ headers, and following the `#include` lines that name them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[2]  # `#include "..."` starts here
NATIVE_HOST = "engines/native/runtime/host.hpp"
_INCLUDE = re.compile(r'^#include "(.+)"\n', re.MULTILINE)


@cache
def header_text(name: str) -> str:
    return (PACKAGE / name).read_text(encoding="utf-8")


def with_headers_inlined(source: str, host: str = NATIVE_HOST) -> str:
    """The source as one file, after every header that it needs. `host` is the target's own `host.hpp`."""
    seen = set[str]()

    def parts(text: str) -> Iterator[str]:
        for included in _INCLUDE.findall(text):
            name = host if included == NATIVE_HOST else included
            if name not in seen:
                seen.add(name)
                yield from parts(header_text(name))
        yield _INCLUDE.sub("", text).replace("#pragma once\n", "")

    return "".join(parts(source))
