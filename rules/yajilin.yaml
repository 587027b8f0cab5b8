title: Yajilin
about: >-
  Shade some empty cells, no two side by side, and draw one loop through all the others. A clue
  counts the shaded cells that its arrow points at.
needs:
  grid:
    type: rows
    format: clues
    about: '`.`, `?`, or a clue such as `2N` or `?W`, spaced'
    blank: '?'
    layout: '.'
    signs: >-
      [f'{n}{way}' for n in [*range(max(board.width, board.height) // 2 + 1), '?']
       for way in 'NESW']
checks:
  signs:
    of: grid
    signs: ([*'.?', *[f'{n}{way}' for n in [*range(200), '?'] for way in 'NESW']])
    message: ('write `.`, or a number and N, E, S or W, with spaces between the cells')
let:
  board: square(clue_rows(grid))
  clues: ([c for c in board.cells if board[c] != '.'])
variables:
  shaded: {for: c in board.find_all('.'), in: range(2), words: [white, shaded]}
  line:
    for: pair in board.links if set(pair).isdisjoint(clues)
    in: range(2)
    words: [no line, a line]
constraints:
  loop:
    that: one_loop(pair for pair in line if line[pair])
    says: the line is one closed loop, with no branch or crossing
  visited:
    for: c in board.find_all('.')
    that: shaded[c] != any(line[pair] for pair in line if c in pair)
    says: an empty cell is either shaded or on the loop
  apart:
    for: a, b in board.links if a not in clues and b not in clues
    that: not (shaded[a] and shaded[b])
    says: no two shaded cells share a side
  arrows:
    for: c in clues if board[c][0] != '?'
    that: >-
      sum(shaded.get(seen, 0) for seen in board.ray(c, direction(board[c][-1]))) ==
      int(board[c][:-1])
    says: the shaded cells {direction(board[c][-1])} of {c} number {board[c][:-1]}
show:
  grid: lines
  shade: shaded
  lines: line
  marks: >-
    {c: board[c].translate(str.maketrans('NESW', '↑→↓←')) for c in clues}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      board.traced(pair for pair, on in check.all[0].line.items() if on) if check.count else None
address:
  genre: [yajilin, yajirin]
  parts: {cells: grid, code: arrows}
  variants: {o: the shaded cells lie outside the loop}
  ignored: b
