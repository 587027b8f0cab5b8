title: Minefield
about: Find the mines. A number has no mine, and counts those on the eight cells around it.
needs:
  clues: rows
let:
  board: square(clues)
variables:
  mine:
    for: c in board.cells
    in: ([0, 1] if board[c] == '.' else [0])
constraints:
  counts: >-
    all(sum(mine[n] for n in board.around(c)) == int(board[c]) for c in board.cells
        if board[c] != '.')
queries:
  check: {find: solutions, limit: 2}
  mines:
    value: ([c for c in board.cells if check.all[0].mine[c]] if check.count else None)
