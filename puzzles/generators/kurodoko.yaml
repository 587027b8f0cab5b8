title: Kurodoko
about: Grids that can be shaded by reasoning, with no clue to spare.
rules: kurodoko
queries:
  how: {find: explanation, hardest: what if}
generate:
  vary:
    grid:
      size: 7x7
      reveal: >-
        {c: 1 + sum(len(board.ray(c, d, within=white)) for d in board.directions) for c in white}
  require:
    one_solution: check.unique
    no_guess: how.solved
