title: Sudoku
about: Fill the grid so that each row, column and box holds every number once.
added: [plain_grid, units_of]
needs:
  clues:
    type: rows
    format: sudoku
    about: >-
      a square grid, with `.` or 0 for an empty cell; numbers from 10 are letters from A,
      unless there are spaces between the cells
    blank: '.'
    layout: '0'
    signs: numbers
    square: true
  box_width:
    type: int
    default: null
    about: by default a box is as nearly square as can be, and no taller than wide
checks:
  square:
    that: board.width == board.height
    message: f'a sudoku is square, not {board.width} by {board.height}'
  signs:
    of: clues
    signs: ([*choices, *[sign.lower() for sign in choices], ' '])
    message: >-
      f'write a clue from 1 to {size}, with letters from A for 10 and over, '
      'or `.` for an empty cell'
  no_repeats:
    that: >-
      all_different((board[c], unit) for c in board.cells if board[c] not in ('.', '?', '0', 0)
                    for unit in units_of[c])
    message: >-
      next(f'the clue {clue} is in {unit} {n} more than once, so there is no solution'
           for unit, units in [('row', board.rows), ('column', board.columns), ('box', box_cells)]
           for n, cells in enumerate(units, 1)
           for clue, count in counter(board[c] for c in cells).items()
           if count > 1 and clue not in ('.', '?', '0', 0))
    warn: true
let:
  spaced: table(clues)
  board: square(spaced if len(spaced[0]) > 1 else clues)
  size: >-
    board.width if board.width == board.height
    else error(f'a sudoku is square, not {board.width} by {board.height}')
  box_widths: [w for w in range(1, size + 1) if size % w == 0]
  across: >-
    min(w for w in box_widths if w * w >= size) if box_width is None
    else box_width if box_width in box_widths
    else error(f'boxes {box_width} wide do not fit a grid {size} wide')
  down: size // across
  plain_grid: square(width=size, height=size)
  box_cells: >-
    [[plain_grid.cell(left + x, top + y) for y in range(down) for x in range(across)]
     for top in range(0, size, down) for left in range(0, size, across)]
  units_of: >-
    {c: (c.y, size + c.x, 2 * size + n) for n, box in enumerate(box_cells) for c in box}
  numbers: range(1, size + 1)
  choices: >-
    {'.': numbers, '?': numbers, '0': numbers}
    | {symbol: [n] for n in numbers for symbol in [str(n), chr(ord('A') + n - 10)][:1 + (n > 9)]}
variables:
  digit:
    for: c in board.cells
    in: >-
      choices.get(str(board[c]).upper())
      or error(f'{board[c]!r} at {c} is not a clue from 1 to {size}')
constraints:
  rows:
    for: n, row in enumerate(board.rows, 1)
    that: all_different(digit[c] for c in row)
    says: row {n} has each number once
  columns:
    for: n, column in enumerate(board.columns, 1)
    that: all_different(digit[c] for c in column)
    says: column {n} has each number once
  boxes:
    for: n, box in enumerate(box_cells, 1)
    that: all_different(digit[c] for c in box)
    says: box {n} has each number once
show: {grid: lines}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [[check.all[0].digit[c] for c in row] for row in board.rows] if check.count else None
address: {genre: sudoku, parts: {cells: clues, signs: {0: .}, letters: true}}
