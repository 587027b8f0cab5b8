title: Masyu
about: >-
  Draw one loop through every pearl. It goes straight through a white pearl, and turns in a cell
  next to it. It turns on a black pearl, and goes straight through the cells on both sides.
rules: masyu
given:
  grid: |
    ...B.W....
    .W.....WW.
    .W.......B
    .W.W..W...
    ......W.W.
    WWW.WW.W.B
    W.........
    .......W..
    .WW..W.W..
    ...W....W.
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - '┌──┐┌────┐'
    - '└─┐││.┌──┘'
    - '┌─┘└┘┌┘┌─┐'
    - '└───┐└─┘.│'
    - '┌┐┌┐│┌───┘'
    - '││││││┌──┐'
    - '│└┘└┘└┘..│'
    - '└──┐┌┐┌──┘'
    - '┌──┘││└──┐'
    - '└───┘└───┘'
