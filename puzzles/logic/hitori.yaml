title: Hitori
about: >-
  Shade cells, so that no number is left twice in a row or column. Shaded cells never share a side,
  and the white ones are in one piece.
rules: hitori
given:
  grid: |
    2564771
    3113152
    4651326
    1376241
    5522143
    2215417
    3612776
expect:
  check: {unique: true}
  solved:
    - '.....#.'
    - '#.#.#..'
    - '.#.....'
    - '......#'
    - '.#.#.#.'
    - '#.#....'
    - '....#.#'
