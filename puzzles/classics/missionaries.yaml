title: Missionaries and cannibals
about: >-
  Three of each must cross in a boat for two, and the missionaries must never be outnumbered on
  either bank.
given:
  each: 3
  seats: 2
let:
  is_safe(m, c): m == 0 or m >= c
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
    if: >-
      0 <= near_m <= each and 0 <= near_c <= each
      and is_safe(near_m, near_c) and is_safe(each - near_m, each - near_c)
    then:
      missionaries: near_m
      cannibals: near_c
      boat_is_near: not boat_is_near
    label: ('M' * m + 'C' * c)
goal: missionaries == cannibals == 0
show:
  caption: >-
    'M' * missionaries + 'C' * cannibals + (' boat ≋≋≋ ' if boat_is_near else ' ≋≋≋ boat ')
    + 'M' * (each - missionaries) + 'C' * (each - cannibals)
queries:
  plans: {find: all_shortest}
# The four plans of eleven crossings are well known; an independent calculation agrees.
expect:
  plans: {cost: 11, count: 4}
