title: Yajilin
about: >-
  Shade some empty cells, no two side by side, and draw one loop through all the others. A clue
  counts the shaded cells that its arrow points at.
needs:
  grid: {type: rows, format: clues, about: '`.`, `?`, or a clue such as `2N` or `?W`, spaced'}
checks:
  signs:
    of: grid
    signs: ([*'.?', *[f'{n}{way}' for n in [*range(200), '?'] for way in 'NESW']])
    message: ('write `.`, or a number and N, E, S or W, with spaces between the cells')
let:
  board: square(clue_rows(grid))
  clues: ([c for c in board.cells if board[c] != '.'])
variables:
  shaded: {for: c in board.find_all('.'), in: range(2)}
  line: {for: pair in board.links if set(pair).isdisjoint(clues), in: range(2)}
constraints:
  loop: one_loop(pair for pair in line if line[pair])
  visited: all(shaded[c] != any(line[pair] for pair in line if c in pair) for c in shaded)
  apart: all(not (shaded[a] and shaded[b]) for a, b in line)
  arrows: >-
    all(sum(shaded.get(seen, 0) for seen in board.ray(c, direction(board[c][-1])))
        == int(board[c][:-1]) for c in clues if board[c][0] != '?')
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
