title: Lights out
about: >-
  Pressing a light flips it and its neighbors. One set of five presses turns them all off, in any of
  120 orders.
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
goal: len(lit) == 0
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
