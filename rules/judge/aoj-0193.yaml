title: Deven-Eleven
about: >-
  Of the sites for a new shop, find the one that is strictly the nearest shop to the most hexagons.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/0193
  read:
    w, h, s: int
    shops: (int, int)[s]
    t: int
    sites: (int, int)[t]
  until: w == 0
  print: max([area.count for area in areas], default=0)
let:
  town: hexagonal(layout='odd_row', width=w, height=h)
  rivals: [town.cell(x - 1, y - 1) for x, y in shops]
  vacant: [town.cell(x - 1, y - 1) for x, y in sites if (x, y) not in shops]
# What a shop wins is all of a piece, so it can be explored from the shop outwards.
state:
  shop: {starts: vacant}
  at: {starts: vacant}
moves:
  spread:
    for: to in town.neighbors(at)
    if: all(town.distance(to, shop) < town.distance(to, rival) for rival in rivals)
    then:
      at: to
queries:
  areas:
    find: reachable
    for: site in vacant
    start: {shop: site, at: site}
