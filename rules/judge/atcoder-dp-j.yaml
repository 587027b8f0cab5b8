title: Sushi
about: >-
  Pick a dish at random, and eat a piece if it has one. Find the expected number of picks to eat
  them all.
judge:
  url: https://atcoder.jp/contests/dp/tasks/dp_j
  read:
    n: int
    pieces: int[n]
  print: f'{meal.cost:.9f}'
state:
  dishes: ([pieces.count(k) for k in range(4)])
moves:
  pick:
    chance: k in range(4)
    weight: dishes[k]
    then:
      dishes: ([d - (i == k) + (i == max(0, k - 1)) for i, d in enumerate(dishes)])
goal: dishes[0] == n
queries:
  meal: {find: expected}
