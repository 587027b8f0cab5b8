title: Battleships
about: >-
  Place the fleet, across or down. Ships never touch, even at a corner. A number counts the cells of
  ships in its row or column. Given water and given parts of ships stay.
needs:
  grid:
    type: rows
    format: clues
    about: '`~` water; `<` `>` `^` `v` ends; `#` a middle; `o` a whole ship; `?` any part; or `.`'
    blank: '.'
  rows:
    type: list
    about: 'the number of ship cells in each row, or `.` where it is not given'
    blank: '.'
    layout: '?'
  columns: {type: list, about: 'likewise, for each column', blank: '.', layout: '?'}
  fleet: {type: list, default: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], about: 'the length of each ship'}
checks:
  signs: {of: grid, signs: "'.~<>^v#o?'"}
  sizes:
    that: (len(rows), len(columns)) == (board.height, board.width)
    message: >-
      f'`rows` and `columns` need {board.height} and {board.width} numbers, '
      f'not {len(rows)} and {len(columns)}'
  counts:
    that: all(str(n) in ('.', '?', 'None') or str(n).isdecimal() for n in rows + columns)
    message: ('a row or column has a number of ship cells, or `.` for any')
  lengths:
    of: fleet
    that: all(n in range(1, max(board.width, board.height) + 1) for n in fleet)
    message: f'a ship is given by its length, from 1 to {max(board.width, board.height)}'
  totals:
    that: >-
      all(sum(int(n) for n in line) == sum(fleet)
          for line in (rows, columns) if all(str(n).isdecimal() for n in line))
    message: f'`rows` and `columns` must each add up to {sum(fleet)}, the cells of the `fleet`'
let:
  board: square(clue_rows(grid))
  ship(c): any(c in at[i] for i in at)
  # The sides on which a ship may go on from each part.
  goes_on: >-
    {'o': [''], '^': ['S'], 'v': ['N'], '<': ['E'], '>': ['W'], '#': ['NS', 'EW']}
  has_sides(c, sides): all(ship(c + d) == (d.short in sides) for d in board.directions)
variables:
  at:
    for: i in range(len(fleet))
    in: placements('#' * fleet[i], board)
    called: ship {i + 1} (of length {fleet[i]})
    says: each ship of the fleet is placed once, across or down
constraints:
  apart:
    that: >-
      not any(abs(a.x - b.x) < 2 and abs(a.y - b.y) < 2 for i, j in combinations(at, 2) for a in
      at[i] for b in at[j])
    says: ships do not touch, even at a corner
  counts:
    for: line, n in zip(board.rows + board.columns, rows + columns) if str(n).isdecimal()
    that: sum(ship(c) for c in line) == int(n)
    says: the ship cells in {line} number {n}
  water:
    for: c in board.cells if board[c] != '.'
    that: ship(c) == (board[c] != '~')
    says: >-
      {c} is given
  parts:
    for: c in board.cells if board[c] in goes_on
    that: any(has_sides(c, sides) for sides in goes_on[board[c]])
    says: the part at {c} shows where its ship goes on
  corners:
    for: c in board.cells for d in (south_east, south_west) if c + d in board
    that: not (ship(c) and ship(c + d))
    says: ships do not touch, even at a corner
show:
  grid: lines
  bodies: >-
    {spot: dict(color='gray') for spot in at.values()}
  outside: {east: rows, south: columns}
  bank: (['#' * n for n in fleet])
  legend:
    '~': {symbol: ≈, color: blue}
    o: {shape: circle, color: black, symbol: ●}
    '#': {shape: square, color: black, symbol: ■}
    '?': {shape: diamond, color: black, symbol: ◆}
    '<': {color: black, symbol: ◀,
          shape: [[85, 15], [45, 15], [22, 26], [12, 50], [22, 74], [45, 85], [85, 85]]}
    '>': {color: black, symbol: ▶,
          shape: [[15, 15], [55, 15], [78, 26], [88, 50], [78, 74], [55, 85], [15, 85]]}
    '^': {color: black, symbol: ▲,
          shape: [[15, 85], [15, 45], [26, 22], [50, 12], [74, 22], [85, 45], [85, 85]]}
    v: {color: black, symbol: ▼,
          shape: [[15, 15], [15, 55], [26, 78], [50, 88], [74, 78], [85, 55], [85, 15]]}
queries:
  check: {find: solutions, limit: 2, distinct: set(at.values())}
  solved:
    value: >-
      [''.join('#' if any(c in spot for spot in check.all[0].at.values()) else '.' for c in row)
       for row in board.rows] if check.count else None
address:
  genre: battleship
  parts:
    - {outside: [columns, rows]}
    - {cells: grid, signs: {'~': 0, '^': 1, v: 2, '<': 3, '>': 4, '#': 5, o: 6}}
    - lengths: fleet
      presets:  # the fleets whose longest ships are 3, 4 and 5, and none
        c: 11g 11g 11g 21o 21o 31s
        d: 11g 11g 11g 11g 21o 21o 21o 31s 31s 41u
        e: 11g 11g 11g 11g 11g 21o 21o 21o 21o 31s 31s 31s 41u 41u 51v
        z: ''
