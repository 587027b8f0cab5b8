title: Guarini's four knights
about: >-
  The black and white knights can change sides, but they keep their order around a ring, so they can
  never alternate.
given:
  start: |
    B.B
    ...
    W.W
let:
  board: square(start)
  leaps: [(a, b) for a in board.cells for b in board.cells if abs((a.x - b.x) * (a.y - b.y)) == 2]
state:
  knights: board
moves:
  leap:
    for: a, b in leaps
    if: knights[a] != '.' and knights[b] == '.'
    then:
      knights[a]: ('.')
      knights[b]: knights[a]
    says: A knight leaps as in chess, to an empty square.
show:
  legend:
    B: {symbol: ♞, color: gray}
    W: {symbol: ♘, color: white}
queries:
  change_sides:
    find: shortest
    goal:
      that: knights == square(['W.W', '...', 'B.B'])
      says: Bring the white knights to the top corners, and the black ones to the bottom.
  alternate:
    find: shortest
    goal: knights == square(['B.W', '...', 'W.B'])
# Both answers are well known; an independent calculation agrees.
expect:
  change_sides: {cost: 16}
  alternate: {found: false}
