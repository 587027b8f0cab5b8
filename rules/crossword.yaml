title: Crossword
about: Fill a grid so that every run of two or more cells, across or down, is a word.
added: [min_score, good_words]
needs:
  grid:
    type: rows
    format: xd
    about: >-
      `#` for a block, `.` or `_` for an empty cell, and any letters that are already in place
    blank: '.'
    layout: '#_'
    signs: ('#ABCDEFGHIJKLMNOPQRSTUVWXYZ')
  words:
    type: any
    default: enable
    about: >-
      `enable`, the path of a file with one word a line, a list of words, or a map from words to
      scores
  repeats:
    type: bool
    default: false
    about: whether a word may be used more than once
  min_score:
    type: int
    default: null
    about: the least score of a word, unless all its letters are given
checks:
  signs:
    of: grid
    signs: >-
      {'#', '.', '_'} | {sign for sign in set(board[c] for c in board.cells) if str(sign).isalpha()
                         or not str(sign).isascii()}
    within: ([c for slot in slots for c in slot])
    message: ("write a letter, '#' for a block, or '.' for an empty cell")
  scores:
    of: min_score
    that: min_score is None or word_list.has_scores
    message: ('the word list has no scores, so `min_score` leaves no word out')
    warn: true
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
    called: the word in {slot}
    says: the letters in {slot} make a word of the list
constraints:
  crossing:
    for: a, i, b, j in crossings(slots)
    that: word[a][i] == word[b][j]
    says: the two words through {a[i]} have the same letter there
  no_repeats:
    that: repeats or all_different(word[slot] for slot in slots)
    says: no word is used twice
  good_words:
    that: >-
      min_score is None or not word_list.has_scores or all(word_list.score(word[slot]) >= min_score
      for slot in slots if any(board[c] in '._' for c in slot))
    says: each word scores at least {min_score}
show:
  grid: lines
  labels: >-
    {c: n for n, c in enumerate(set(slot[0] for slot in slots), 1)}
queries:
  fill:
    find: solution
    prefer: sum(word_list.score(word[slot]) for slot in slots) if word_list.has_scores else 0
  filled:
    value: square(written(spelled(fill.values.word))) if fill.found else None
