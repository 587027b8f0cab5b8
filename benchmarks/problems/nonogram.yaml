title: Nonogram
let:
  board: square(width=w, height=h)
  lengths: ([[int(n) for n in clue.split() if n != '0'] for clue in clues])
variables:
  ink: {for: c in board.cells, in: range(2)}
constraints:
  lines: >-
    all(run_lengths(ink[c] for c in line) == runs
        for line, runs in zip(board.rows + board.columns, lengths))
queries:
  check: {find: solutions, limit: 2}
judge:
  read:
    h, w: int
    clues: line[h + w]
  print: >-
    [''.join('.#'[check.all[0].ink[c]] for c in row) for row in board.rows] + ['unique']
    if check.unique else 'several solutions' if check.count else 'no solution'
