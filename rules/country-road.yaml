title: Country Road
about: >-
  Draw one loop that visits each room exactly once. A number counts the cells of its room that are
  on the loop. Two cells that are off the loop never meet across a border.
needs:
  grid: {type: rows, format: clues, about: 'the number of a room in one of its cells, or `.`'}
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
  line: {for: pair in board.links, in: range(2)}
constraints:
  loop: one_loop(pair for pair in board.links if line[pair])
  once: >-
    all(sum(line[a, b] for a, b in gates if a in room or b in room) == 2
        for room in plan.rooms if gates)
  numbers: >-
    all(sum(road(c) for c in room) == board[clue]
        for room in plan.rooms for clue in room if clue in board.numbers)
  no_gaps: all(road(a) or road(b) for a, b in gates)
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
