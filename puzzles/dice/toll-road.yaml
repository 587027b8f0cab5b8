title: The toll road
about: >-
  Each square charges its toll times the face that lands on it. Cross from corner to corner for the
  least money.
given:
  tolls: |
    1 1 9 1 1
    3 1 7 1 9
    1 1 1 5 1
    9 7 1 3 1
    1 1 1 1 9
let:
  board: square(table(tolls))
state:
  at: board.cells[0]
  cube: die()
moves:
  roll:
    for: d in board.directions
    let:
      rolled: cube.roll(d)
    then:
      at: at + d
      cube: rolled
    cost: board[at + d] * rolled.bottom
    label: d.short
goal:
  that: at == board.cells[-1]
  says: Roll the die to the bottom right corner, for the least money.
queries:
  route: {find: shortest}
# From an independent calculation.
expect:
  route: {cost: 33}
