# A puzzle with rules of its own. For one on a built-in rulebook, see `puzzle rules` and
# `puzzle new RULEBOOK`.
title: My puzzle
# Data, which is never evaluated. Keep a board's rows in a `|` block.
given:
  map: |
    S.#.
    ..#.
    ...G
# Named values. From here on, everything is an expression, as in Python.
let:
  board: square(map)
# What changes, and how it starts.
state:
  at: board.find('S')
# One move for each binding of `for`. A move that would leave the board does not apply.
moves:
  walk:
    for: d in board.directions
    if: board[at + d] != '#'
    then:
      at: at + d
    label: d.short
goal: board[at] == 'G'
# What `puzzle solve` answers.
queries:
  route: {find: shortest}
