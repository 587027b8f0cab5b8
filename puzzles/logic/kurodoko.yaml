title: Kurodoko
about: >-
  Shade cells, no two side by side, and keep the white ones in one piece. A clue is white, and
  counts the white cells that it sees in its row and column, itself included.
rules: kurodoko
given:
  grid: |
    .5..4...
    ...5....
    ........
    .....86.
    .......8
    ......7.
    64......
    .......3
expect:
  check: {unique: true}
  solved:
    - '...#..#.'
    - '..#.....'
    - '#..#..#.'
    - '.#..#..#'
    - '........'
    - '...#...#'
    - '..#.....'
    - '.#...#..'
