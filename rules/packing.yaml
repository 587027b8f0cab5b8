title: Packing
about: Fit all the pieces into the tray. Turns and mirror images of a whole packing count as one.
needs:
  grid: {type: rows, format: clues, about: 'the tray: `.` for a cell to fill, and `#` for none'}
  pieces:
    type: list
    about: drawings such as `LLL/L..`, where `/` ends a row and `|` a layer
    edit: shapes
  layers: {type: int, default: 1, about: 'the depth of the tray, for pieces made of cubes'}
  flips: {type: bool, default: true, about: 'whether a piece may be turned over in a flat tray'}
  gaps: {type: int, default: 0, about: 'how many cells stay empty'}
checks:
  signs: {of: grid, signs: ('.#')}
  some_layers: {of: layers, that: layers > 0, message: ('a tray has at least one layer')}
  fitting:
    of: pieces
    that: all(spots)
    message: f'piece {spots.index([]) + 1} fits nowhere in the tray'
  areas:
    of: pieces
    that: area + gaps == len(cells)
    message: >-
      f'the pieces have {area} cells and `gaps` is {gaps}, but the tray has {len(cells)} cells'
let:
  rows: clue_rows(grid)
  board: square([([*row, '#'] * layers)[:-1] for row in rows])  # the layers, side by side
  cell(c): c if layers == 1 else (c.x % (len(rows[0]) + 1), c.y, c.x // (len(rows[0]) + 1))
  cells: ([cell(c) for c in board.find_all('.')])
  spots: ([placements(piece, cells, flips=flips and layers == 1) for piece in pieces])
  area: sum(len(each[0]) for each in spots)
  name(i): next((sign for sign in str(pieces[i]) if sign.isalpha()), str(i + 1))
  covering(c): sum(c in at[i] for i in at)
variables:
  at:
    for: i in range(len(pieces))
    in: spots[i]
    called: piece {name(i)}
constraints:
  cover:
    for: c in cells
    that: covering(c) <= 1 if gaps else covering(c) == 1
    says: "{'at most' if gaps else 'exactly'} one piece covers {c}"
show:
  grid: lines
  shade: board.find_all('#')
  bodies: >-
    {part: name(i) for i in at for part in board.components(c for c in board if cell(c) in at[i])}
  bank: pieces if layers == 1 else []
queries:
  check: {find: solutions, limit: 2, distinct: 'canonical(at.values(), cells)'}
  ways: {find: solutions, distinct: 'canonical(at.values(), cells)'}
  solved:
    value: >-
      [' '.join(names.get(cell(c), board[c]) for c in row)
       for names in [{c: name(i) for i, spot in check.all[0].at.items() for c in spot}]
       for row in board.rows] if check.count else None
