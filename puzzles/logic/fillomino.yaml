title: Fillomino
about: Write a number in every cell, so that each connected group of one number has that many cells.
rules: fillomino
given:
  grid: |
    1.2...4
    ..21664
    51..63.
    ..446..
    5.66.5.
    ..6..1.
    264...1
expect:
  check: {unique: true}
  solved:
    - [1, 3, 2, 6, 6, 4, 4]
    - [3, 3, 2, 1, 6, 6, 4]
    - [5, 1, 4, 4, 6, 3, 4]
    - [5, 5, 4, 4, 6, 3, 3]
    - [5, 5, 6, 6, 5, 5, 5]
    - [2, 6, 6, 6, 5, 1, 5]
    - [2, 6, 4, 4, 4, 4, 1]
