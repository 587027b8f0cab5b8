title: The terrace
about: Tip a 1x1x2 block from S until it stands on G. The figures agree with a separate breadth-first search.
rules: rolling-block
given:
  map: |
    S.##..#...
    ..........
    ....#...#.
    ..##..#...
    .......#.#
    .........G
queries:
  positions: {find: reachable}
expect:
  route: {cost: 30}
  positions: {count: 114}
