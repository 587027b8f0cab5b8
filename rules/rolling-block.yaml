title: Rolling-block maze
about: >-
  Tip a block over its edges from standing on S to standing on G. It may never lie on a wall (#) or
  overhang the board.
needs:
  map: rows
  height: {type: int, default: 2, about: the length of the block; it is one cell thick}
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
  block: set(corner + (x, y) for x in range(size[0]) for y in range(size[1]))
state:
  corner: board.find('S')  # the north-west cell under the block
  size: [1, 1, height]  # eastwards, southwards and upwards
moves:
  tip:
    for: d in board.directions
    let:
      tipped: (size[2], size[1], size[0]) if d in (east, west) else (size[0], size[2], size[1])
      to: corner + (size[0] if d == east else size[1] if d == south else size[2]) * d
    if: all(board.get(to + (x, y), '#') != '#' for x in range(tipped[0]) for y in range(tipped[1]))
    then:
      corner: to
      size: tipped
    label: d.short
    says: >-
      The block is {height} cells long, and tips over its edges. It may not lie on a wall or
      overhang the board.
goal:
  that: board[corner] == 'G' and size[2] == height
  says: Stand the block upright on G.
show:
  draw: [board]
  bodies: >-
    {block: dict(color='blue')}
queries:
  route: {find: shortest}
