title: Inkala's sudoku
about: Arto Inkala's puzzle of 2012, made to be as hard as possible for people.
rules: sudoku
given:
  clues: |
    8........
    ..36.....
    .7..9.2..
    .5...7...
    ....457..
    ...1...3.
    ..1....68
    ..85...1.
    .9....4..
queries:
  top_row: {value: "solved[0]"}
expect:
  check: {unique: true}
  top_row: [8, 1, 2, 7, 5, 3, 6, 4, 9]
