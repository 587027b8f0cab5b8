title: Who is ahead at Hex?
about: Whoever needs fewer stones to join their two edges is ahead.
given:
  position: |
    ..B.R..
    .RB.RB.
    .BRR.B.
    ..RB.R.
    .B.BRB.
    .R.B.R.
    ...R.B.
let:
  board: hexagonal(position, 'axial')
  first_edge: dict(R=board.rows[0], B=board.columns[0])
  far_edge: dict(R=board.rows[-1], B=board.columns[-1])
  tip: at if begun else null
state:
  player: ('R')
  at: board.cells[0]
  begun: false
moves:
  link:
    for: to in (board.neighbors(at) if begun else first_edge[player])
    if: board[to] in (player, '.')
    then:
      at: to
      begun: true
    cost: 1 if board[to] == '.' else 0
    tap: to
    says: >-
      Choose a cell on the first edge, and go on by touching cells. Your own stones are free, and
      the other side's are in the way.
goal:
  that: begun and at in far_edge[player]
  says: >-
    Trace a chain for {'Red from top to bottom' if player == 'R' else 'Blue from left to right'},
    through the fewest empty cells.
show:
  caption: ('')
  draw: [board, tip]
  legend:
    R: {color: red}
    B: {color: blue}
    tip: {name: the end of your chain, color: black}
queries:
  red: {find: shortest}
  blue:
    find: shortest
    start:
      player: ('B')
# From an independent calculation.
expect:
  red: {cost: 2}
  blue: {cost: 4}
