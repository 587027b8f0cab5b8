title: The moon is waxing, let's go
about: >-
  Walk from 0 to any 1 in the fewest steps; a key (a to f) opens every door with its letter (A to
  F).
judge:
  url: https://www.acmicpc.net/problem/1194
  read:
    h, w: int
    map: word[h]
  print: route.cost if route.found else -1
let:
  board: square(map)
state:
  at: board.find('0')
  keys: set()
moves:
  walk:
    for: to in board.neighbors(at)
    let:
      there: board[to]
    if: there != '#' and (there not in 'ABCDEF' or there.lower() in keys)
    then:
      at: to
      keys: keys | {there} if there in 'abcdef' else keys
goal: board[at] == '1'
queries:
  route: {find: shortest}
