title: Packing
about: Fit all the pieces into the tray. Turns and mirror images of a whole packing count as one.
needs:
  grid: {type: rows, format: clues, about: 'the tray: `.` for a cell to fill, and `#` for none'}
  pieces: {type: list, about: 'drawings such as `LLL/L..`, where `/` ends a row and `|` a layer'}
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
  tray: square(clue_rows(grid))
  cells: >-
    tray.find_all('.') if layers == 1 else
    [(x, y, z) for x, y in tray.find_all('.') for z in range(layers)]
  spots: ([placements(piece, cells, flips=flips and layers == 1) for piece in pieces])
  area: sum(len(each[0]) for each in spots)
  name(i): next((sign for sign in str(pieces[i]) if sign.isalpha()), str(i + 1))
  flat(c): c if layers == 1 else (c[0] + c[2] * (tray.width + 1), c[1])  # layers side by side
  board: square(cells=[flat(c) for c in cells])
variables:
  at: {for: i in range(len(pieces)), in: 'spots[i]'}
constraints:
  no_overlap: all(sum(c in at[i] for i in at) <= 1 for c in cells)
show:
  draw: [board]
  grid: lines
  bodies: >-
    {set(flat(c) for c in at[i]): name(i) for i in at}
queries:
  check: {find: solutions, limit: 2, distinct: 'canonical(at.values(), cells)'}
  ways: {find: solutions, distinct: 'canonical(at.values(), cells)'}
  solved:
    value:
      if not check.count: None
      names: >-
        {flat(c): name(i) for i, spot in check.all[0].at.items() for c in spot}
      return: ([[names.get(c, '.') for c in row] for row in board.rows])
