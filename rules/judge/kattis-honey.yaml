title: Honeycomb Walk
about: Count the walks of n steps over endless hexagons that end where they began.
judge:
  url: https://open.kattis.com/problems/honey
  first:
    tests: int
  cases: tests
  read:
    n: int
  print: round_trips.count
let:
  comb: plane('axial')
  home: comb.cell(0, 0)
state:
  at: home
moves:
  crawl:
    for: to in comb.neighbors(at)
    then:
      at: to
goal: at == home
queries:
  round_trips: {find: walks, length: n}
