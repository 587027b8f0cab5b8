title: Golomb ruler
about: >-
  Put six marks on a ruler, at whole numbers, and make the last as small as you can.
given:
  marks: 6
variables:
  at:
    for: i in range(marks)
    in: range(marks * marks)
    called: mark {i + 1}
constraints:
  in_order:
    that: at[0] == 0 and all(at[i - 1] < at[i] for i in range(1, marks))
    says: the first mark is at 0, and each of the others is beyond the one before
  distances:
    that: all_different(at[j] - at[i] for i, j in combinations(range(marks), 2))
    says: no two pairs of marks are the same distance apart
queries:
  shortest:
    find: solution
    minimize: at[marks - 1]
expect:
  shortest: {objective: 17}
