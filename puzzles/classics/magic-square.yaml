title: Magic square
about: >-
  Every row, column and diagonal has the same sum. Of order 3 there is only the Lo Shu, in its 8
  reflections and turns.
given:
  n: 3
let:
  board: square(width=n, height=n)
  diagonals: >-
    [[(i, i) for i in range(n)], [(i, n - 1 - i) for i in range(n)]]
  magic: n * (n * n + 1) // 2
variables:
  number:
    for: c in board.cells
    in: range(1, n * n + 1)
constraints:
  different: all_different(number.values())
  lines: >-
    all(sum(number[c] for c in line) == magic for line in board.rows + board.columns + diagonals)
queries:
  squares: {find: solutions}
expect:
  squares: {count: 8}
