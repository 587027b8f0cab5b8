title: Tents
about: >-
  Give each tree a tent of its own, in a cell next to it. Tents never touch, even at a corner, and
  each row and column has the given number of them.
needs:
  grid: {type: rows, format: tents, about: '`T` for a tree, and `.` for an empty cell'}
  rows:
    type: list
    about: 'the number of tents in each row, or `.` where it is not given'
    blank: '.'
    layout: '?'
  columns: {type: list, about: 'likewise, for each column', blank: '.', layout: '?'}
checks:
  signs:
    of: grid
    signs: ('T. \t')
    message: ('write T for a tree, or `.` for an empty cell')
  sizes:
    that: (len(rows), len(columns)) == (board.height, board.width)
    message: >-
      f'`rows` and `columns` need {board.height} and {board.width} numbers, '
      f'not {len(rows)} and {len(columns)}'
  counts:
    that: all(str(n) in ('.', '?', 'None') or str(n).isdecimal() for n in rows + columns)
    message: ('a row or column has a number of tents, or `.` for any')
let:
  board: square(clue_rows(grid, text=true))
  trees: board.find_all('T')
  counted: >-
    [(line, int(n)) for line, n in zip(board.rows + board.columns, rows + columns)
     if str(n).isdecimal()]
variables:
  tent: {for: c in board.cells, in: range(2), words: [no tent, tent]}
  pitch:  # where each tree's tent is; two pairings of the same tents are one solution
    for: t in trees
    in: ([c for c in board.neighbors(t) if board[c] == '.'])
    called: the tent of the tree at {t}
constraints:
  paired:
    for: c in board.cells
    that: tent[c] == sum(pitch[t] == c for t in board.neighbors(c) if board[t] == 'T')
    says: each tent is pitched beside a tree of its own
  apart:
    for: c in board.cells
    that: sum(tent.get(c + step, 0) for step in product(range(2), range(2))) < 2
    says: tents do not touch, even at a corner
  counts:
    for: line, n in counted
    that: sum(tent[c] for c in line) == n
    says: the tents in {line} number {n}
show:
  draw: [board]
  marks: dict.fromkeys([c for c in board.cells if tent[c]], 'A')
  outside: {west: rows, north: columns}
  legend:
    T: {shape: tree, color: '#4c9a52'}
    A: {shape: tent, color: orange}
queries:
  check: {find: solutions, limit: 2, distinct: tent}
  solved:
    value: >-
      [''.join('A' if check.all[0].tent[c] else board[c] for c in row) for row in board.rows]
      if check.count else None
address:
  genre: tents
  parts: [{outside: [columns, rows]}, {cells: grid, code: sparse, signs: {T: 1}}]
