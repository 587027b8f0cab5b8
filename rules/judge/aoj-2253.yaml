title: Brave Force Story
about: >-
  Count the hexagons of an endless field that can be reached in so many steps, around the obstacles.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/2253
  read:
    steps, n: int
    obstacles: (int, int)[n]
    origin: (int, int)
  until: steps == 0 and n == 0
  print: area.count
let:
  field: plane('axial')
  cell(x, y): field.cell(x, -y)  # the problem's y axis points the other way
  blocked: ({cell(x, y) for x, y in obstacles})
state:
  at: cell(*origin)
moves:
  walk:
    for: to in field.neighbors(at)
    if: to not in blocked
    then:
      at: to
queries:
  area: {find: reachable, within: steps}
