title: Honey Heist
about: Find the fewest steps between two numbered cells of a honeycomb, around the hardened ones.
judge:
  url: https://open.kattis.com/problems/honeyheist
  read:
    side, stamina, entrance, honey, x: int
    hardened: int[x]
  print: route.cost if route.found else 'No'
let:
  comb: hexagon(side)
  numbered(n): comb.cells[n - 1]
  blocked: {numbered(n) for n in hardened}
state:
  at: numbered(entrance)
moves:
  chew:
    for: to in comb.neighbors(at)
    if: to not in blocked
    then:
      at: to
goal: at == numbered(honey)
queries:
  route: {find: shortest, within: stamina}
