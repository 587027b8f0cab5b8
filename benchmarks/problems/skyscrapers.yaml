title: Skyscrapers
let:
  board: square(grid)
  views: >-
    board.columns + [x[::-1] for x in board.columns] + board.rows + [x[::-1] for x in board.rows]
  seen(line): len(set(accumulate([high[c] for c in line], max)))
variables:
  high: {for: c in board.cells, in: "range(1, n + 1) if board[c] == '.' else [int(board[c])]"}
constraints:
  latin: all(all_different(high[c] for c in line) for line in board.rows + board.columns)
  edges: all(seen(line) == int(clue) for line, clue in zip(views, clues) if clue != '.')
queries:
  check: {find: solutions, limit: 2}
judge:
  read:
    n: int
    clues: word[4 * n]
    grid: word[n][n]
  print: >-
    [' '.join(str(check.all[0].high[c]) for c in row) for row in board.rows] + ['unique']
    if check.unique else 'several solutions' if check.count else 'no solution'
