title: Slitherlink
about: >-
  Draw one loop along the sides of the cells. A number says how many sides of its cell the loop
  uses.
needs:
  grid:
    type: rows
    format: slitherlink
    about: 'a number, or `.` or `?` for none, in each cell; there may be spaces between the cells'
    blank: '.'
    layout: '?'
checks:
  signs:
    of: grid
    signs: ('01234?. \t')
    message: ('a cell holds a number from 0 to 4 or a dot')
let:
  cells: clue_rows(grid, text=true)
  board: square(cells)
  clues: ([c for c in board.cells if board[c] not in ('.', '?')])
  crossed(drawn, row): accumulate(drawn[board.sides(c)[board.directions.index(west)]] for c in row)
variables:
  line: {for: border in board.borders, in: range(2), words: [no line, a line]}
constraints:
  numbers:
    for: c in clues
    that: sum(line[side] for side in board.sides(c)) == int(board[c])
    says: the loop runs along {board[c]} of the sides of {c}
  loop:
    that: one_loop(border for border in board.borders if line[border])
    says: the line is one closed loop, with no branch or crossing
show: {grid: dots, edges: line}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('.#'[n % 2] for n in crossed(check.all[0].line, row)) for row in board.rows]
      if check.count else None
address:
  genre: [slither, slitherlink]
  parts: {cells: grid, code: small_numbers}
  variants: {f: the loop visits every dot}
