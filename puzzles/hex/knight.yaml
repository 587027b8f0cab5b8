title: A knight in hexagonal chess
about: >-
  On a board of 91 hexagons a knight has twelve leaps. Take it from one corner to the opposite one.
let:
  board: hexagon(6, fill='.')
  leaps: [(sign * q, sign * r) for q, r, _ in permutations((1, 2, -3)) for sign in (1, -1)]
state:
  at: board.cell(-5, 0)
moves:
  leap:
    for: leap in leaps
    then:
      at: at + leap
goal: at == (5, 0)
show:
  marks: dict.fromkeys([(5, 0)], 'G')
queries:
  crossings: {find: all_shortest}
  everywhere: {find: reachable}
# From an independent calculation.
expect:
  crossings: {cost: 4, count: 6}
  everywhere: {count: 91, depth: 4}
