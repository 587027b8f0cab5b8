title: Deven-Eleven
about: Of the sites for a new shop, find the one that is strictly the nearest shop to the most hexagons.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/0193
  read:
    w, h: int
    s: int
    shops: (int, int)[s]
    t: int
    sites: (int, int)[t]
  until: w == 0
  print: max(won_from(town.cell(x - 1, y - 1)) for x, y in sites)
let:
  town: hexagonal(layout='odd_row', width=w, height=h)
  rivals: [town.cell(x - 1, y - 1) for x, y in shops]
  nearest: [min(town.distance(c, rival) for rival in rivals) for c in town.cells]
  won_from(site): sum(town.distance(c, site) < to_rival for c, to_rival in zip(town.cells, nearest))
