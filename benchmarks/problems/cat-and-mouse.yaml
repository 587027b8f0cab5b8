title: Cat and mouse
about: >-
  In a maze, a mouse and a cat take turns to step or to stay, the mouse first. The cat wins by
  catching the mouse, and the mouse by reaching a hole, where the cat cannot go. Endless play is a
  draw.
judge:
  first:
    mazes: int
  cases: mazes
  read:
    h, w: int
    map: word[h]
  print: f'{play.winner} {play.length}' if play.winner else 'DRAW'
let:
  board: square(map)
state:
  mouse: board.find('M')
  cat: board.find('C')
  cats_turn: false
moves:
  run:
    for: d in board.directions
    if: not cats_turn and board[mouse + d] != '#'
    then: {mouse: mouse + d, cats_turn: true}
  chase:
    for: d in board.directions
    if: cats_turn and board[cat + d] not in '#H'
    then: {cat: cat + d, cats_turn: false}
  stay:
    then: {cats_turn: not cats_turn}
game:
  players: [MOUSE, CAT]
  turn: ('CAT' if cats_turn else 'MOUSE')
  winner: ('CAT' if cat == mouse else 'MOUSE' if board[mouse] == 'H' else null)
queries:
  play: {find: outcome}
