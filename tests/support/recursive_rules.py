"""Recursive functions of every shape that compiled code treats differently."""

FUNCTIONS = """
let:
  board: square(width=700, height=2, fill=1)
  choose(n, k): 1 if k == 0 or k == n else choose(n - 1, k - 1) + choose(n - 1, k)
  grundy(n):
    options: {grundy(i) ^ grundy(n - 2 - i) for i in range(n - 1)}
    return: next(g for g in range(n + 2) if g not in options)
  even(n): n == 0 or odd(n - 1)
  odd(n): n != 0 and even(n - 1)
  total(n): 0 if n == 0 else total(0) + n + total(n - 1)
  applied(f, n): f(n)
  through(n): n and 1 + applied(through, n - 1)
  orders(s): ([c + rest for c in s for rest in orders(s.replace(c, ''))] if s else [''])
  spelled(v, n): spelled(v, n - 1) if n else str(v)
  ring(n, size): ring((n + 1) % size, size) + 1
  collatz(n): 0 if n == 1 else 1 + collatz(3 * n + 1 if n % 2 else n // 2)
  wander(x, y, left):
    if left == 0: x == y
    return: sum(wander(x + a, y + b, left - 1) for a, b in [(1, 0), (-2, 1), (0, -1)])
  trail(c): ([] if c not in board else [c.x] + trail(c + east)[:3])
  nearest(xs, at):
    if at == len(xs): None
    rest: nearest(xs, at + 1)
    return: (xs[at], str(at)) if rest is None or xs[at] < rest[0] else rest
  repeated(f, n, v): v if n == 0 else f(repeated(f, n - 1, v))
  double(v): 2 * v % 1009
"""

VALUES = [
    "[choose(60, 30), choose(k=2, n=5), [choose(n, n // 2) for n in range(62)]]",
    "[grundy(n) for n in range(200)]",
    "[even(30001), odd(30001), total(20000), through(3000), applied(through, 3500)]",
    "orders('abcd')",
    "[spelled(v, 300) for v in [1, true, [1], [true], {1: 0, 2: 0}, {2: 0, 1: 0}]]",
    "max(range(1, 3000), key=collatz)",
    "[wander(0, 0, n) for n in range(25)]",
    "[trail(board.cells[0]), trail(board.cell(698, 1))]",
    "nearest([k * 37 % 101 for k in range(1, 400)], 0)",
    "[repeated(double, 900, 1), repeated(abs, 900, -1), repeated(total, 1, 600)]",
    "ring(0, 3)",
    "ring(0, 900)",
]

# `ahead` reads the state, goes deep, and may end off the board, which only drops the move.
WALK = """
let:
  board: square(['.' * 300 + '#' + '.' * 300])
  ahead(c, d): ([c] if board[c] == '#' else ahead(c + d, d)[-2:] + [c + (n % 2) * d])
  seen: ahead(board.cell(0, 0), east)
state: {at: "board.cell(2, 0)", n: 0, last: "[]"}
moves:
  look:
    for: d in [west, east]
    if: n < 6
    let:
      way: ahead(at, d)
    then: {at: "board.cell(600 - at.x, 0)", n: n + 1, last: "way + seen[:1]"}
goal: n == 6 and len(seen) == 3
queries:
  route: {find: shortest}
  all: {find: reachable}
"""
