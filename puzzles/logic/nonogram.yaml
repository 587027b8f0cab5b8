title: Under sail
about: >-
  Ink some cells, so that the runs of ink in each row and column have the listed lengths, in that
  order.
rules: nonogram
given:
  rows: |
    1
    3
    1
    2 1
    3 2
    4 3
    5 4
    6 5
    7 6
    1
    15
    2 2 2 4
    11
    0
    2 4 4 2
  columns: |
    1 1
    1 2 1
    2 3
    3 1 1 1
    4 3 1
    5 3 1
    6 1 1 1
    13
    1 3 1
    1 6 1 1 1
    5 3 1
    4 3 1
    3 3
    2 2 1
    1 1 1
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - '.......#.......'
    - '.......###.....'
    - '.......#.......'
    - '......##.#.....'
    - '.....###.##....'
    - '....####.###...'
    - '...#####.####..'
    - '..######.#####.'
    - '.#######.######'
    - '.......#.......'
    - '###############'
    - '.##.##.##.####.'
    - '..###########..'
    - '...............'
    - '##.####.####.##'
