title: Rolling-die maze
about: Roll a die from S to G, around the walls (#), and arrive with a chosen face on top.
needs:
  map: rows
  finish: {type: int, default: 6, about: the face on top at G}
let:
  board: square(map)
state:
  at: board.find('S')
  cube: die()
moves:
  roll:
    for: d in board.directions
    if: board[at + d] != '#'
    then:
      at: at + d
      cube: cube.roll(d)
    label: d.short
goal: board[at] == 'G' and cube.top == finish
queries:
  route: {find: shortest}
