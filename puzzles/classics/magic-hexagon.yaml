title: Magic hexagon
about: >-
  The numbers 1 to 19, with every line adding up to 38. There is one answer, in its 12 reflections
  and turns.
let:
  board: hexagon(3)
variables:
  number:
    for: c in board.cells
    in: range(1, 20)
constraints:
  different: all_different(number.values())
  lines: all(sum(number[c] for c in line) == 38 for line in board.runs(board.cells))
  # Keeps one of the twelve: the least corner is the first, and the corners beside it are in order.
  one_pose: >-
    all(number[0, -2] < number[c] for c in [(2, -2), (2, 0), (0, 2), (-2, 2), (-2, 0)])
    and number[2, -2] < number[-2, 0]
queries:
  hexagons: {find: solutions}
  centre:
    value: hexagons.all[0].number[0, 0]
expect:
  hexagons: {unique: true}
  centre: 5
