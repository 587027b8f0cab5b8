rules: sudoku
given:
  clues: |
    1...
    ..2.
    .3..
    ...4
