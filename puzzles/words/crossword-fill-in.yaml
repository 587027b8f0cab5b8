title: A fill-in
about: Fill the grid from PLANETS, SPARK, SNOWY, USHER and COMET.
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
