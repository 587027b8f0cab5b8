title: AtCoder ABC314 E, Roulettes
about: The least expected cost of spinning wheels until their points add up to m.
judge:
  url: https://atcoder.jp/contests/abc314/tasks/abc314_e
  read:
    n, m: int
    wheels: "(price: int, p: int, points: int[p])[n]"
  print: f'{play.cost:.6f}'
state: {total: 0}
moves:
  spin:
    for: wheel in wheels
    chance: gain in wheel.points
    then:
      total: min(m, total + gain)
    cost: wheel.price
goal: total == m
queries:
  play: {find: expected}
