title: Golomb ruler
about: >-
  No two pairs of marks are the same distance apart. The shortest ruler with six marks is 17 long.
given:
  marks: 6
variables:
  at:
    for: i in range(marks)
    in: range(marks * marks)
constraints:
  in_order: at[0] == 0 and all(at[i - 1] < at[i] for i in range(1, marks))
  distances: all_different(at[j] - at[i] for i, j in combinations(range(marks), 2))
queries:
  shortest:
    find: solution
    minimize: at[marks - 1]
expect:
  shortest: {objective: 17}
