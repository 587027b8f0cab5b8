title: Hidato
about: Number the cells from 1 up, so that each number touches the next by a side or a corner.
needs:
  grid:
    type: rows
    format: clues
    about: >-
      a number, `.` for an empty cell or `#` for a hole, with spaces between the cells if a number
      is 10 or more
    blank: '.'
    layout: '#'
    signs: (['#', *range(1, len(open) + 1)])
checks:
  signs:
    of: grid
    signs: ([*range(1000), *'.# \t'])
    message: ('write a number, `.` for an empty cell, or `#`')
  numbers:
    that: all(board[c] == '.' or 1 <= board.numbers.get(c, 0) <= len(open) for c in open)
    message: f'the grid has {len(open)} cells, so its numbers go from 1 to {len(open)}'
  no_repeats:
    that: len(placed) + len(board.find_all('.')) == len(open)
    message: ('a number is given twice')
let:
  cells: clue_rows(grid, text=len(table(grid)[0]) == 1)
  board: square(cells)
  open: ([c for c in board.cells if board[c] != '#'])
  placed: dict((int(board[c]), c) for c in open if board[c] != '.')
  numbered(cell_of): dict((c, n) for n, c in cell_of.items())
variables:
  at:
    for: n in range(1, len(open) + 1)
    in: ([placed[n]] if n in placed else board.find_all('.'))
    called: number {n}
    says: the number {n} is written once
constraints:
  once:
    that: all_different(at.values())
    says: each cell has one number
  steps:
    for: n in range(1, len(open))
    that: at[n + 1] in board.around(at[n])
    says: >-
      {n} touches {n + 1}
show: {grid: lines, marks: numbered(at), lines: at.values()}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [[numbered(check.all[0].at).get(c, '#') for c in row] for row in board.rows]
      if check.count else None
