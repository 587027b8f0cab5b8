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
  placed:
    for: row, c in queens
    that: column[row] == c
    says: a queen is given in row {row}, column {c}
  columns:
    that: all_different(column[row] for row in rows)
    says: no two queens share a column
  rising:
    that: all_different(column[row] + row for row in rows)
    says: no two queens share a rising diagonal
  falling:
    that: all_different(column[row] - row for row in rows)
    says: no two queens share a falling diagonal
queries:
  placement: {find: solution}
