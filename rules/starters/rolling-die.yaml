rules: rolling-die
given:
  map: |
    S...
    .#..
    ...G
