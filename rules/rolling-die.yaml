title: Rolling-die maze
about: Roll a die from S to G, around the walls (#), and arrive with a chosen face on top.
needs:
  map: rows
  finish: {type: int, default: 6, about: the face on top at G}
checks:
  signs:
    of: map
    signs: ('SG#. ')
    message: ("it is taken for floor; the signs are S, G, '#' for a wall, and '.' for floor")
    warn: true
  goal:
    of: map
    that: len(board.find_all('G')) > 0
    message: ('the map has no G, so there is no route')
    warn: true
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
    says: It rolls a square at a time, and never onto a wall.
goal:
  that: board[at] == 'G' and cube.top == finish
  says: Bring the die to G with the {finish} on top.
queries:
  route: {find: shortest}
