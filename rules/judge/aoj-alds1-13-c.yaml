title: 15 Puzzle
about: Find the fewest slides that put a 4 by 4 sliding puzzle in order.
rules: sliding-tiles
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/ALDS1_13_C
  read:
    start: int[4][4]
  print: route.cost
