title: The Rotation Game
about: >-
  Four lines of seven tiles cross like a #, and a move pulls one of them along by a tile, the end
  tile going round to the back. Make the eight tiles in the middle alike in the fewest pulls, and of
  those the first in the alphabet.
judge:
  url: http://poj.org/problem?id=2286
  read:
    start: int[24]
  end: 0
  print: ([''.join(route.moves) or 'No moves needed', route.final.tiles[middle[0]]])
given:
  # Tiles are numbered in reading order. Each line begins at the end that is pulled.
  lines:
    A: [0, 2, 6, 11, 15, 20, 22]
    B: [1, 3, 8, 12, 17, 21, 23]
    C: [10, 9, 8, 7, 6, 5, 4]
    D: [19, 18, 17, 16, 15, 14, 13]
    E: [23, 21, 17, 12, 8, 3, 1]
    F: [22, 20, 15, 11, 6, 2, 0]
    G: [13, 14, 15, 16, 17, 18, 19]
    H: [4, 5, 6, 7, 8, 9, 10]
  middle: [6, 7, 8, 11, 12, 15, 16, 17]
let:
  centre: ([tiles[i] for i in middle])
  strays: 8 - max(centre.count(v) for v in [1, 2, 3])
state:
  tiles: start
moves:
  pull:
    for: name, line in lines.items()
    then:
      tiles[line[i]] for i in range(7): tiles[line[(i + 1) % 7]]
    label: name
goal: strays == 0
estimate: strays  # a pull brings only one new tile into the middle
queries:
  route: {find: shortest, first: labels}
