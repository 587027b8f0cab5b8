title: A knight in the corner
about: >-
  A knight reaches the far corner of a chessboard in six leaps, yet needs four for the square
  diagonally next to it.
let:
  board: square(width=8, height=8, fill='.')
  leaps: [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2]
state:
  at: board.cell(0, 0)
moves:
  leap:
    for: leap in leaps
    then:
      at: at + leap
    label: f'to {at + leap}'
    says: It leaps as in chess.
show:
  marks: dict.fromkeys([(7, 7)], 'G')
  legend: {at: {name: the knight, symbol: ♞}}
queries:
  far_corner:
    find: all_shortest
    goal:
      that: at == (7, 7)
      says: Take the knight to G.
  next_door:
    find: shortest
    goal: at == (1, 1)
  everywhere: {find: reachable}
# From an independent calculation.
expect:
  far_corner: {cost: 6, count: 108}
  next_door: {cost: 4}
  everywhere: {count: 64, depth: 6}
