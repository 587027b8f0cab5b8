title: Statue Park
about: >-
  Place each shape once, turned or flipped as you like. Shapes never share a side, and the cells
  that are left are in one piece. Black circles are covered, and white ones are not.
needs:
  grid:
    type: rows
    format: clues
    about: '`B` for a black circle, `W` for a white one, or `.`'
    blank: '.'
  shapes: {type: list, about: 'drawings such as `XXX/X..`, where `/` ends a row'}
checks:
  signs: {of: grid, signs: ('BW.')}
let:
  board: square(clue_rows(grid))
  covered(c): any(c in at[i] for i in at)
variables:
  at:
    for: i in range(len(shapes))
    in: placements(shapes[i], [c for c in board.cells if board[c] != 'W'])
    called: shape {i + 1}
    says: each shape is placed once, and covers no white circle
constraints:
  black_circles:
    for: c in board.find_all('B')
    that: covered(c)
    says: a shape covers the black circle at {c}
  apart:
    that: >-
      not any(board.distance(a, b) < 2 for i, j in combinations(at, 2) for a in at[i] for b in
      at[j])
    says: shapes do not overlap or share a side
  one_park:
    that: board.connected(c for c in board.cells if not covered(c))
    says: the cells that no shape covers are all connected
show:
  grid: lines
  shade: >-
    {c: 'gray' for c in board.cells if covered(c)}
  bank: shapes
  legend:
    W: {shape: circle, color: white, symbol: ○}
    B: {shape: circle, color: black, symbol: ●}
queries:
  check: {find: solutions, limit: 2, distinct: set(at.values())}
  solved:
    value: >-
      [''.join('#' if any(c in spot for spot in check.all[0].at.values()) else '.' for c in row)
       for row in board.rows] if check.count else None
address:
  genre: statuepark
  parts:
    - {cells: grid, code: triples, signs: {W: 1, B: 2}}
    - shapes: shapes
      presets:  # the pentominoes, the tetrominoes once and twice, and none
        p: 337k 15v 24as 24bo 23fg 337i 23rg 334u 335s 33bk 24bk 337o
        t: 14u 23bg 22u 23f 23eg
        d: 14u 14u 23bg 23bg 22u 22u 23f 23f 23eg 23eg
        z: ''
