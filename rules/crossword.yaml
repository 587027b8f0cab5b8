title: Crossword
about: Fill a grid so that every run of two or more cells, across or down, is a word.
needs:
  grid:
    type: rows
    format: xd
    about: "`#` for a block, `.` or `_` for an empty cell, and any letters that are already in place"
  words:
    type: any
    default: enable
    about: "`enable`, the path of a file with one word a line, or a list of words"
  repeats:
    type: bool
    default: false
    about: whether a word may be used more than once
checks:
  signs:
    of: grid
    signs: >-
      {'#', '.', '_'} | {sign for sign in set(board[c] for c in board.cells) if str(sign).isalpha()
                         or not str(sign).isascii()}
    within: ([c for slot in slots for c in slot])
    message: ("write a letter, '#' for a block, or '.' for an empty cell")
let:
  board: square(grid)
  word_list: lexicon(words)
  slots: board.runs(c for c in board.cells if board[c] != '#')
  spelled(chosen): >-
    {c: letter for slot in slots for c, letter in zip(slot, chosen[slot])}
  written(letters): >-
    [''.join(letters.get(c, board[c].upper()) for c in row) for row in board.rows]
variables:
  word:
    for: slot in slots
    in: word_list.matching(pattern(''.join(board[c] for c in slot).replace('.', '_')))
constraints:
  crossing: all(word[a][i] == word[b][j] for a, i, b, j in crossings(slots))
  no_repeats: repeats or all_different(word[slot] for slot in slots)
show:
  grid: lines
  labels: >-
    {c: n for n, c in enumerate(set(slot[0] for slot in slots), 1)}
queries:
  fill: {find: solution}
  filled:
    value: square(written(spelled(fill.values.word))) if fill.found else None
