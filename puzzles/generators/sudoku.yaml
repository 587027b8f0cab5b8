title: Sudoku
about: Grids with one solution, and no clue to spare.
rules: sudoku
generate:
  vary:
    clues:
      size: 9x9
      reveal: digit
  require:
    one_solution: check.unique
