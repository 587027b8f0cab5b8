title: Every small sudoku
about: An empty grid with boxes of two by two can be filled in 288 ways.
rules: sudoku
given:
  clues: |
    ....
    ....
    ....
    ....
queries:
  grids: {find: solutions}
expect:
  check: {unique: false}
  grids: {count: 288}
