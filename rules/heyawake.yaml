title: Heyawake
about: >-
  Shade cells, no two side by side, and keep the white ones in one piece. A number counts the shaded
  cells of its room. No straight run of white cells crosses two borders.
needs:
  grid:
    type: rows
    format: clues
    about: 'the number of a room in one of its cells, or `.`'
    blank: '.'
    layout: '?'
  rooms: {type: rows, about: 'the letter or number of its room in each cell'}
checks:
  signs: {of: grid, signs: "[*range(1000), '?', '.']"}
  sizes: {of: rooms, that: plan.cells == board.cells, message: ('`grid` has another size')}
let:
  board: square(clue_rows(grid))
  plan: square(clue_rows(rooms))
  gates(line): ([k for k in range(1, len(line)) if plan[line[k - 1]] != plan[line[k]]])
  spans(line): ([line[first - 1:second + 1] for first, second in zip(gates(line), gates(line)[1:])])
variables:
  shaded: {for: c in board.cells, in: range(2), words: [white, shaded]}
constraints:
  apart:
    for: a, b in board.links
    that: not (shaded[a] and shaded[b])
    says: no two shaded cells share a side
  one_white:
    that: board.connected(c for c in board.cells if not shaded[c])
    says: the white cells are all connected
  numbers:
    for: room in plan.rooms for clue in room if clue in board.numbers
    that: sum(shaded[c] for c in room) == board[clue]
    says: the shaded cells in the room of {clue} number {board[clue]}
  short_runs:
    for: line in board.rows + board.columns for span in spans(line)
    that: any(shaded[c] for c in span)
    says: >-
      {span} cannot be all white, since it crosses two walls
show: {grid: lines, regions: plan.rooms, shade: shaded}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('.#'[check.all[0].shaded[c]] for c in row) for row in board.rows]
      if check.count else None
address:
  genre: [heyawake, heyawacky]
  parts: [{borders: rooms}, {by_room: grid}]
