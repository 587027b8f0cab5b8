title: Sliding tiles
about: Slide numbered tiles into the gap (0) until they are in order. A move is named by the way the tile goes.
needs:
  start:
    type: rows
    default: |
      8 6 7
      2 5 4
      3 0 1
    about: rows of numbers with spaces between them
  target:
    type: rows
    default: null
    about: the position to reach; by default 1, 2, 3... in reading order with the gap last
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
goal: tiles == solved
estimate: misplacement
queries:
  route: {find: shortest}
