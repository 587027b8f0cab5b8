title: Word squares under HEART
about: Write a letter in each cell, to make five words.
let:
  board: square(width=5, height=5)
  words: lexicon('enable')
  spelled(line): ("".join(letter[c] for c in line))
variables:
  letter:
    for: c in board.cells
    in: ('ABCDEFGHIJKLMNOPQRSTUVWXYZ')
constraints:
  top:
    that: spelled(board.rows[0]) == 'HEART'
    says: the top row is HEART
  rows:
    for: row in board.rows
    that: spelled(row) in words
    says: each row is a word
  mirrored:
    for: c in board.cells
    that: letter[c] == letter[c.y, c.x]
    says: the square reads the same across and down
queries:
  squares: {find: solutions}
# Counted separately by a prefix search.
expect:
  squares: {count: 1156}
