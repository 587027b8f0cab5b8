title: A knight in hexagonal chess
about: On a board of 91 hexagons a knight has twelve leaps.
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
    label: f'to {at + leap}'
    says: It leaps two cells in a line, and then one more at a slant to either side.
goal:
  that: at == (5, 0)
  says: Take the knight to G, in the opposite corner.
show:
  marks: dict.fromkeys([(5, 0)], 'G')
  legend: {at: {name: the knight, symbol: ♞}}
queries:
  crossings: {find: all_shortest}
  everywhere: {find: reachable}
# From an independent calculation.
expect:
  crossings: {cost: 4, count: 6}
  everywhere: {count: 91, depth: 4}
