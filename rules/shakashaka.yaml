title: Shakashaka
about: >-
  Blacken half of some white cells, along a diagonal, so that every white area is a rectangle,
  upright or at 45 degrees. A number counts the triangles beside it.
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
  # A cell is four wedges, one on each side. A triangle covers two, and is named for their corner.
  white(c, side): board.get(c) == '.' and side not in triangle[c]
  ring(c): >-  # the eight wedges that meet at the north-west corner of c
    [white(c + step, side) for step, two in zip([(0, -1), (0, 0), (-1, 0), (-1, -1)],
                                                ['WS', 'NW', 'EN', 'SE']) for side in two]
  is_square(lit): all(lit) or all(n in (2, 4) for n in run_lengths((lit * 2)[lit.index(0):][:8]))
variables:
  triangle:
    for: c in board.find_all('.')
    in: "['.', 'NW', 'NE', 'SE', 'SW']"
    words: {'.': no triangle}
constraints:
  numbers:
    for: c, n in board.numbers.items()
    that: sum(triangle.get(near, '.') != '.' for near in board.neighbors(c)) == n
    says: the triangles beside {c} number {n}
  rectangles:
    for: c in board.padded('#').cells
    that: is_square(ring(c))
    says: each white area is a rectangle, so it has only right angles
show:
  grid: dashes
  shade: ([c for c in board.cells if board[c] != '.'])
  marks: triangle
  legend:
    NW: {symbol: ◤, shape: [[0, 0], [100, 0], [0, 100]]}
    NE: {symbol: ◥, shape: [[0, 0], [100, 0], [100, 100]]}
    SE: {symbol: ◢, shape: [[100, 0], [100, 100], [0, 100]]}
    SW: {symbol: ◣, shape: [[0, 0], [100, 100], [0, 100]]}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join(dict(NW='◤', NE='◥', SE='◢', SW='◣').get(check.all[0].triangle.get(c), str(board[c]))
               for c in row) for row in board.rows] if check.count else None
address: {genre: shakashaka, parts: {cells: grid, code: small_numbers, signs: {'#': '?'}}}
