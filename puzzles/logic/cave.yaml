title: Cave
about: >-
  Shade walls that all reach the edge, and leave one white cave. A clue is in the cave, and counts
  the cave cells that it sees in its row and column, itself included.
rules: cave
given:
  grid: |
    ..5..8.3
    .6......
    ..3....3
    2.......
    ..5.....
    ....4.2.
    .....7..
    33.....2
expect:
  check: {unique: true}
  solved:
    - '#.....#.'
    - '..###...'
    - '#...#.#.'
    - '..###.##'
    - '#..#####'
    - '##...#.#'
    - '##......'
    - '...##.#.'
