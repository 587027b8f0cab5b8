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
  layers_drawn:
    of: layers
    that: len(drawn) == 1 or layers in (1, len(drawn))
    message: f'`grid` has {len(drawn)} layers, with blank lines between them'
  like_layers:
    of: grid
    that: len({(len(slice), len(row)) for slice in drawn for row in slice}) == 1
    message: ('the rows of the tray must be as long as each other, and its layers as tall')
  squares:
    of: grid
    that: >-
      len({len(str(line)) - len(str(line).lstrip()) for line in lines if str(line).strip()}) == 1
    message: ('the rows of the tray must start in one column; `packing` has no hexagons')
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
  lines: (grid.split('\n') if '\n' in grid else grid if '' in list(grid) else clue_rows(grid))
  breaks: ([-1, *[y for y, line in enumerate(lines) if not str(line).strip()], len(lines)])
  drawn: ([clue_rows(lines[a + 1:b]) for a, b in zip(breaks, breaks[1:]) if b > a + 1])
  slices: drawn * layers if len(drawn) == 1 else drawn
  rows: slices[0]
  is_flat: len(slices) == 1
  board: >-
    square([[sign for slice in slices for sign in [*slice[y], '#']][:-1] for y in range(len(rows))])
  cell(c): c if is_flat else (c.x % (len(rows[0]) + 1), c.y, c.x // (len(rows[0]) + 1))
  cells: ([cell(c) for c in board.find_all('.')])
  spots: ([placements(piece, cells, flips=flips and is_flat) for piece in pieces])
  area: sum(len(each[0]) for each in spots)
  name(i): next((sign for sign in str(pieces[i]) if sign.isalpha()), str(i + 1))
  covering(c): sum(c in at[i] for i in at)
variables:
  at:
    for: i in range(len(pieces))
    in: spots[i]
    called: piece {name(i)}
    says: piece {name(i)} keeps its shape, and is used once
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
  bank: pieces if is_flat else []
queries:
  check: {find: solutions, limit: 2, distinct: 'canonical(at.values(), cells)'}
  ways: {find: solutions, distinct: 'canonical(at.values(), cells)'}
  solved:
    value: >-
      [' '.join(names.get(cell(c), board[c]) for c in row)
       for names in [{c: name(i) for i, spot in check.all[0].at.items() for c in spot}]
       for row in board.rows] if check.count else None
