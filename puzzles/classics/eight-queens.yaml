title: Eight queens
about: Place eight queens so that none attacks another. There are 92 ways.
given:
  n: 8
variables:
  column:
    for: row in range(n)
    in: range(n)
constraints:
  columns: all_different(column[row] for row in range(n))
  rising: all_different(column[row] + row for row in range(n))
  falling: all_different(column[row] - row for row in range(n))
queries:
  placements: {find: solutions}
expect:
  placements: {count: 92}
