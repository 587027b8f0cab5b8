title: Hidato on hexagons
about: Number the cells from 1 to 30, so that each number touches the next.
rules: hidato
given:
  grid: |
    .   .   .   .   .   .
      .   22  .   .   .   9
    1   23  .   20  12  .
      .   .   .   .   16  .
    25  .   30  .   .   .
let:
  board: hexagonal(cells, 'odd_row')
# A separate backtracking search finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - [3, 4, 5, 6, 7, 8]
    - [2, 22, 21, 11, 10, 9]
    - [1, 23, 28, 20, 12, 13]
    - [24, 27, 29, 19, 16, 14]
    - [25, 26, 30, 18, 17, 15]
