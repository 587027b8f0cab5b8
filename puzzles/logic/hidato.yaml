title: Hidato
about: >-
  Number the cells from 1 up, so that each number touches the next by a side or a corner.
rules: hidato
given:
  grid: |
    #  .  .  6  .  .  #
    .  4  7  .  .  12 .
    1  .  29 .  .  24 .
    .  33 .  #  27 .  .
    .  .  .  .  .  20 .
    .  43 41 .  21 .  16
    #  44 .  .  .  .  #
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - ['#', 3, 5, 6, 9, 10, '#']
    - [2, 4, 7, 8, 25, 12, 11]
    - [1, 31, 29, 28, 26, 24, 13]
    - [32, 33, 30, '#', 27, 23, 14]
    - [34, 36, 37, 38, 22, 20, 15]
    - [35, 43, 41, 39, 21, 19, 16]
    - ['#', 44, 42, 40, 18, 17, '#']
