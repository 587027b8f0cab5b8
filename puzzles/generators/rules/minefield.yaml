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
    words: [no mine, a mine]
constraints:
  counts:
    for: c in board.cells if board[c] != '.'
    that: sum(mine[n] for n in board.around(c)) == int(board[c])
    says: a number counts the mines around it
queries:
  check: {find: solutions, limit: 2}
  mines:
    value: ([c for c in board.cells if check.all[0].mine[c]] if check.count else None)
