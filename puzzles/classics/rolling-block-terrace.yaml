title: The terrace
about: Tip a 1x1x2 block from S until it stands on G.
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
# The figures agree with a separate breadth-first search.
expect:
  route: {cost: 30}
  positions: {count: 114}
