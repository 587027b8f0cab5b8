title: A Dicey Problem
about: >-
  Roll a die off its cell and back, entering only stars (-1) and cells that match the number on top.
judge:
  url: https://onlinejudge.org/external/8/810.pdf
  read:
    name: word
    h, w, row, column, on_top, in_front: int
    maze: int[h][w]
  until: name == 'END'
  print: [name, listing if route.found else '  No Solution Possible']
let:
  board: square(maze)
  home: board.cell(column - 1, row - 1)
  visited: ([f'({s.at.y + 1},{s.at.x + 1})' for s in route.states])
  listing: (',\n'.join('  ' + ','.join(line) for line in chunks(visited, 9)))
state:
  at: home
  cube: die().orientation(top=on_top, south=in_front)
  moved: false
moves:
  roll:
    for: d in board.directions
    if: board[at + d] in (-1, cube.top)
    then:
      at: at + d
      cube: cube.roll(d)
      moved: true
goal: moved and at == home
queries:
  route: {find: shortest}
