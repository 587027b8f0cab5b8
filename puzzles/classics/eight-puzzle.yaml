title: The 8-puzzle at its hardest
about: >-
  Half of all arrangements can be solved, none takes more than 31 moves, and this is one of the two
  that take 31.
rules: sliding-tiles
given:
  start: |
    8 6 7
    2 5 4
    3 0 1
queries:
  everything:
    find: reachable
    start:
      tiles: solved
      gap: solved.find(0)
# The 181,440 states and the depth of 31 are well known; an independent calculation agrees.
expect:
  route: {cost: 31}
  everything: {count: 181440, depth: 31}
