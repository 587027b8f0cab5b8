title: Bee Breeding
about: Hexagons are numbered along a clockwise spiral; print how many steps apart two of them are.
judge:
  url: https://onlinejudge.org/external/8/808.pdf
  read:
    a, b: int
  until: a == 0
  print: f'The distance between cells {a} and {b} is {comb.distance(spiral[a - 1], spiral[b - 1])}.'
let:
  comb: plane('odd_column')
  middle: comb.cell(0, 0)
  corners: [south_east, south, south_west, north_west, north, north_east]
  side(k, i): ([middle + k * corners[i] + n * corners[(i + 2) % 6] for n in range(1, k + 1)])
  rings: 58  # enough for 10,000 cells
  spiral: ([middle] + [c for k in range(1, rings + 1) for i in range(6) for c in side(k, i)])
