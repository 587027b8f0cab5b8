title: Tapa
about: >-
  Shade one connected wall that fills no block of 2 by 2. A clue is white, and gives the lengths of
  the shaded runs in the ring of eight cells around it, in any order.
rules: tapa
given:
  grid: |
    .   .   .   13  .   .   5   .
    .   6   .   .   .   .   .   .
    .   .   .   .   .   .   .   .
    .   .   112 .   .   14  .   .
    .   .   .   .   .   .   .   .
    .   24  .   .   122 .   .   12
    .   .   .   .   .   .   .   .
    3   .   .   .   .   .   5   .
expect:
  check: {unique: true}
  solved:
    - '###.##.#'
    - '#.##.###'
    - '#..###.#'
    - '##..#.##'
    - '#.###..#'
    - '#.#..#..'
    - '##.#.###'
    - '.#####.#'
