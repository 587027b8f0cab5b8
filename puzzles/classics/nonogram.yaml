title: Nonogram
about: >-
  Each row and column lists the lengths of its runs of black cells. The picture is a small house.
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
constraints:
  across: all(runs(line) == clue for line, clue in zip(board.rows, rows))
  down: all(runs(line) == clue for line, clue in zip(board.columns, columns))
show:
  outside: {west: rows, north: columns}
queries:
  pictures: {find: solutions}
  picture:
    value: list(''.join(pictures.all[0].ink[c] for c in row) for row in board.rows)
expect:
  pictures: {unique: true}
  picture: ["...#...", "..###..", ".#####.", "#######", ".#...#.", ".#.#.#.", ".#####."]
