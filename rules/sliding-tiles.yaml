title: Sliding tiles
about: >-
  Slide numbered tiles into the gap (0) until they are in order. A move is named by the way the tile
  goes.
needs:
  start:
    type: rows
    format: tiles
    default: |
      8 6 7
      2 5 4
      3 0 1
    about: rows of numbers with spaces between them
    empty: '0'
    signs: range(len(board.cells))
  target:
    type: rows
    format: tiles
    default: null
    about: the position to reach; by default 1, 2, 3... in reading order with the gap last
checks:
  one_row:
    of: start
    that: board.height > 1 or board.width not in (9, 16, 25)
    message: >-
      f'these {board.width} tiles are taken for a single row; '
      'for a square, write a line for each row'
    warn: true
  same_shape:
    of: target
    that: (solved.width, solved.height) == (board.width, board.height)
    message: >-
      f'the target is {solved.width} by {solved.height}, '
      f'and the start is {board.width} by {board.height}'
    warn: true
  same_tiles:
    of: start
    that: counter(board[c] for c in board.cells) == counter(solved[c] for c in solved.cells)
    message:
      counts: counter(board[c] for c in board.cells)
      spare: ([tile for tile, n in counts.items() if n > max(1, len(solved.find_all(tile)))])
      missing: ([solved[c] for c in solved.cells if not board.find_all(solved[c])])
      return: >-
        'the start and the target do not have the same tiles'
        + ''.join(f'; {tile} is there more than once' for tile in spare)
        + ''.join(f'; {tile} is missing' for tile in missing)
    warn: true
let:
  board: square(table(start))
  solved: square(table(target) if target else chunks([*range(1, len(board.cells)), 0], board.width))
  misplacement: sum(board.distance(c, solved.find(tiles[c])) for c in board.cells if tiles[c] != 0)
state:
  tiles: board
  gap: board.find(0)
moves:
  slide:
    for: d in board.directions
    then:
      tiles[gap]: tiles[gap + d]
      tiles[gap + d]: 0
      gap: gap + d
    label: d.opposite.short
    says: A tile beside the gap slides into it.
goal:
  that: tiles == solved
  says: >-
    Put the tiles in this order, row by row: {' / '.join(' '.join(str(solved[c] or 'gap') for c in
    row) for row in solved.rows)}.
estimate: misplacement
show:
  grid: none
  bodies: >-
    {(c,): dict(text=tiles[c], color='green' if tiles[c] == solved[c] else 'orange')
     for c in tiles.cells if tiles[c]}
  marks: >-
    {gap: ''}
queries:
  route: {find: shortest}
