title: 8 Puzzle
about: Find the fewest slides that put a 3 by 3 sliding puzzle in order.
rules: sliding-tiles
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/ALDS1_13_B
  read:
    start: int[3][3]
  print: route.cost
