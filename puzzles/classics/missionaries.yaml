title: Missionaries and cannibals
about: An old river crossing, in which some must row back.
given:
  each: 3
  seats: 2
let:
  is_safe(m, c): m == 0 or m >= c
  party(m, c): >-
    ' and '.join(f'{n} {one if n == 1 else many}' for n, one, many in
                 [(m, 'missionary', 'missionaries'), (c, 'cannibal', 'cannibals')] if n) or 'nobody'
state:
  missionaries: each  # on the near bank
  cannibals: each
  boat_is_near: true
moves:
  row:
    for: m in range(seats + 1) for c in range(seats + 1 - m) if m + c > 0
    let:
      near_m: missionaries - m if boat_is_near else missionaries + m
      near_c: cannibals - c if boat_is_near else cannibals + c
    if: 0 <= near_m <= each and 0 <= near_c <= each
    then:
      missionaries: near_m
      cannibals: near_c
      boat_is_near: not boat_is_near
    label: party(m, c)
    says: >-
      The boat holds {seats}, and someone must row. Cannibals may never outnumber the missionaries
      on a bank that has any.
goal:
  that: missionaries == cannibals == 0
  says: Row {each} missionaries and {each} cannibals to the far bank.
lose:
  the_missionaries_are_outnumbered: >-
    not (is_safe(missionaries, cannibals) and is_safe(each - missionaries, each - cannibals))
show:
  caption: >-
    f'Near bank: {party(missionaries, cannibals)}\n'
    + ('≋≋ the boat is near ≋≋' if boat_is_near else '≋≋ the boat is far ≋≋')
    + f'\nFar bank: {party(each - missionaries, each - cannibals)}'
queries:
  plans: {find: all_shortest}
# The four plans of eleven crossings are well known; an independent calculation agrees.
expect:
  plans: {cost: 11, count: 4}
