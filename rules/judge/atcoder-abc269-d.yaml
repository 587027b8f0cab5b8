title: Do use hexagon grid
about: Count the connected groups among the black cells of a hexagonal grid.
judge:
  url: https://atcoder.jp/contests/abc269/tasks/abc269_d
  read:
    n: int
    black: (int, int)[n]
  print: len(board.components(board.cells))
let:
  # The problem's y axis points the other way.
  board: hexagonal(layout='axial', cells=[(x, -y) for x, y in black])
