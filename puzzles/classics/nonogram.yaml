title: Nonogram
about: >-
  Shade some cells. The numbers are the lengths of the runs of shaded cells in each line, in order.
given:
  rows: [[1], [3], [5], [7], [1, 1], [1, 1, 1], [5]]
  columns: [[1], [5], [3, 1], [4, 2], [3, 1], [5], [1]]
let:
  board: square(width=len(columns), height=len(rows))
  runs(line): >-
    [len(run) for run in ''.join(ink[c] for c in line).split('.') if run]
variables:
  ink:
    for: c in board.cells
    in: ('#.')
    words: {'#': shaded, '.': white}
constraints:
  across:
    for: n, (line, clue) in enumerate(zip(board.rows, rows), 1)
    that: runs(line) == clue
    says: the runs in row {n} are {clue}
  down:
    for: n, (line, clue) in enumerate(zip(board.columns, columns), 1)
    that: runs(line) == clue
    says: the runs in column {n} are {clue}
show:
  outside: {west: rows, north: columns}
queries:
  pictures: {find: solutions}
  picture:
    value: list(''.join(pictures.all[0].ink[c] for c in row) for row in board.rows)
expect:
  pictures: {unique: true}
  picture: ["...#...", "..###..", ".#####.", "#######", ".#...#.", ".#.#.#.", ".#####."]
