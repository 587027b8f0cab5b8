title: Magic square
about: >-
  Fill the square with the numbers from 1 up. Of order 3 there is only one answer, the Lo Shu, in
  its 8 reflections and turns.
given:
  n: 3
let:
  board: square(width=n, height=n)
  diagonals: >-
    [[board.cell(i, i) for i in range(n)], [board.cell(i, n - 1 - i) for i in range(n)]]
  magic: n * (n * n + 1) // 2
variables:
  number:
    for: c in board.cells
    in: range(1, n * n + 1)
constraints:
  different:
    that: all_different(number.values())
    says: each number from 1 to {n * n} is used once
  lines:
    for: line in board.rows + board.columns + diagonals
    that: sum(number[c] for c in line) == magic
    says: each row, column and diagonal adds up to {magic}
queries:
  squares: {find: solutions}
expect:
  squares: {count: 8}
