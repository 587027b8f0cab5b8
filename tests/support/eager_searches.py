"""Makes compiled searches change their method after a few states, so that small puzzles try every method."""

import pytest

from solver.engines.native import headers

_EAGER = {
    "few_states = 8192;": "few_states = 8;",
    "count > 6 * visits ||": "true ||",
    "so_far.states < 32 * few_states": "so_far.states < 4 * few_states",
    "estimates_before_filling = 100000;": "estimates_before_filling = 5;",
    "small_search = 20000;": "small_search = 2;",
    "large_search = 2000000;": "large_search = 4;",
}


@pytest.fixture
def eager_searches(monkeypatch):
    def header_text(name):
        text = original(name)
        for old, new in _EAGER.items():
            text = text.replace(old, new)
        return text

    original = headers.header_text
    everything = "".join(path.read_text(encoding="utf-8") for path in headers.PACKAGE.glob("[et]*/**/*.hpp"))
    assert [each for each in _EAGER if each not in everything] == []
    monkeypatch.setattr(headers, "header_text", header_text)
