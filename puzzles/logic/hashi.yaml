title: Hashi
about: >-
  Join all the islands by straight bridges, across or down, with at most two between a pair. Bridges
  never cross, and an island has as many as its number.
rules: hashi
given:
  grid: |
    4.4..5.2
    ........
    ....1...
    4....5.3
    ..3.4...
    .......2
    .2..5...
    3.1..3.1
    ....3.1.
# A separate CP-SAT model finds this solution, and no other.
expect:
  check: {unique: true}
  solved:
    - [[0, 0], [2, 0], 2]
    - [[0, 0], [0, 3], 2]
    - [[2, 0], [5, 0], 1]
    - [[2, 0], [2, 4], 1]
    - [[5, 0], [7, 0], 2]
    - [[5, 0], [5, 3], 2]
    - [[4, 2], [4, 4], 1]
    - [[0, 3], [0, 7], 2]
    - [[5, 3], [7, 3], 1]
    - [[5, 3], [5, 7], 2]
    - [[7, 3], [7, 5], 2]
    - [[2, 4], [4, 4], 2]
    - [[4, 4], [4, 6], 1]
    - [[1, 6], [4, 6], 2]
    - [[4, 6], [4, 8], 2]
    - [[0, 7], [2, 7], 1]
    - [[5, 7], [7, 7], 1]
    - [[4, 8], [6, 8], 1]
