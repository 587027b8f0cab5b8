title: Dots and boxes, for the margin
about: >-
  Draw one of the missing lines. Whoever draws the fourth side of a box scores 1, and moves again.
  Win by as much as you can.
given:
  width: 3
  height: 2
let:
  board: square(width=width, height=height, fill='.')
  bit: "{side: 1 << n for n, side in enumerate(board.borders)}"
  boxes: ([sum(bit[side] for side in board.sides(c)) for c in board.cells])
  closed(lines): sum(lines & box == box for box in boxes)
  corner(point): f'{chr(ord("a") + point[0])}{point[1] + 1}'
state:
  drawn: 0
  player: ('A')
moves:
  draw:
    for: side in board.borders
    if: not drawn & bit[side]
    let:
      gain: closed(drawn | bit[side]) - closed(drawn)
    then:
      drawn: drawn | bit[side]
      player: player if gain else 'B' if player == 'A' else 'A'
    score: gain
    label: corner(side[0]) + corner(side[1])
game:
  players: [A, B]
  turn: player
show:
  caption: f'{player} to move'
  grid: dots
  edges: ([side for side in board.borders if drawn & bit[side]])
  shade: ([c for c, box in zip(board.cells, boxes) if drawn & box == box])
queries:
  play: {find: outcome}
# It is well known that the second player takes four of these six boxes.
expect:
  play: {margin: -2}
