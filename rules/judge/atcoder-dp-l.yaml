title: Deque
about: >-
  Two players take turns to score the first or the last number of a row. Find the first player's
  margin.
judge:
  url: https://atcoder.jp/contests/dp/tasks/dp_l
  read:
    n: int
    a: int[n]
  print: play.margin
state: {lo: 0, hi: n}
moves:
  left: {if: lo < hi, then: {lo: lo + 1}, score: "a[lo]"}
  right: {if: lo < hi, then: {hi: hi - 1}, score: "a[hi - 1]"}
game: {}
queries:
  play: {find: outcome}
