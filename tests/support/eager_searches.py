"""Makes compiled searches change their method after a few states, so that small puzzles try every method."""

import pytest

from solver.engines.native import headers, toolchain

_EAGER = {
    "few_states = 8192;": "few_states = 6;",
    "count > 6 * visits ||": "true ||",
    "so_far.states < 32 * few_states": "so_far.states < 4 * few_states",
    "estimates_before_filling = 100000;": "estimates_before_filling = 5;",
    "moves_a_search = 256;": "moves_a_search = 4;",
    "first_reserve = {1 << 17}, reserve_for_doubts = {1 << 20};": "first_reserve = {0}, reserve_for_doubts = {0};",
    "large = 1 << 15;": "large = 3;",
    "small_search = 20000;": "small_search = 2;",
    "large_search = 2000000;": "large_search = 4;",
}


@pytest.fixture
def eager_searches(monkeypatch, tmp_path):
    texts, unused = {}, set(_EAGER)
    for path in headers.PACKAGE.rglob("*.hpp"):
        text, name = path.read_text(encoding="utf-8"), path.relative_to(headers.PACKAGE).as_posix()
        unused -= {old for old in _EAGER if old in text}
        for old, new in _EAGER.items():
            text = text.replace(old, new)
        texts[name] = text
        (copy := tmp_path / "headers" / name).parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(text, encoding="utf-8")
    assert not unused
    monkeypatch.setattr(headers, "header_text", texts.__getitem__)
    monkeypatch.setattr(toolchain, "PACKAGE", tmp_path / "headers")
