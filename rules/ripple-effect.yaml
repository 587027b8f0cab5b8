title: Ripple Effect
about: >-
  Number the cells of each room from 1 to its size. Where a row or column has a number twice, at
  least that many cells lie between the two.
needs:
  grid:
    type: rows
    format: clues
    about: 'a given number, or `.` or `?` for none'
    blank: '.'
    layout: '?'
  rooms: {type: rows, about: 'the letter or number of its room in each cell'}
checks:
  signs: {of: grid, signs: "[*range(1, 1000), '?', '.']"}
  sizes: {of: rooms, that: plan.cells == board.cells, message: ('`grid` has another size')}
let:
  board: square(clue_rows(grid))
  plan: square(clue_rows(rooms))
  size: >-
    {c: len(room) for room in plan.rooms for c in room}
variables:
  number:
    for: c in board.cells
    in: ([n for n in range(1, size[c] + 1) if board[c] in (n, '.', '?')])
    says: the room of {c} holds the numbers from 1 to {size[c]}
constraints:
  no_repeats:
    for: room in plan.rooms
    that: all_different(number[c] for c in room)
    says: the room of {room[0]} has each number up to {len(room)} once
  spacing:
    for: >-
      a in board.cells for d in (east, south) for apart, b in enumerate(board.ray(a, d), 1) if apart
      <= min(size[a], size[b])
    that: number[a] != number[b] or number[a] < apart
    says: two equal numbers in a line have at least that many cells between them
show: {grid: lines, regions: plan.rooms, marks: number}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: ([[check.all[0].number[c] for c in row] for row in board.rows] if check.count else None)
address:
  genre: [ripple, hakyukoka]
  parts: [{borders: rooms}, {cells: grid}]
