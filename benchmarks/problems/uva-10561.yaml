title: UVa 10561, Treblecross
about: >-
  Whoever makes three crosses in a row wins. A cross within two cells of another hands over the
  game, so the cells that are further off form rows that are separate games, with Grundy values.
judge:
  url: https://onlinejudge.org/external/105/10561.pdf
  first: {t: int}
  cases: t
  read: {strip: word}
  print: ['WINNING' if winning else 'LOSING', [i + 1 for i in winning]]
let:
  crosses: [i for i, sign in enumerate(strip) if sign == 'X']
  makes_three(i): ('XXX' in strip[max(0, i - 2):i] + 'X' + strip[i + 1:i + 3])
  threes: [i for i, sign in enumerate(strip) if sign == '.' and makes_three(i)]
  rows: [(a + 3, max(0, b - a - 5)) for a, b in zip([-3, *crosses], [*crosses, len(strip) + 2])]
  after(length, i): grundy(max(0, i - 2)) ^ grundy(max(0, length - i - 3))
  grundy(length):
    options: {after(length, i) for i in range(length)}
    return: next(value for value in range(length + 1) if value not in options)
  total: >-
    reduce(lambda a, b: a ^ b, [grundy(length) for _, length in rows], 0)
  winning: >-
    threes or [start + i for start, length in rows for i in range(length)
               if after(length, i) == total ^ grundy(length)]
