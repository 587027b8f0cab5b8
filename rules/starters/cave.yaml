rules: cave
given:
  grid: |
    ..7.5
    ..5..
    ...6.
    ....3
    ..37.
