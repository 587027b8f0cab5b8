title: Connect Four on small boards
about: >-
  X and O take turns to drop a piece into a column. Four in a line win, and a full board is a draw.
judge:
  first:
    positions: int
  cases: positions
  read:
    w, h: int
    map: word[h]
  print: f'{play.winner} {play.length}' if play.winner else 'DRAW'
let:
  board: square(map)
  lines: >-
    [[c + i * d for i in range(4)] for c in board.cells
     for d in [east, south_east, south, south_west] if c + 3 * d in board]
  other: ('O' if player == 'X' else 'X')
state:
  grid: board
  player: ('X' if len(board.find_all('X')) == len(board.find_all('O')) else 'O')
moves:
  drop:
    for: column in board.columns
    if: grid[column[0]] == '.'
    let:
      lowest: next(c for c in reversed(column) if grid[c] == '.')
    then:
      grid[lowest]: player
      player: other
    label: lowest.x + 1
game:
  players: [X, O]
  turn: player
  lost: any(all(grid[c] == other for c in line) for line in lines)
  stuck: draw
queries:
  play: {find: outcome}
