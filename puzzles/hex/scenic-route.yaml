title: The scenic route
about: >-
  Walk from S to G by the longest way that you can, and never enter a cell twice. Each step scores
  1.
given:
  map: |
    S..#...
    .#..#..
    ..#...#
    #...#..
    ..#...G
let:
  board: hexagonal(map, 'odd_row')
state:
  at: board.find('S')
  trail: set()
moves:
  step:
    for: d in board.directions
    if: board[at + d] != '#' and at + d not in trail
    then: {at: at + d, trail: "trail | {at}"}
    score: 1
    label: d.short
goal: board[at] == 'G'
show:
  legend: {at: {name: you}}
queries:
  longest: {find: best}
# From an independent calculation.
expect:
  longest: {score: 23}
