title: Kurodoko
about: >-
  Shade cells, no two side by side, and keep the white ones in one piece. A clue is white, and
  counts the white cells that it sees in its row and column, itself included.
needs:
  grid:
    type: rows
    format: clues
    about: 'a number, `?` for any, or `.` for an empty cell'
    blank: '.'
checks:
  signs: {of: grid, signs: "[*range(1, 1000), '?', '.']"}
let:
  board: square(clue_rows(grid))
  white: ([c for c in board.cells if not shaded[c]])
variables:
  shaded:
    for: c in board.cells
    in: "range(2) if board[c] == '.' else [0]"
    words: [white, shaded]
constraints:
  apart:
    for: a, b in board.links
    that: not (shaded[a] and shaded[b])
    says: no two shaded cells share a side
  one_white:
    that: board.connected(white)
    says: the white cells are all connected
  views:
    for: c, n in board.numbers.items()
    that: 1 + sum(len(board.ray(c, d, within=white)) for d in board.directions) == n
    says: from {c}, the white cells in sight number {n}, with itself
show:
  grid: lines
  shade: shaded
  circles: ([c for c in board.cells if board[c] != '.'])
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('.#'[check.all[0].shaded[c]] for c in row) for row in board.rows]
      if check.count else None
address: {genre: kurodoko, parts: {cells: grid}}
