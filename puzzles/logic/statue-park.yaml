title: Statue Park
about: >-
  Place the five tetrominoes, turned or flipped as you like. They never share a side, and the cells
  that are left are in one piece. Black circles are covered, and white ones are not.
rules: statue-park
given:
  grid: |
    ....W..
    .......
    .W.....
    .B...B.
    ..B..W.
    B...W..
    .....W.
  shapes: [XXXX, XXX/X.., XXX/.X., XX./.XX, XX/XX]
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - '####...'
    - '.......'
    - '....##.'
    - '.##.##.'
    - '..##..#'
    - '#....##'
    - '###...#'
