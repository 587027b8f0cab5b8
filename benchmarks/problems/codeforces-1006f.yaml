title: Xor-Paths
about: Count the paths across a grid, going right or down, whose numbers have a given exclusive-or.
judge:
  url: https://codeforces.com/problemset/problem/1006/F
  time: 3 s
  memory: 256 MB
  read:
    n, m, k: int
    rows: int[n][m]
  print: paths.count
let:
  board: square(rows)
state:
  at: board.cell(0, 0)
  total: rows[0][0]
moves:
  step:
    for: d in [east, south]
    then:
      at: at + d
      total: total ^ board[at + d]
backward:
  step:
    for: d in [west, north]
    then:
      at: at + d
      total: total ^ board[at]
goal: at == (m - 1, n - 1) and total == k
queries:
  paths: {find: walks, length: n + m - 2}
