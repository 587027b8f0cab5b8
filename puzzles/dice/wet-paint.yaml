title: Wet paint
about: >-
  A blank cube swaps colors with each square that it lands on. Pick up all six patches of paint (x).
given:
  map: |
    xxx
    ...
    xxx
let:
  board: square(map)
state:
  at: board.cell(1, 1)
  cube: die('.', '.', '.', '.', '.', '.')
  floor: board
moves:
  roll:
    for: d in board.directions
    let:
      rolled: cube.roll(d)
    then:
      at: at + d
      cube: rolled.replace(bottom=floor[at + d])
      floor[at + d]: rolled.bottom
    label: d.short
goal: cube == die('x', 'x', 'x', 'x', 'x', 'x')
queries:
  route: {find: shortest}
# From an independent calculation.
expect:
  route: {cost: 14}
