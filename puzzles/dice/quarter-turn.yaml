title: The impossible quarter turn
about: >-
  Roll a die away and back so that it ends turned on the spot. A half turn can be done and a quarter
  turn cannot, since each square only ever sees 12 of the 24 orientations.
let:
  board: square(width=4, height=4, fill='.')
  home: board.cell(0, 0)
state:
  at: home
  cube: die()
moves:
  roll:
    for: d in board.directions
    then:
      at: at + d
      cube: cube.roll(d)
    label: d.short
queries:
  quarter_turn:
    find: shortest
    goal:
      that: at == home and cube == die().run('R')
      says: Bring the die back to its corner with the same face on top, but turned a quarter round.
  half_turn:
    find: shortest
    goal: at == home and cube == die().run('RR')
  everything: {find: reachable}
# From an independent calculation.
expect:
  quarter_turn: {found: false}
  half_turn: {cost: 8}
  everything: {count: 192}  # 16 squares, 12 orientations on each
