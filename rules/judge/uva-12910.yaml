title: Snakes and Ladders
about: Find the expected number of throws to stop on the last square.
judge:
  url: https://onlinejudge.org/external/129/12910.pdf
  read:
    w, h, s: int
    jumps: (int, int)[s]
  until: end
  print: f'{game.cost:.4f}'
state: {at: 1}
moves:
  roll:
    chance: d in range(1, 7)
    let: {to: w * h - abs(w * h - at - d)}
    then:
      at: dict(jumps).get(to, to)
goal: at == w * h
queries:
  game: {find: expected}
