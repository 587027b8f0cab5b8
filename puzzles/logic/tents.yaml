title: Tents
about: >-
  Give each tree a tent of its own, in a cell next to it. Tents never touch, even at a corner, and
  each row and column has the given number of them.
rules: tents
given:
  grid: |
    ...T.TT..T
    ..........
    TT........
    ....T....T
    TT......T.
    ...TT....T
    ....T..T..
    ...T.....T
    ..........
    .T...T.T..
  rows: [3, 2, 2, 2, 3, 2, 2, 0, 5, 0]
  columns: [2, 2, 2, 3, 1, 3, 1, 2, 2, 3]
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - '..ATATT.AT'
    - 'A.....A...'
    - 'TTA......A'
    - 'A...TA...T'
    - 'TT.A...ATA'
    - '.A.TTA...T'
    - '...AT..TA.'
    - '...T.....T'
    - '.A.A.A.A.A'
    - '.T...T.T..'
