title: Star Battle
about: >-
  Put a star in each row, column and room, or as many as the puzzle states. Stars never touch, even
  at a corner.
needs:
  rooms:
    type: rows
    format: clues
    about: the letter or number of its room in each cell
    square: true
  stars: {type: int, default: 1, about: 'how many stars each row, column and room has'}
checks:
  some_stars: {of: stars, that: stars > 0, message: ('there is at least one star in each row')}
  counts:
    that: board.width == board.height == len(board.rooms)
    message: >-
      f'there must be as many rooms as rows and as columns, and this grid has {len(board.rooms)}, '
      f'{board.height} and {board.width}'
let:
  board: square(clue_rows(rooms))
variables:
  star: {for: c in board.cells, in: range(2), words: [no star, star]}
constraints:
  in_rows:
    for: n, row in enumerate(board.rows, 1)
    that: sum(star[c] for c in row) == stars
    says: the stars in row {n} number {stars}
  in_columns:
    for: n, column in enumerate(board.columns, 1)
    that: sum(star[c] for c in column) == stars
    says: the stars in column {n} number {stars}
  in_rooms:
    for: room in board.rooms
    that: sum(star[c] for c in room) == stars
    says: the stars in the room of {room[0]} number {stars}
  apart:
    for: c in board.cells
    that: sum(star.get(c + step, 0) for step in product(range(2), range(2))) <= 1
    says: stars do not touch, even at a corner
show:
  grid: lines
  regions: board
  outside: >-
    {(board.rows[0][-1], north): f'{stars}★'}
  marks: dict.fromkeys([c for c in board.cells if star[c]], '*')
  legend: {'*': {shape: star, color: yellow, symbol: ★}}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('.*'[check.all[0].star[c]] for c in row) for row in board.rows]
      if check.count else None
address:
  genre: starbattle
  parts: [{count: stars}, {borders: rooms}]
