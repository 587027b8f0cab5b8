title: Shikaku
about: Cut the grid into rectangles. Each holds one clue, which is its area.
needs:
  grid:
    type: rows
    format: clues
    about: 'an area, `?` for any, or `.` for an empty cell'
    blank: '?'
    layout: '.'
checks:
  signs: {of: grid, signs: "[*range(1, 1000), '?', '.']"}
let:
  board: square(clue_rows(grid))
  empty: board.find_all('.')
  arms(clue): ([[clue, *board.ray(clue, d, within=empty)] for d in (north, east, south, west)])
  boxes(clue): >-
    [[c for row in board.rows[top.y:bottom.y + 1] for c in row[left.x:right.x + 1]]
     for top, right, bottom, left in product(*arms(clue))
     if board[clue] in ('?', (right.x - left.x + 1) * (bottom.y - top.y + 1))]
  owners(chosen): >-
    {c: n for n, cells in enumerate(chosen.values(), 1) for c in cells}
variables:
  box:
    for: clue in board.cells if clue not in empty
    in: boxes(clue)
    called: the box of {clue}
    says: each box is a rectangle with one clue, which is its area
constraints:
  cover:
    for: c in board.cells
    that: sum(c in box[clue] for clue in box) == 1
    says: exactly one box covers {c}
show:
  grid: dashes
  edges: >-
    [(a, b) for owner in [owners(box)] for a, b in board.links if owner.get(a) != owner.get(b)]
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [[owner[c] for c in row] for owner in [owners(check.all[0].box)] for row in board.rows]
      if check.count else None
address: {genre: shikaku, parts: {cells: grid}}
