title: Fillomino
about: Write a number in every cell, so that each connected group of one number has that many cells.
needs:
  grid:
    type: rows
    format: clues
    about: 'a given number, or `.` or `?` for none'
    blank: '.'
    layout: '?'
checks:
  signs: {of: grid, signs: "[*range(1, 1000), '?', '.']"}
let:
  board: square(clue_rows(grid))
  empty: ([c for c in board.cells if c not in board.numbers])
  # A group either holds a given number, or lies among the empty cells.
  sizes(c): >-
    {n for clue, n in board.numbers.items() if board.distance(c, clue) < n}
    | set(range(1, len(board.region(c, empty)) + 1))
  group(c): board.region(c, [other for other in board.cells if number[other] == number[c]])
variables:
  number:
    for: c in board.cells
    in: sizes(c) if c in empty else [board[c]]
    says: there is room at {c} for a group of that many cells
constraints:
  areas:
    for: c in board.cells
    that: len(group(c)) == number[c]
    says: the group of equal numbers at {c} has that many cells
show:
  grid: dashes
  marks: number
  edges: >-
    {(a, b): 'black' for a, b in board.links if number[a] != number[b]}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: ([[check.all[0].number[c] for c in row] for row in board.rows] if check.count else None)
address:
  genre: fillomino
  parts: {cells: grid}
  variants: {t: no number is over 3}
