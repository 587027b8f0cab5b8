title: Mate in two
about: >-
  White moves and mates in two. The problem is credited to Paul Morphy. These rules have no knights,
  castling, double steps or promotion, none of which would change the answer.
given:
  map: |
    kbK.....
    pp......
    .P......
    ........
    ........
    ........
    ........
    R.......
  lines:
    K: [N, NE, E, SE, S, SW, W, NW]
    Q: [N, NE, E, SE, S, SW, W, NW]
    R: [N, E, S, W]
    B: [NE, SE, SW, NW]
let:
  board: square(map)
  name(c): f'{"abcdefgh"[c.x]}{8 - c.y}'
  is_own(piece, white): piece.isupper() if white else piece.islower()
  ahead(white): north if white else south
  slide(ray, empty): ray[:next((i + 1 for i, c in enumerate(ray) if c not in empty), 8)]
  attacks(c, piece, empty): >-
    [c + ahead(piece == 'P') + d for d in [east, west]] if piece in 'Pp'
    else board.around(c) if piece in 'Kk'
    else [to for d in lines[piece.upper()] for to in slide(board.ray(c, direction(d)), empty)]
  vacant: set(grid.find_all('.'))
  men(white): ([c for c in board.cells if is_own(grid[c], white)])
  targets(c): >-
    [to for to in attacks(c, grid[c], vacant)
     if to in foes or (to in vacant and grid[c] not in 'Pp')]
    + [to for to in [c + ahead(whites_turn)] if grid[c] in 'Pp' and to in vacant]
  foes: men(not whites_turn)
  king: grid.find('K' if whites_turn else 'k')
  is_attacked(square, empty, taken): >-
    any(square in attacks(c, grid[c], empty) for c in foes if c != taken)
state:
  grid: board
  whites_turn: true
moves:
  move:
    for: c in men(whites_turn) for to in targets(c)
    if: not is_attacked(to if c == king else king, vacant - {to} | {c}, to)
    then:
      grid[c]: ('.')
      grid[to]: grid[c]
      whites_turn: not whites_turn
    label: f'{name(c)}-{name(to)}'
    says: The pieces move as in chess, and White's pawns go up the board.
game:
  players: [White, Black]
  turn: ('White' if whites_turn else 'Black')
  stuck: ('loss' if is_attacked(king, vacant, king) else 'draw')
queries:
  in_one: {find: outcome, within: 1}
  in_two: {find: outcome, within: 3}
expect:
  in_one: {result: undecided}
  in_two: {winner: White, length: 3, best_moves: [a1-a6]}
show:
  draw: [grid]
  grid: lines
  caption: ('White to move' if whites_turn else 'Black to move')
  legend: {K: {symbol: ♔}, R: {symbol: ♖}, P: {symbol: ♙},
           k: {symbol: ♚}, b: {symbol: ♝}, p: {symbol: ♟︎}}
  outside: dict(south=list('abcdefgh'), west=range(8, 0, -1))
