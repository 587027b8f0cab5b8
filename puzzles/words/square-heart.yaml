title: Word squares under HEART
about: Five words that read the same across and down, with a variable for each letter.
let:
  board: square(width=5, height=5)
  words: lexicon('enable')
  spelled(line): ("".join(letter[c] for c in line))
variables:
  letter:
    for: c in board.cells
    in: ('ABCDEFGHIJKLMNOPQRSTUVWXYZ')
constraints:
  top: spelled(board.rows[0]) == 'HEART'
  rows: all(spelled(row) in words for row in board.rows)
  mirrored: all(letter[c] == letter[c.y, c.x] for c in board.cells)
queries:
  squares: {find: solutions}
# Counted separately by a prefix search.
expect:
  squares: {count: 1156}
