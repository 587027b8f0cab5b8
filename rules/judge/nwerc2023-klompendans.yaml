title: Klompendans
about: >-
  Count the tiles that a dancer can reach from a corner, taking two kinds of knight's leap in turn.
judge:
  url: https://open.kattis.com/problems/klompendans
  read:
    n: int
    a, b, c, d: int
  print: tiles.count
let:
  floor: square(width=n, height=n)
  every_way(p, q): ([(i * x, j * y) for x, y in [(p, q), (q, p)] for i in (1, -1) for j in (1, -1)])
  leaps: [every_way(a, b), every_way(c, d)]
state:
  at: floor.cell(0, 0)
  turn: {starts: [0, 1]}
moves:
  dance:
    for: leap in leaps[turn]
    then:
      at: at + leap
      turn: 1 - turn
queries:
  tiles: {find: reachable, distinct: at}
