title: Battleships
rules: battleships
given:
  grid: |
    ..........
    ...~.....~
    ..........
    ......<...
    ..........
    ..........
    .<........
    .......>..
    ..........
    ..........
  rows: [1, 2, 1, 3, 1, 3, 2, 2, 0, 5]
  columns: [2, 1, 1, 3, 0, 2, 4, 4, 1, 2]
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - '.........#'
    - '#....#....'
    - '...#......'
    - '...#..##..'
    - '...#......'
    - '.....###..'
    - '.##.......'
    - '......##..'
    - '..........'
    - '#.....####'
