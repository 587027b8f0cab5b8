title: The Morning after Halloween
about: >-
  Bring up to three ghosts to their places, all moving at once, with no two on one cell or passing
  through each other.
judge:
  url: https://onlinejudge.org/external/16/1601.pdf
  read:
    w, h, n: int
    map: line[h]
  until: w == 0
  print: route.cost
let:
  board: square(map)
  options(c): ([to for to in [c, *board.neighbors(c)] if board[to] != '#'])
state:
  ghosts: ([board.find(g) for g in 'abc'[:n]])
moves:
  step:
    for: to in product(*[options(g) for g in ghosts])
    if: >-
      all_different(to)
      and not any(to[i] == ghosts[j] and to[j] == ghosts[i] for i, j in combinations(range(n), 2))
    then: {ghosts: to}
goal: ghosts == [board.find(g) for g in 'ABC'[:n]]
queries:
  route: {find: shortest}
