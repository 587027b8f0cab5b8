title: Colouring the Petersen graph
about: >-
  Give each point one of the colours 1, 2 and 3, so that joined points differ. Three colours are
  needed, and they can be used in 120 ways.
let:
  edges: >-
    [edge for i in range(5) for edge in [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)]]
  board: square(width=9, height=9, fill='.')
  places: >-
    [board.cell(x, y) for x, y in
     [(4, 0), (8, 3), (7, 8), (1, 8), (0, 3), (4, 2), (6, 4), (5, 6), (3, 6), (2, 4)]]
variables:
  colour:
    for: point in range(10)
    in: range(3)
constraints:
  proper:
    for: a, b in edges
    that: colour[a] != colour[b]
    says: two points that a line joins have different colours
show:
  grid: none
  lines: ([(places[a], places[b]) for a, b in edges])
  circles: dict.fromkeys(places, 'white')
  marks: dict((places[point], n + 1) for point, n in colour.items())
queries:
  colourings: {find: solutions}
  fewest: {find: solution, minimize: len(set(colour.values()))}
expect:
  colourings: {count: 120}
  fewest: {objective: 3}
