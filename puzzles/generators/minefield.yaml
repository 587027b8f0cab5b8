title: Minefield
about: Lay the mines, count them from every other cell, and hide all the counts that are not needed.
rules: rules/minefield.yaml
generate:
  vary:
    field:
      size: 7x7
      signs: {x: 10..14}
    clues:
      size: 7x7
      reveal: >-
        {c: sum(square(field)[n] == 'x' for n in board.around(c))
         for c in square(field).find_all('.')}
  require:
    one_solution: check.unique
