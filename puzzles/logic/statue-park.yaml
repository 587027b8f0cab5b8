title: Statue Park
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
