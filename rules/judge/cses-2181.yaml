title: Counting Tilings
about: Count the ways to cover a grid with dominoes, modulo a prime.
judge:
  url: https://cses.fi/problemset/task/2181
  read:
    n, m: int
  print: tilings.count % 1000000007
state:
  row: 0
  filled: 0
let:
  below: (row + 1) % n
moves:
  skip: {if: filled & 1, then: {row: below, filled: filled >> 1}}
  across: {if: not filled & 1, then: {row: below, filled: filled >> 1 | 1 << n - 1}}
  down: {if: below and not filled & 3, then: {row: below, filled: filled >> 1 | 1}}
goal: filled == 0
queries:
  tilings: {find: walks, length: n * m}
