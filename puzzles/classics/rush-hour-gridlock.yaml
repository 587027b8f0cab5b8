title: Gridlock
about: Free car A from thirteen-car traffic.
rules: rush-hour
given:
  map: |
    GBB.L.
    GHI.LM
    GHIAAM
    CCCK.M
    ..JKDD
    EEJFF.
queries:
  positions: {find: reachable}
# The figures agree with a separate breadth-first search.
expect:
  route: {cost: 51}
  positions: {count: 4780}
