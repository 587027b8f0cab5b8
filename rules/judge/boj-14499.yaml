title: Rolling the die
about: >-
  Roll a die that trades its bottom number with the map, and print the number on top after each
  roll.
judge:
  url: https://www.acmicpc.net/problem/14499
  read:
    h, w, row, column, k: int
    map: int[h][w]
    commands: int[k]
  print: ([s.cube.top for s in game.states[1:]])
let:
  board: square(map)
state:
  at: board.cell(column, row)
  cube: die(0, 0, 0, 0, 0, 0)
  floor: board
moves:
  roll:
    for: command, d in enumerate([east, west, north, south], 1)
    let:
      rolled: cube.roll(d)
      number: floor[at + d]
    then:
      at: at + d
      cube: rolled.replace(bottom=number) if number else rolled
      floor[at + d]: 0 if number else rolled.bottom
    label: command
queries:
  game: {find: replay, moves: commands, illegal: skip}
