rules: masyu
given:
  grid: |
    ....W.
    ..W...
    B...W.
    B.....
    ...B..
    ...W..
