title: Walk
about: Count the walks of a huge length in a small graph, modulo a prime.
judge:
  url: https://atcoder.jp/contests/dp/tasks/dp_r
  read:
    n, k: int
    edge: int[n][n]
  print: paths.count % 1000000007
state:
  at: {starts: range(n)}
moves:
  step:
    for: to in range(n)
    if: edge[at][to]
    then: {at: to}
goal: true
queries:
  paths: {find: walks, length: k}
