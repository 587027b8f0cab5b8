title: Hitori
about: >-
  Shade cells, so that no number is left twice in a row or column. Shaded cells never share a side,
  and the white ones are in one piece.
needs:
  grid:
    type: rows
    format: clues
    about: 'numbers; `?` or `.` is one that matches no other'
    blank: '?'
    layout: '.'
checks:
  signs: {of: grid, signs: "[*range(1000), '?', '.']"}
let:
  board: square(clue_rows(grid))
variables:
  shaded: {for: c in board.cells, in: range(2), words: [white, shaded]}
constraints:
  no_repeats:
    for: >-
      line in board.rows + board.columns for a, b in combinations(line, 2) if a in board.numbers and
      board[a] == board[b]
    that: shaded[a] or shaded[b]
    says: >-
      {a} and {b} are both {board[a]}, so one must be shaded
  apart:
    for: a, b in board.links
    that: not (shaded[a] and shaded[b])
    says: no two shaded cells share a side
  one_white:
    that: board.connected(c for c in board.cells if not shaded[c])
    says: the white cells are all connected
show: {grid: lines, shade: shaded}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('.#'[check.all[0].shaded[c]] for c in row) for row in board.rows]
      if check.count else None
address: {genre: hitori, parts: {cells: grid, code: base_36}}
