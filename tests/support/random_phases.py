"""Random moves in phases, each as YAML and as the Python program that it stands for."""

import random

import yaml

_LETS = {
    "total": "sum(row) + a",
    "evens": "([v for v in row if v % 2 == 0])",
    "plus(k)": "(k + b + len(evens)) % 5",
    "chain(k)": "a if k <= 0 else chain(k - 1) + row[k % 3]",
}
_PRELUDE = """
total = lambda: sum(row) + a
evens = lambda: [v for v in row if v % 2 == 0]
plus = lambda k: (k + b + len(evens())) % 5
chain = lambda k: a if k <= 0 else chain(k - 1) + row[k % 3]
"""
_NUMBERS = [
    "a",
    "b",
    "row[a % 3]",
    "total",
    "len(evens)",
    "plus(a)",
    "chain(2)",
    "1",
    "3",
    "len(bag)",
    "max(bag | {0})",
]
_LOSSES = ["False", "a == 4 and b > 2", "total == 9"]


class Program:
    """`text` is the rulebook, and `successors` what it should mean."""

    def __init__(self, seed):
        self._rng, self._count = random.Random(seed), 0
        self._loss = _LOSSES[seed % 3]
        phases, self._lines = self._phases(["d", "spare"], ["spare"], 2)
        rules = {
            "let": _LETS,
            "state": {"a": 1, "b": 2, "row": "([0, 1, 2])", "bag": "({1})"},
            "moves": {"go": {"for": "d in range(3)", "let": {"spare": "d + b"}, "then": phases, "score": "spare"}},
            "lose": {"beaten": self._loss} if seed % 3 else {},
            "queries": {"all": {"find": "reachable", "within": 4}, "run": {"find": "simulate", "steps": 40}},
        }
        self.text = yaml.safe_dump(rules, sort_keys=False)

    def successors(self, state):
        """The state and the score for each binding of the move."""
        for d in range(3):
            names = dict(zip(("a", "b", "row", "bag"), state, strict=True), d=d)
            exec(_PRELUDE + _as_python(f"lost = lambda: {self._loss}\nscore = spare = d + b"), names)
            if not names["lost"]():
                exec(_as_python("\n".join(self._lines)), names)
                yield (names["a"], names["b"], names["row"], names["bag"]), names["score"]

    def _number(self, local):
        one, other = self._rng.choices(_NUMBERS + local, k=2)
        return f"({one} {self._rng.choice('+-*')} {other}) % 5"

    def _name(self):
        self._count += 1
        return f"v{self._count}"

    def _phases(self, local, lets, depth):
        made = [self._phase(local, lets, depth) for _ in range(self._rng.randint(1, 3))]
        return [phase for phase, _ in made], [line for _, lines in made for line in _under("if not lost():", lines)]

    def _assignments(self, local, lets):
        written, targets, values = {}, [], []
        for name in self._rng.sample(["a", "b", "row", "bag", *lets], 2):
            value = self._number(local)
            if name == "row":
                written["row[b % 3]"] = value
                value = f"tuple([{value} if i == b % 3 else v for i, v in enumerate(row)])"
            else:
                written[name] = value = f"bag ^ {{{value}}}" if name == "bag" else value
            targets.append(name)
            values.append(value)
        return written, [f"{', '.join(targets)} = {', '.join(values)}"]

    def _phase(self, local, lets, depth):
        rng, name, own = self._rng, self._name(), self._name()
        kind = rng.choice(["plain", "let", "if", "for", "fors", "while", "for while"]) if depth else "plain"
        if kind == "plain":
            return self._assignments(local, lets)
        test, phase, loop, opening = f"{self._number(local)} < 3", {}, None, []
        if kind.startswith("for"):
            clauses = f"{name} in {rng.choice(['evens', 'range(b)', 'row'])}"
            phase["for"] = clauses + (f" for _ in range(2) if {test}" if kind == "fors" else "")
            loop, local = f"for {name} in [{name} for {phase['for']}]:", [*local, name]
        if kind in ("if", "for"):
            phase["if"], opening = test, [f"if not ({test}): continue"]
        elif kind == "for while":
            phase["while"], opening = test, [f"if not ({test}): break"]
        elif kind == "while":
            phase["while"], loop = f"{name} > 0", f"while {name} > 0:"
        phase["let"], phase["score"] = {own: self._number(local)}, self._number([*local, own])
        opening += [f"{own} = {phase['let'][own]}", f"score += {phase['score']}"]
        read = (
            self._assignments
            if rng.random() < 0.4 and kind != "while"
            else lambda *given: self._phases(*given, depth - 1)
        )
        phase["then"], lines = read([*local, own], [*lets, own])
        if kind == "while":
            phase["then"].insert(0, {name: f"{name} - 1"})
            lines = [f"{name} -= 1", *lines]
        lines = _under(loop or "for _ in [0]:", ["if lost(): break", *opening, *lines])
        if kind == "while":
            return {"let": {name: "a % 3"}, "then": [phase]}, [f"{name} = a % 3", *lines]
        return phase, lines


def _under(head, lines):
    return [head, *(f"  {line}" for line in lines)]


def _as_python(text):
    return text.replace("total", "total()").replace("evens", "evens()")
