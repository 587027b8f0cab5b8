title: Twenty-four ways to stand
about: >-
  Rolling alone brings a die into all 24 of its orientations, and only an even number of rolls
  brings it back.
state:
  cube: die()
moves:
  roll:
    for: d in [north, east, south, west]
    then:
      cube: cube.roll(d)
    label: d.short
goal: cube == die()
queries:
  orientations: {find: reachable}
  round_trips:
    for: rolls in range(2, 7)
    find: walks
    length: rolls
# A cube has 24 rotations, a well-known fact. The rest is from an independent calculation.
expect:
  orientations: {count: 24, depth: 4}
  round_trips: [{count: 4}, {count: 0}, {count: 32}, {count: 0}, {count: 384}]
