title: Noughts and crosses
about: >-
  Three in a line win. The game has 5,478 positions, and best play draws it. After a cross in a
  corner, only the centre saves the second player.
let:
  board: square(width=3, height=3, fill='.')
  lines: board.rows + board.columns + [board.cells[::4], board.cells[2:7:2]]
  other: ('O' if player == 'X' else 'X')
state:
  grid: board
  player: ('X')
moves:
  mark:
    for: c in grid.find_all('.')
    then:
      grid[c]: player
      player: other
    label: f'{"abc"[c.x]}{3 - c.y}'
game:
  players: [X, O]
  turn: player
  lost: any(all(grid[c] == other for c in line) for line in lines)
  stuck: draw
show:
  caption: f'{player} to move'
  outside: dict(south=list('abc'), west=[3, 2, 1])
queries:
  play: {find: outcome}
  corner:
    find: outcome
    start:
      grid: square(['X..', '...', '...'])
      player: ('O')
  positions: {find: reachable}
expect:
  play: {result: draw}
  corner: {result: draw, best_moves: [b2]}
  positions: {count: 5478}
