title: Hashi
let:
  board: square(grid)
  islands: ([c for c in board.cells if board[c] != '.'])
  pairs: >-
    [(a, b) for a in islands for d in [east, south]
     for b in [c for c in board.ray(a, d) if board[c] != '.'][:1]]
  crossed: >-
    [(p, q) for p in pairs for q in pairs if p[0].x < q[0].x < p[1].x and q[0].y < p[0].y < q[1].y]
  at(c): ([p for p in pairs if c in p])
variables:
  bridges: {for: p in pairs, in: range(3)}
constraints:
  counts: all(sum(bridges[p] for p in at(c)) == int(board[c]) for c in islands)
  no_crossing: all(bridges[p] == 0 or bridges[q] == 0 for p, q in crossed)
  joined: connected(islands, [p for p in pairs if bridges[p]])
queries:
  check: {find: solutions, limit: 2}
judge:
  read:
    h, w: int
    grid: word[h][w]
  print: >-
    [[a.y, a.x, b.y, b.x, n] for (a, b), n in check.all[0].bridges.items() if n] + ['unique']
    if check.unique else 'several solutions' if check.count else 'no solution'
