title: Easy sudoku
about: Grids on which there is always a choice of easy steps.
rules: sudoku
queries:
  how: {find: explanation, hardest: direct}
generate:
  vary:
    clues: {size: 9x9, reveal: digit, symmetry: half_turn}
  require:
    one_solution: check.unique
    no_guess: how.solved
    band: 25 <= how.difficulty <= 50
