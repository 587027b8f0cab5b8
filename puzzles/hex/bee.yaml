title: The bee and the honeycomb
about: >-
  A bee that only ever moves eastwards along two rows of cells has a Fibonacci number of ways to
  reach the last.
given:
  comb: |
    S.....
    .....G
let:
  board: hexagonal(comb, 'odd_row')
state:
  at: board.find('S')
moves:
  crawl:
    for: d in [north_east, east, south_east]
    then:
      at: at + d
    label: d.short
    says: Every step must go to the right, straight or slanting.
goal:
  that: board[at] == 'G'
  says: Take the bee to G.
queries:
  by_length:
    for: steps in range(len(board.cells))
    find: walks
    length: steps
  ways:
    value: sum(each.count for each in by_length)
# The twelfth Fibonacci number; an independent calculation agrees.
expect:
  ways: 144
