title: Anti-knight jigsaw sudoku
about: Cells a knight's move apart never hold the same digit.
rules: variant-sudoku
given:
  clues: |
    ......
    ..3...
    ..1...
    .4.13.
    ..65..
    ......
  regions: |
    aaabbb
    aaabcb
    dddccb
    ddefcc
    edefcf
    eeefff
  knights: true
expect:
  check: {unique: true}
  solved:
    - [1, 5, 4, 3, 6, 2]
    - [2, 6, 3, 4, 5, 1]
    - [6, 3, 1, 2, 4, 5]
    - [5, 4, 2, 1, 3, 6]
    - [4, 2, 6, 5, 1, 3]
    - [3, 1, 5, 6, 2, 4]
