title: Slitherlink on hexagons
about: >-
  Draw one loop along the sides of the cells. A number says how many of its cell's six sides the
  loop uses.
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
