title: Variant sudoku
about: Each long diagonal also holds every digit once.
rules: variant-sudoku
given:
  clues: |
    .........
    .........
    .........
    .........
    .........
    .........
    .........
    .........
    .........
  thermometers: [r3c1 r2c1 r1c2 r1c3, r7c9 r8c9 r9c8 r9c7, r5c4 r4c5 r5c6]
  arrows: [r1c7 r1c8 r2c9 r3c9, r9c3 r9c2 r8c1 r7c1]
  diagonals: true
  cages:
    r1c4 r1c5 r1c6: 10
    r9c4 r9c5 r9c6: 15
    r4c1 r5c1 r5c2: 14
    r6c9 r5c9 r5c8: 17
    r3c3 r3c4: 8
    r7c6 r7c7: 7
    r3c7 r4c7: 15
    r6c3 r7c3: 13
  white_dots: [r2c2 r2c3, r2c5 r2c6, r2c5 r3c5, r8c6 r8c7]
  black_dots: [r4c2 r4c3, r5c7 r6c7, r8c5 r8c6]
expect:
  check: {unique: true}
  solved:
    - [8, 7, 9, 3, 2, 5, 6, 1, 4]
    - [6, 3, 4, 1, 8, 9, 5, 7, 2]
    - [5, 1, 2, 6, 7, 4, 8, 9, 3]
    - [2, 6, 3, 9, 5, 1, 7, 4, 8]
    - [7, 5, 1, 4, 6, 8, 2, 3, 9]
    - [9, 4, 8, 2, 3, 7, 1, 6, 5]
    - [1, 8, 5, 7, 9, 3, 4, 2, 6]
    - [4, 9, 6, 8, 1, 2, 3, 5, 7]
    - [3, 2, 7, 5, 4, 6, 9, 8, 1]
