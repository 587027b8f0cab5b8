title: Cop and robber
about: >-
  Round a ring the robber runs for ever. With a door shut the corridors make a tree, and on a tree
  the cop always wins.
given:
  map: |
    C....
    .###.
    .###+
    ..R..
let:
  board: square(map)
state:
  cop: board.find('C')
  robber: board.find('R')
  cops_turn: true
  walls: ('#')
moves:
  chase:
    for: d in board.directions
    if: cops_turn and board[cop + d] not in walls
    then: {cop: cop + d, cops_turn: false}
    label: d.short
    says: >-
      The cop C and the robber R take turns to step or to stay. The cop wins when they meet.
  flee:
    for: d in board.directions
    if: not cops_turn and board[robber + d] not in walls
    then: {robber: robber + d, cops_turn: true}
    label: d.short.lower()
  stay:
    then: {cops_turn: not cops_turn}
game:
  players: [cop, robber]
  turn: ('cop' if cops_turn else 'robber')
  winner: ('cop' if cop == robber else null)
show:
  draw: [board, cop, robber]
  marks: dict.fromkeys([board.find('C'), board.find('R')], '.')
  caption: ('The door + is ' + ('shut.' if '+' in walls else 'open.'))
  legend: {cop: {symbol: C}, robber: {symbol: R}}
queries:
  ring: {find: outcome}
  door_shut: {find: outcome, start: {walls: ('#+')}}
expect:
  ring: {result: draw}
  door_shut: {winner: cop, length: 13}  # 7 steps to the robber's dead end, and 6 replies
