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
  name(side):
    box: next(c for c in board.cells if side in board.sides(c))
    if side[0][1] == side[1][1]: >-
      f'{"above" if side[0][1] == box.y else "below"} {chr(ord("a") + box.x)}{box.y + 1}'
    return: f'{"left" if side[0][0] == box.x else "right"} of {chr(ord("a") + box.x)}{box.y + 1}'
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
    label: name(side)
game:
  players: [A, B]
  turn: player
show:
  caption: f'{player} to move'
  grid: dots
  outside: dict(north=[chr(ord('a') + x) for x in range(width)], west=range(1, height + 1))
  edges: ([side for side in board.borders if drawn & bit[side]])
  shade: ([c for c, box in zip(board.cells, boxes) if drawn & box == box])
queries:
  play: {find: outcome}
# It is well known that the second player takes four of these six boxes.
expect:
  play: {margin: -2}
