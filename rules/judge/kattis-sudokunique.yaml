title: Sudokunique
about: Solve each sudoku, or say that it has no solution or more than one.
rules: sudoku
checks: {no_repeats: null}  # clues that clash are one of the cases
judge:
  url: https://open.kattis.com/problems/sudokunique
  read:
    clues: int[9][9]
  until: end
  print: solved if check.unique else 'Non-unique' if check.count else 'Find another job'
  between: ""
