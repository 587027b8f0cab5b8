title: Never the same cell twice
about: Count the walks from the middle of a field of hexagons that never cross their own trail.
let:
  board: hexagon(6, fill='.')
  middle: board.cell(0, 0)
state:
  at: middle
  trail: set([middle])
moves:
  step:
    for: to in board.neighbors(at)
    if: to not in trail
    then:
      at: to
      trail: trail | {to}
goal: true
show:
  legend: {at: {name: you}}
queries:
  walks:
    for: steps in range(1, 6)
    find: walks
    length: steps
# These counts, for the triangular lattice, are well known; an independent calculation agrees.
expect:
  walks: [{count: 6}, {count: 30}, {count: 138}, {count: 618}, {count: 2730}]
