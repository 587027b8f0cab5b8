title: Slitherlink
about: >-
  Draw one loop along the sides of the cells. A number says how many sides of its cell the loop
  uses.
needs:
  grid:
    type: rows
    format: slitherlink
    about: 'a number, or `.` or `?` for none, in each cell; there may be spaces between the cells'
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
  line: {for: border in board.borders, in: range(2)}
constraints:
  numbers: all(sum(line[side] for side in board.sides(c)) == int(board[c]) for c in clues)
  loop: one_loop(border for border in board.borders if line[border])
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
