title: Minimal Backgammon
about: Find the chance that a piece, moved by a die, stops on the last square within so many turns.
judge:
  url: https://onlinejudge.u-aizu.ac.jp/problems/1277
  read:
    n, t, l, b: int
    lose: int[l]
    back: int[b]
  until: n == 0
  print: f'{win.probability:.6f}'
state: {at: 0}
moves:
  roll:
    chance: d in range(1, 7)
    let: {to: n - abs(n - at - d)}
    then: {at: 0 if to in back else to}
    cost: 2 if to in lose else 1
goal: at == n
queries:
  win: {find: chance, within: t}
