title: 8 Queens Problem
about: Add queens to those on a chessboard until there are eight and none attacks another.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/ALDS1_13_A
  read:
    k: int
    queens: (int, int)[k]
  print: >-
    ['.' * c + 'Q' + '.' * (7 - c) for c in placement.values.column.values()]
let:
  rows: range(8)
variables:
  column:
    for: row in rows
    in: range(8)
constraints:
  placed: all(column[row] == c for row, c in queens)
  columns: all_different(column[row] for row in rows)
  rising: all_different(column[row] + row for row in rows)
  falling: all_different(column[row] - row for row in rows)
queries:
  placement: {find: solution}
