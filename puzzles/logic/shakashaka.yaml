title: Shakashaka
about: >-
  Blacken half of some white cells, along a diagonal, so that every white area is a rectangle,
  upright or at 45 degrees. A number counts the triangles beside it.
rules: shakashaka
given:
  grid: |
    ...#...#
    ........
    ..#...#.
    #..1....
    ....#..#
    .#...3..
    ........
    #...#...
expect:
  check: {unique: true}
  solved:
    - '.◤◥#.◤◥#'
    - '◤.◢.◤.◢.'
    - '◣◢#.◣◢#.'
    - '#◤◥1.◤◥.'
    - '.◣◢.#◣◢#'
    - '.#◤◥.3◤◥'
    - '.◤.◢.◤.◢'
    - '#◣◢.#◣◢.'
