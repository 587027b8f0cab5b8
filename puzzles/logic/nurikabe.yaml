title: Nurikabe
about: >-
  Shade the sea, so that each island that is left holds one number, which is its area. The sea is in
  one piece, and covers no block of 2 by 2.
rules: nurikabe
given:
  grid: |
    1.......
    .1.2..1.
    .......1
    .1......
    ..3..5..
    1.......
    ......3.
    .2......
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - '.#######'
    - '#.#..#.#'
    - '#######.'
    - '#.#...##'
    - '##.##..#'
    - '.#..####'
    - '####...#'
    - '#..#####'
