title: Skyscrapers
about: >-
  Give each cell a height from 1 up, with none twice in a row or column. A clue outside counts the
  buildings that are seen from there, where a building hides the lower ones behind it.
rules: skyscrapers
given:
  grid: |
    . . . 2 . 4 1 .
    3 . . . . . . .
    3 3 . . . . . 3
    . . . . . . . 5
    . . 3 . . . . .
    . . . . . . . 3
    2 . . . . . . .
    . . 2 3 3 . . .
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - [4, 1, 2, 5, 3, 6]
    - [3, 5, 6, 4, 1, 2]
    - [6, 4, 5, 3, 2, 1]
    - [2, 3, 1, 6, 4, 5]
    - [1, 6, 3, 2, 5, 4]
    - [5, 2, 4, 1, 6, 3]
