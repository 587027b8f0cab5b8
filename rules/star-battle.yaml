title: Star Battle
about: >-
  Put the same number of stars in each row, column and room. Stars never touch, even at a corner.
needs:
  rooms: {type: rows, format: clues, about: 'the letter or number of its room in each cell'}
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
  star: {for: c in board.cells, in: range(2)}
constraints:
  in_rows: all(sum(star[c] for c in row) == stars for row in board.rows)
  in_columns: all(sum(star[c] for c in column) == stars for column in board.columns)
  in_rooms: all(sum(star[c] for c in room) == stars for room in board.rooms)
  apart: all(sum(star.get(c + step, 0) for step in product(range(2), range(2))) <= 1 for c in star)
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
