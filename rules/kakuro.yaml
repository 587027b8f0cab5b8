title: Kakuro
about: >-
  Write a digit from 1 to 9 in each white cell. The digits of a run, across or down, are all
  different, and add up to the clue before it.
needs:
  grid:
    type: rows
    format: clues
    about: >-
      with spaces between the cells: `.` or a given digit for a white cell, and `#` for a black one;
      `3\17` has the sums down and across, either of which may be `?` or left out
    blank: '?'
    layout: '.#'
checks:
  signs:
    of: grid
    signs: ([*'123456789.#', *[f'{down}\\{across}' for down in totals for across in totals]])
    message: ('write `.`, `#`, or sums of up to 45 as DOWN\\ACROSS, with spaces between the cells')
  stray_sums: {of: grid, that: stray is None, at: stray, message: ('this sum has no white cell')}
let:
  totals: (['', '?', *range(1, 46)])
  board: square(clue_rows(grid))
  white: ([c for c in board.cells if board[c] == '.' or c in board.numbers])
  clues: >-
    {c: board[c].split('\\') for c in board.cells if '\\' in str(board[c])}
  runs: >-
    [(c, total, board.ray(c, d, within=white))
     for c in clues for total, d in zip(clues[c], (south, east)) if total != '']
  stray: next((c for c, total, run in runs if not run), None)
variables:
  digit:
    for: c in white
    in: ([board[c]] if c in board.numbers else range(1, 10))
constraints:
  no_repeats:
    for: run in board.runs(white)
    that: all_different(digit[c] for c in run)
    says: no digit repeats in {run}
  sums:
    for: _, total, run in runs if total != '?'
    that: sum(digit[c] for c in run) == int(total)
    says: the digits of {run} add up to {total}
show:
  grid: lines
  halves: >-
    {c: [total or '.' for total in both] for c, both in clues.items()}
  marks: digit
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join(str(check.all[0].digit.get(c, '#')) for c in row) for row in board.rows]
      if check.count else None
address:
  genre: kakuro
  parts: [{cells: grid, code: halves}, {heads: grid, code: totals}]
