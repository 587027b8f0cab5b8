title: Eight queens
about: Place eight queens so that no two share a row, a column or a diagonal.
given:
  n: 8
variables:
  column:
    for: row in range(n)
    in: range(n)
    called: the queen of row {row + 1}
    says: row {row + 1} has one queen
constraints:
  columns:
    that: all_different(column[row] for row in range(n))
    says: no two queens share a column
  rising:
    that: all_different(column[row] + row for row in range(n))
    says: no two queens share a diagonal
  falling:
    that: all_different(column[row] - row for row in range(n))
    says: no two queens share a diagonal
let:
  board: square(width=n, height=n)
show:
  grid: lines
  shade: dict.fromkeys([c for c in board.cells if (c.x + c.y) % 2], '#e6d5b8')
  marks: dict.fromkeys([(x, y) for y, x in column.items()], '♛')
queries:
  placements: {find: solutions}
expect:
  placements: {count: 92}
