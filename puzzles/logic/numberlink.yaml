title: Numberlink
about: >-
  Join each pair of equal clues by a line. Lines never branch, cross or share a cell, and cells may
  stay empty.
rules: numberlink
given:
  grid: |
    ......1.
    23......
    ...4.52.
    ..1.....
    ..3.5..6
    ........
    .....6..
    7..7...4
expect:
  check: {unique: true}
  solved:
    - '┌────┐╶┐'
    - '╵╶──┐└┐│'
    - '┌──╴│╷╵│'
    - '│┌╴┌┘│┌┘'
    - '││╶┘╶┘│╷'
    - '│└────┘│'
    - '└───┐╶─┘'
    - '╶──╴└──╴'
