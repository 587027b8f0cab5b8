title: Akari
about: >-
  Put lamps in white cells, so that all of them are lit. A lamp lights its row and column as far as
  a black cell, and never lights another lamp. A number counts the lamps beside it.
rules: akari
given:
  grid: |
    ...#....
    #..0..#0
    ......1.
    ....#...
    ...1....
    .2......
    0#..1..1
    ....1...
expect:
  check: {unique: true}
  solved:
    - 'O..#O...'
    - '#..0..#0'
    - 'O.....1.'
    - '...O#.O.'
    - '.O.1...O'
    - '.2O.....'
    - '0#..1O.1'
    - '...O1..O'
