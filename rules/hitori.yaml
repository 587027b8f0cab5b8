title: Hitori
about: >-
  Shade cells, so that no number is left twice in a row or column. Shaded cells never share a side,
  and the white ones are in one piece.
needs:
  grid: {type: rows, format: clues, about: 'numbers; `?` or `.` is one that matches no other'}
checks:
  signs: {of: grid, signs: "[*range(1000), '?', '.']"}
let:
  board: square(clue_rows(grid))
variables:
  shaded: {for: c in board.cells, in: range(2)}
constraints:
  no_repeats: >-
    all(shaded[a] or shaded[b] for line in board.rows + board.columns
        for a, b in combinations(line, 2) if a in board.numbers and board[a] == board[b])
  apart: all(not (shaded[a] and shaded[b]) for a, b in board.links)
  one_white: board.connected(c for c in board.cells if not shaded[c])
show: {grid: lines, shade: shaded}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('.#'[check.all[0].shaded[c]] for c in row) for row in board.rows]
      if check.count else None
address: {genre: hitori, parts: {cells: grid, code: base_36}}
