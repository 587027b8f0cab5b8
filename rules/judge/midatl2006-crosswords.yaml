title: Crosswords Insider
about: >-
  Write each word into a run of a crossword so that no cell stays empty; a run need not get a word.
judge:
  url: https://github.com/arichnad/vt-icpc-archive/tree/master/2006/problems
  read:
    m, n: int
    words: word[m]
    grid: word[n]
  until: m == 0
  print: >-
    [f'Problem {case}', *filled] if layout.found else f'Problem {case}: No layout is possible.'
let:
  board: square(grid)
  open_cells: board.find_all('.')
  slots: board.runs(open_cells)
  lengths: set(len(each) for each in slots + words)
  slots_of: >-
    {k: [slot for slot in slots if len(slot) == k] for k in lengths}
  words_of: >-
    {k: [w for w in words if len(w) == k] for k in lengths}
  spare: >-
    {k: len(slots_of[k]) - len(words_of[k]) for k in lengths}
  sure: set(c for k in lengths if spare[k] <= 0 for slot in slots_of[k] for c in slot)
  letters: >-
    {c: letter for slot, chosen in layout.values.word.items() for c, letter in zip(slot, chosen)}
  filled: >-
    [''.join(letters.get(c, '#') for c in row) for row in board.rows]
variables:
  word:  # the empty text, for a run that gets no word
    for: slot in slots
    in: words_of[len(slot)] + [''] * (spare[len(slot)] > 0)
constraints:
  room:
    that: min(spare.values()) >= 0
    says: there are enough runs for the words
  no_repeats:
    that: all(all_different(word[slot] for slot in slots_of[k] if word[slot]) for k in lengths)
    says: no word is used twice
  # With no run to spare, these two follow from `no_repeats`.
  all_used:
    that: >-
      all(w in [word[slot] for slot in slots_of[k]] for k in lengths if spare[k] for w in
      words_of[k])
    says: every word is used
  unused_runs:
    that: all(sum(not word[slot] for slot in slots_of[k]) == spare[k] for k in lengths if spare[k])
    says: only the spare runs get no word
  crossing:
    that: >-
      all(not word[a] or not word[b] or word[a][i] == word[b][j] for a, i, b, j in crossings(slots))
    says: words that cross have the same letter there
  covered:
    that: all(any(word[slot] for slot in slots if c in slot) for c in open_cells if c not in sure)
    says: every open cell is in a word
queries:
  layout: {find: solution}
