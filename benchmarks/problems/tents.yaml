title: Tents
let:
  board: square(grid)
  trees: board.find_all('T')
  pitched: check.all[0].tent
variables:
  tent: {for: c in board.cells, in: "range(2 if board[c] == '.' else 1)"}
  tied: {for: t in trees, in: board.neighbors(t)}
constraints:
  paired: >-
    all(tent[c] == sum(tied[t] == c for t in board.neighbors(c) if board[t] == 'T')
        for c in board.cells)
  apart: >-
    all(sum(tent.get(c + step, 0) for step in [(0, 0), (1, 0), (0, 1), (1, 1)]) <= 1
        for c in board.cells)
  counts: >-
    all(sum(tent[c] for c in line) == n
        for line, n in zip(board.rows + board.columns, rows + columns))
queries:
  check: {find: solutions, limit: 2, distinct: tent}
judge:
  read:
    h, w: int
    grid: word[h][w]
    rows: int[h]
    columns: int[w]
  print: >-
    [''.join('A' if pitched[c] else board[c] for c in row) for row in board.rows] + ['unique']
    if check.unique else 'several solutions' if check.count else 'no solution'
