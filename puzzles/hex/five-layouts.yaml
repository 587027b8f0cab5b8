title: One map, five layouts
about: >-
  The same rows of text make five different countries, according to which rows or columns are
  shifted.
given:
  effort: {S: 1, G: 1, .: 1, f: 2, h: 4}
  map: |
    Shh~f..
    ~~ff..h
    .hff..h
    ~~.fh..
    .h.~~.G
let:
  layouts: (['odd_row', 'even_row', 'odd_column', 'even_column', 'axial'])
  boards: [hexagonal(map, layout) for layout in layouts]
state:
  country: 0
  at: boards[0].find('S')
moves:
  walk:
    for: to in boards[country].neighbors(at)
    if: boards[country][to] in effort
    then:
      at: to
    cost: effort[boards[country][to]]
    says: >-
      A step onto f costs {effort['f']}, onto h {effort['h']}, and onto other land 1. Water (~)
      cannot be entered.
goal:
  that: boards[country][at] == 'G'
  says: Walk from S to G as cheaply as you can.
show:
  caption: f'The layout is {layouts[country].replace("_", " ")}.'
queries:
  routes:
    for: n in range(len(layouts))
    find: shortest
    start:
      country: n
      at: boards[n].find('S')
  costs:
    value: dict(zip(layouts, [route.cost for route in routes]))
# From an independent calculation.
expect:
  costs:
    odd_row: 16
    even_row: 13
    odd_column: 12
    even_column: 15
    axial: 18
