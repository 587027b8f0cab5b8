title: Medium sudoku
about: Grids on which easy steps must be looked for.
rules: sudoku
queries:
  how: {find: explanation, hardest: direct}
generate:
  vary:
    clues: {size: 9x9, reveal: digit, symmetry: half_turn}
  require:
    one_solution: check.unique
    no_guess: how.solved
    band: 80 <= how.difficulty <= 130
