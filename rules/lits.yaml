title: LITS
about: >-
  Shade a tetromino in each room. The shaded cells are in one piece, and fill no block of 2 by 2.
  Tetrominoes of one shape, even turned or flipped, never share a side.
needs:
  rooms: {type: rows, format: clues, about: 'the letter or number of its room in each cell'}
checks:
  small_rooms: {of: rooms, that: small is None, at: small, message: ('this room has under 4 cells')}
let:
  board: square(clue_rows(rooms))
  small: next((room[0] for room in board.rooms if len(room) < 4), None)
  shapes: dict(L='###/#..', I='####', T='###/.#.', S='##./.##')
  letter: >-
    {cells: name for name in shapes for room in board.rooms
     for cells in placements(shapes[name], room)}
  room_of: >-
    {c: n for n, room in enumerate(board.rooms) for c in room}
  shaded(c): c in piece[room_of[c]]
variables:
  piece:
    for: n in range(len(board.rooms))
    in: ([cells for cells in letter if room_of[min(cells)] == n])
    called: the piece in the room of {board.rooms[n][0]}
    says: the room of {board.rooms[n][0]} has four shaded cells, which make an L, I, T or S
constraints:
  one_wall:
    that: board.connected(c for c in board.cells if shaded(c))
    says: the shaded cells are all connected
  no_block:
    for: block in board.blocks(2, 2)
    that: not all(shaded(c) for c in block)
    says: no 2 by 2 block is all shaded
  unlike:
    for: a, b in board.links if board[a] != board[b]
    that: not (shaded(a) and shaded(b)) or letter[piece[room_of[a]]] != letter[piece[room_of[b]]]
    says: two pieces of the same shape do not share a side
show:
  grid: lines
  regions: board
  shade: >-
    {c: 'gray' for c in board.cells if shaded(c)}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join(next((letter[cells] for cells in check.all[0].piece.values() if c in cells), '.')
               for c in row) for row in board.rows] if check.count else None
address: {genre: lits, parts: {borders: rooms}, ignored: c}
