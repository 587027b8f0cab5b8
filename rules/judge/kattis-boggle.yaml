title: Boggle
about: >-
  Score the dictionary words that can be traced on a 4 by 4 board by king moves, using no square
  twice.
judge:
  url: https://open.kattis.com/problems/boggle
  first:
    w: int
    dictionary: word[w]
    b: int
  cases: b
  read:
    rows: word[4]
  print: f'{sum(points[len(word)] for word in found)} {longest} {len(found)}'
let:
  points: (0, 0, 0, 1, 1, 2, 3, 5, 11)
  words: set(dictionary)
  beginnings: set(word[:n] for n in range(2, 9) for word in dictionary)
  letters: (''.join(rows))
  # Squares are numbered in reading order, and a set of them has a bit for each.
  grid: square(width=4, height=4).cells
  touching: >-
    [[grid.index(c + d) for d in compass if c + d in grid] for c in grid]
  choices: >-
    [[(to, 1 << to, letters[to]) for to in squares] for squares in touching]
  found: sorted(word for word in tracing.final.spelled if word in words)
  longest: max(found, key=len)
state:
  # Every path of one length: its last square, the squares that it has used, and the letters on
  # them.
  paths: list((at, 1 << at, letters[at]) for at in range(16))
  spelled: set(letters)
moves:
  lengthen:
    let:
      longer: >-
        counter((to, used | bit, word + letter) for at, used, word in paths
                for to, bit, letter in choices[at]
                if used & bit == 0 and word + letter in beginnings)
    then:
      paths: list(longer)
      spelled: spelled | {path[2] for path in longer}
queries:
  tracing: {find: simulate, steps: 7}
