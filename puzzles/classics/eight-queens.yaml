title: Eight queens
about: Place eight queens so that none attacks another. There are 92 ways.
given:
  n: 8
variables:
  column:
    for: row in range(n)
    in: range(n)
constraints:
  columns: all_different(column[row] for row in range(n))
  rising: all_different(column[row] + row for row in range(n))
  falling: all_different(column[row] - row for row in range(n))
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
