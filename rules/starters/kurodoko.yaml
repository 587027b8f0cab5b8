rules: kurodoko
given:
  grid: |
    3.3..
    .....
    .....
    ...4.
    ....8
