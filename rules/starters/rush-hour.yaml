rules: rush-hour
given:
  map: |
    ...B..
    ...B..
    AA.B..
    ..CC..
    ......
    ......
