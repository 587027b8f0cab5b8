title: Slitherlink on hexagons
rules: slitherlink
given:
  grid: |
    2.33
    ....
    .1.2
    4.42
let:
  board: hexagonal(cells, 'odd_row')
# Of all 65,535 sets of cells, a separate program finds just this one inside such a loop.
expect:
  check: {unique: true}
  solved: ['.##.', '####', '####', '#.#.']
