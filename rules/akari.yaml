title: Akari
about: >-
  Put lamps in white cells, so that all of them are lit. A lamp lights its row and column as far as
  a black cell, and never lights another lamp. A number counts the lamps beside it.
needs:
  grid:
    type: rows
    format: clues
    about: '`.` if white; if black, its number, `#` or `?`'
    blank: '#'
    layout: '.?'
checks:
  signs: {of: grid, signs: "'01234#?.'"}
let:
  board: square(clue_rows(grid))
  white: board.find_all('.')
  runs: board.runs(white)
  lit(c): lamp[c] or any(lamp[other] for run in runs if c in run for other in run)
variables:
  lamp: {for: c in white, in: range(2), words: [no lamp, lamp]}
constraints:
  all_lit:
    for: c in white
    that: lit(c)
    says: some lamp lights {c}
  unseen:
    for: run in runs
    that: sum(lamp[c] for c in run) <= 1
    says: no lamp shines on another
  numbers:
    for: c, n in board.numbers.items()
    that: sum(lamp.get(near, 0) for near in board.neighbors(c)) == n
    says: the lamps beside {c} number {n}
show:
  grid: lines
  shade: ([c for c in board.cells if board[c] != '.'])
  marks: dict.fromkeys([c for c in white if lamp[c]], 'O')
  legend: {O: {shape: circle, color: yellow, symbol: ○}}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('O' if check.all[0].lamp.get(c) else str(board[c]) for c in row)
       for row in board.rows] if check.count else None
address:
  genre: [lightup, akari, bijutsukan]
  parts: {cells: grid, code: small_numbers, signs: {'#': '?'}}
