title: The eleven nets of a cube
about: >-
  Grow every shape of six squares, count those that differ after turning and flipping, and try to
  fold each.
let:
  sides(x, y): [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
  shifted(cells, left, top): sorted((x - left, y - top) for x, y in cells)
  in_corner(cells): shifted(cells, min(x for x, y in cells), min(y for x, y in cells))
  flips(cells): ([in_corner([(a * x, b * y) for x, y in cells]) for a in (1, -1) for b in (1, -1)])
  standard(cells): min(flips(cells) + flips([(y, x) for x, y in cells]))
  drawn(cells): ([''.join('X' if (x, y) in cells else '.' for x in range(6)) for y in range(6)])
  hexominoes: ([cells for cells in shapes.values if len(cells) == 6])
state:
  shape: [(0, 0)]
moves:
  grow:
    for: x, y in shape for extra in sides(x, y)
    if: extra not in shape
    then:
      shape: in_corner(shape + [extra])
show:
  caption: ('\n'.join(row.replace('X', '■').replace('.', '□') for row in drawn(shape)))
queries:
  shapes: {find: reachable, within: 5, distinct: standard(shape)}
  six_squares: {value: len(hexominoes)}
  nets:
    value: sum(folds(drawn(cells)) for cells in hexominoes)
# The 35 hexominoes and the 11 nets are well known; an independent calculation agrees.
expect:
  six_squares: 35
  nets: 11
