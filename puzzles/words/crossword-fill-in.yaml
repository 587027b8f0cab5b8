title: A fill-in
about: Fit the listed words into the grid. Only PLANETS is long enough to go across, and the rest follows from it.
rules: crossword
given:
  words: [planets, spark, snowy, usher, comet]
  grid: |
    .##.##.
    .......
    .##.##.
    .##.##.
    .##.##.
queries:
  fills: {find: solutions}
expect:
  fills: {unique: true}
  filled: |
    S##S##U
    PLANETS
    A##O##H
    R##W##E
    K##Y##R
