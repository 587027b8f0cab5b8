title: Lights out
about: One set of five presses turns all nine lights off, in any of 120 orders.
given:
  lights: |
    ***
    ***
    ***
let:
  board: square(lights)
state:
  lit: set(board.find_all('*'))
moves:
  press:
    for: cell in board.cells
    then:
      lit: lit ^ set([cell, *board.neighbors(cell)])
    says: Pressing a square flips it and the squares beside, above and below it.
goal:
  that: len(lit) == 0
  says: Turn off every light.
show:
  legend:
    lit: {color: '#f0b400'}
queries:
  plans: {find: all_shortest}
  everything: {find: reachable}
# From an independent calculation.
expect:
  plans: {cost: 5, count: 120}
  everything: {count: 512}  # so every pattern of this size can be solved
