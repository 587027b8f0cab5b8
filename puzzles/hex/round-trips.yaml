title: Round trips
about: >-
  On an endless field of hexagons, count the walks of each length that end where they began, and the
  cells in range.
let:
  field: plane('axial')
  home: field.cell(0, 0)
state:
  at: home
moves:
  step:
    for: d in field.directions
    then:
      at: at + d
    label: d.short
goal: at == home
queries:
  trips:
    for: steps in range(2, 8)
    find: walks
    length: steps
  in_range:
    for: steps in range(1, 5)
    find: reachable
    within: steps
# The trips are from an independent calculation. The cells in range are the centered hexagonal
# numbers, 3n(n + 1) + 1.
expect:
  trips: [{count: 6}, {count: 12}, {count: 90}, {count: 360}, {count: 2040}, {count: 10080}]
  in_range: [{count: 7}, {count: 19}, {count: 37}, {count: 61}]
