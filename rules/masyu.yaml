title: Masyu
about: >-
  Draw one loop through every pearl. It goes straight through a white pearl, and turns in a cell
  next to it. It turns on a black pearl, and goes straight through the cells on both sides.
needs:
  grid:
    type: rows
    format: masyu
    about: '`W` for a white pearl, `B` for a black one and `.` for none'
    blank: '.'
checks:
  signs:
    of: grid
    signs: ('WB. \t')
    message: ('write W for a white pearl, B for a black one, or `.` for none')
let:
  board: square(clue_rows(grid, text=true))
  link(c, d): (c, c + d) if d in (east, south) else (c + d, c)
  goes(c, d): line.get(link(c, d), 0)
  bend(drawn, c): >-
    {'NS': '│', 'EW': '─', 'NE': '└', 'ES': '┌', 'SW': '┐', 'NW': '┘', '': '.'}[
      ''.join(d.short for d in board.directions if drawn.get(link(c, d)))]
variables:
  line: {for: pair in board.links, in: range(2), words: [no line, a line]}
constraints:
  loop:
    that: one_loop(pair for pair in board.links if line[pair])
    says: the line is one closed loop, with no branch or crossing
  white:
    for: c in board.find_all('W')
    that: >-
      goes(c, east) == goes(c, west) and goes(c, north) == goes(c, south) and goes(c, east) !=
      goes(c, north) and all(goes(c, d) + goes(c + d, d) + goes(c - d, d.opposite) < 3 for d in
      (east, south))
    says: the loop goes straight through the white pearl at {c}, and turns next to it
  black:
    for: c in board.find_all('B')
    that: >-
      all(goes(c, d) != goes(c, d.opposite) and goes(c, d) <= goes(c + d, d) for d in
      board.directions)
    says: the loop turns on the black pearl at {c}, and goes straight on both sides of it
show:
  grid: dashes
  lines: line
  legend:
    W: {shape: circle, color: white, symbol: ○}
    B: {shape: circle, color: black, symbol: ●}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join(bend(check.all[0].line, c) for c in row) for row in board.rows]
      if check.count else None
address:
  genre: [mashu, masyu, pearl]
  parts: {cells: grid, code: triples, signs: {W: 1, B: 2}}
  variants: {f: the loop visits every cell}
