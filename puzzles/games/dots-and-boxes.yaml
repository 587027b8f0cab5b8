title: Dots and boxes
about: With two boxes by two, the first player wins.
given:
  map: |
    + + +
     . .
    + + +
     . .
    + + +
let:
  board: square(map, fill=' ')
  lines: ([c for c in board.cells if (c.x + c.y) % 2])
  closes(line): >-
    [box for box in board.neighbors(line) if grid[box] == '.'
     and all(grid[side] != ' ' for side in board.neighbors(box) if side != line)]
  lead: len(grid.find_all(player)) - len(grid.find_all(other))
  other: ('B' if player == 'A' else 'A')
state:
  grid: board
  player: ('A')
moves:
  draw:
    for: line in lines
    if: grid[line] == ' '
    let:
      boxes: closes(line)
    then:
      grid[line]: ('-' if line.x % 2 else '|')
      grid[box] for box in boxes: player
      player: player if boxes else other
    label: f'{chr(ord("a") + line.x)}{line.y + 1}'
    says: >-
      Draw a line between two dots. Whoever draws the fourth side of a box takes it, and moves
      again. The player with more boxes wins.
game:
  players: [A, B]
  turn: player
  stuck: ('win' if lead > 0 else 'loss' if lead < 0 else 'draw')
show:
  caption: f'{player} to move'
  grid: none
  lines: ([[n for n in board.neighbors(c) if board[n] == '+'] for c in lines if grid[c] != ' '])
  outside: dict(north=list('abcdefghi'[:board.width]), west=range(1, board.height + 1))
  legend: {'+': {shape: dot}, '.': {symbol: ''}, '-': {symbol: ''}, '|': {symbol: ''}}
queries:
  play: {find: outcome}
expect:
  play: {winner: A, length: 12}
