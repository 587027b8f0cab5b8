title: Country Road
about: >-
  Draw one loop that visits each room exactly once. A number counts the cells of its room that are
  on the loop. Two cells that are off the loop never meet across a border.
rules: country-road
given:
  grid: |
    1......
    3......
    .......
    .......
    .......
    .......
    .......
  rooms: |
    aaaabbc
    ddeabcc
    fdghhic
    fdjjhic
    kjjjhic
    kjjjiii
    kllllii
expect:
  check: {unique: true}
  solved:
    - '....┌┐.'
    - '┌┐┌─┘└┐'
    - '│└┘┌┐.│'
    - '│.┌┘│.│'
    - '│┌┘.│.│'
    - '│└─┐└┐│'
    - '└──┘.└┘'
