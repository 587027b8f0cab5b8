title: Slitherlink
about: Loops that can be found by reasoning, with no clue to spare.
rules: slitherlink
queries:
  how: {find: explanation, hardest: cases}
generate:
  vary:
    grid:
      size: 7x7
      reveal: >-
        {c: sum(line[side] for side in board.sides(c)) for c in board.cells}
  require:
    one_solution: check.unique
    no_guess: how.solved
