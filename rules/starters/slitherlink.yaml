rules: slitherlink
given:
  grid: |
    .3..
    .323
    3.12
    ..3.
