title: Colouring the Petersen graph
about: >-
  Joined points get different colours. Three colours are needed, and they can be used in 120 ways.
let:
  edges: >-
    [edge for i in range(5) for edge in [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)]]
variables:
  colour:
    for: point in range(10)
    in: range(3)
constraints:
  proper: all(colour[a] != colour[b] for a, b in edges)
queries:
  colourings: {find: solutions}
  fewest: {find: solution, minimize: len(set(colour.values()))}
expect:
  colourings: {count: 120}
  fewest: {objective: 3}
