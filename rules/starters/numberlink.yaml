rules: numberlink
given:
  grid: |
    12..1
    ...3.
    .....
    ..2..
    ....3
