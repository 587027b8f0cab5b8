title: Country Road
about: >-
  Draw one loop that visits each room exactly once. A number counts the cells of its room that are
  on the loop. Two cells that are off the loop never meet across a border.
needs:
  grid:
    type: rows
    format: clues
    about: 'the number of a room in one of its cells, or `.`'
    blank: '.'
    layout: '?'
  rooms: {type: rows, about: 'the letter or number of its room in each cell'}
checks:
  signs: {of: grid, signs: "[*range(1, 1000), '?', '.']"}
  sizes: {of: rooms, that: plan.cells == board.cells, message: ('`grid` has another size')}
let:
  board: square(clue_rows(grid))
  plan: square(clue_rows(rooms))
  gates: ([(a, b) for a, b in board.links if plan[a] != plan[b]])
  road(c): any(line[pair] for pair in board.links if c in pair)
variables:
  line: {for: pair in board.links, in: range(2), words: [no line, a line]}
constraints:
  loop:
    that: one_loop(pair for pair in board.links if line[pair])
    says: the line is one closed loop, with no branch or crossing
  once:
    for: room in plan.rooms if gates
    that: sum(line[a, b] for a, b in gates if a in room or b in room) == 2
    says: the loop enters and leaves the room of {room[0]} once
  numbers:
    for: room in plan.rooms for clue in room if clue in board.numbers
    that: sum(road(c) for c in room) == board[clue]
    says: the loop visits {board[clue]} of the cells in the room of {clue}
  no_gaps:
    for: a, b in gates
    that: road(a) or road(b)
    says: the loop visits {a} or {b}, since a wall parts them
show: {grid: dashes, regions: plan.rooms, lines: line}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      board.traced(pair for pair, on in check.all[0].line.items() if on) if check.count else None
address:
  genre: country
  parts: [{borders: rooms}, {by_room: grid}]
  variants: {e: the loop may leave rooms out}
