title: Wet paint
about: A blank cube swaps colors with each square that it lands on.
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
    says: Roll the cube a square at a time. A face with a dot is blank.
goal:
  that: cube == die('x', 'x', 'x', 'x', 'x', 'x')
  says: Get paint (x) onto all six faces of the cube.
queries:
  route: {find: shortest}
# From an independent calculation.
expect:
  route: {cost: 14}
