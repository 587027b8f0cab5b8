title: Nonogram
about: >-
  Ink some cells, so that the runs of ink in each row and column have the listed lengths, in that
  order.
needs:
  rows:
    type: rows
    format: non
    about: >-
      a clue for each row, from the top; a list of lists, or a line of numbers for each, with 0 for
      no ink
  columns:
    type: rows
    default: null
    about: likewise, from the left; needed unless `rows` is a `.non` file
checks:
  both:
    of: rows
    that: columns is not None
    message: ('the clues of the `columns` are needed too')
  row_signs: {of: rows, signs: signs, message: ('a clue is the lengths of its runs')}
  column_signs: {of: columns, signs: signs, message: ('a clue is the lengths of its runs')}
  totals:
    that: sum(sum(across, [])) == sum(sum(down, []))
    message: >-
      f'the rows ink {sum(sum(across, []))} cells and the columns {sum(sum(down, []))}, '
      'so there is no solution'
    warn: true
let:
  signs: ([*range(1000), *', \t'])
  lengths(clue): ([int(n) for n in str(clue).strip('()').replace(',', ' ').split() if int(n)])
  clues(data): >-
    [lengths(clue) for clue in (data if str(data)[:1] == '(' else data.strip().splitlines())]
  across: clues(rows)
  down: clues(columns)
  board: square(width=len(down), height=len(across))
variables:
  ink: {for: c in board.cells, in: range(2), words: [blank, ink]}
constraints:
  rows:
    for: n, (row, clue) in enumerate(zip(board.rows, across), 1)
    that: run_lengths(ink[c] for c in row) == clue
    says: the runs of ink in row {n} are {clue}
  columns:
    for: n, (column, clue) in enumerate(zip(board.columns, down), 1)
    that: run_lengths(ink[c] for c in column) == clue
    says: the runs of ink in column {n} are {clue}
show:
  grid: fives
  shade: ink
  outside: dict(west=[clue or 0 for clue in across], north=[clue or 0 for clue in down])
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('.#'[check.all[0].ink[c]] for c in row) for row in board.rows]
      if check.count else None
address: {genre: nonogram, parts: {stacks: [columns, rows]}}
