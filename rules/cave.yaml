title: Cave
about: >-
  Shade walls that all reach the edge, and leave one white cave. A clue is in the cave, and counts
  the cave cells that it sees in its row and column, itself included.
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
  one_cave:
    that: board.connected(white)
    says: the cave is all connected
  walls:
    that: board.padded('#').connected(c for c in board.padded('#').cells if shaded.get(c, 1))
    says: each wall is connected to the edge
  views:
    for: c, n in board.numbers.items()
    that: 1 + sum(len(board.ray(c, d, within=white)) for d in board.directions) == n
    says: from {c}, the cave cells in sight number {n}, with itself
show: {grid: lines, shade: shaded}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('.#'[check.all[0].shaded[c]] for c in row) for row in board.rows]
      if check.count else None
address: {genre: [cave, bag], parts: {cells: grid}}
