title: Slitherlink
about: >-
  Draw one loop along the sides of the cells. A number says how many sides of its cell the loop
  uses.
rules: slitherlink
given:
  grid: |
    212..233..
    ....2....3
    ..2.....1.
    32..2.2213
    .3.323..32
    3.1202....
    ..2.2..3.3
    12...22.22
    .12011.222
    .3.3.2..2.
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - '###.#.#.#.'
    - '###.#.####'
    - '..#.#.#...'
    - '###.#.#..#'
    - '..#.#.##.#'
    - '##########'
    - '.#..#.#.#.'
    - '...##...##'
    - '#######..#'
    - '.#.#.###.#'
