title: Magic hexagon
about: >-
  Write the numbers 1 to 19 so that every straight line of cells, in all three directions, adds up
  to 38. There is one answer, in its 12 reflections and turns.
let:
  board: hexagon(3)
variables:
  number:
    for: c in board.cells
    in: range(1, 20)
constraints:
  different:
    that: all_different(number.values())
    says: no number is used twice
  lines:
    for: line in board.runs(board.cells)
    that: sum(number[c] for c in line) == 38
    says: each line adds up to 38
  # Keeps one of the twelve: the least corner is the first, and the corners beside it are in order.
  one_pose:
    that: >-
      all(number[0, -2] < number[c] for c in [(2, -2), (2, 0), (0, 2), (-2, 2), (-2, 0)])
      and number[2, -2] < number[-2, 0]
    breaks_symmetry: true
queries:
  hexagons: {find: solutions}
  centre:
    value: hexagons.all[0].number[0, 0]
expect:
  hexagons: {unique: true}
  centre: 5
