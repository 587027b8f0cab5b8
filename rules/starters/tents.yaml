rules: tents
given:
  grid: |
    ..TT.
    ....T
    T....
    T....
    ...T.
  rows: [1, 2, 1, 1, 1]
  columns: [1, 1, 1, 0, 3]
