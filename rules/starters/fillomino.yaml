rules: fillomino
given:
  grid: |
    .424
    ..2.
    .234
    133.
