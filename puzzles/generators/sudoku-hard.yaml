title: Hard sudoku
about: Grids that need pencil marks, but no guess.
rules: sudoku
queries:
  how: {find: explanation, hardest: what if}
generate:
  vary:
    clues: {size: 9x9, reveal: digit, symmetry: half_turn}
  require:
    one_solution: check.unique
    no_guess: how.solved
    band: how.difficulty >= 250
