title: Skyscrapers
about: Towns that can be built a line at a time, from the views alone.
rules: skyscrapers
queries:
  how: {find: explanation, hardest: cases}
generate:
  vary:
    grid:
      board: ['.?????.', '?.....?', '?.....?', '?.....?', '?.....?', '?.....?', '.?????.']
      reveal: >-
        {c + d + south_east: seen(c, d) for c in board.cells for d in board.directions
         if c + d not in board}
  require:
    one_solution: check.unique
    no_guess: how.solved
