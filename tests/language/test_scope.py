"""Values that one puzzle of many leaves for the next."""

import random

import solver

RULES = {
    "needs": {"row": {"type": "text"}, "flag": {"type": "bool"}},
    "let": {
        "size": "len(row)",
        "share": "12 // (size - 2)",
        "squares": "[n * n for n in range(size)]",
        "scaled": "[n * (share if flag else 1) for n in squares]",
        "last(n)": "row[n - 1]",
        "sign": "last(size)",
    },
    "queries": {"all": {"value": "(scaled, sign)"}},
}


def test_a_let_is_kept_only_while_what_it_read_is_the_same():
    chance, rules = random.Random(1), solver.load(RULES)
    for _ in range(200):
        row = "".join(chance.choices("ab", k=chance.randint(1, 4)))
        flag = len(row) != 2 and chance.random() < 0.5
        scaled = tuple(n * n * (12 // (len(row) - 2) if flag else 1) for n in range(len(row)))
        assert rules.given(row=row, flag=flag).ask("all") == (scaled, row[-1])


def test_puzzles_of_one_size_share_what_rests_on_it():
    rules = solver.load(RULES)
    one, other = (rules.given(row=row, flag=True)._instance.scope["squares"] for row in ("abc", "xyz"))
    assert one is other
