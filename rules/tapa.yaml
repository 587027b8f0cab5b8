title: Tapa
about: >-
  Shade one connected wall that fills no block of 2 by 2. A clue is white, and gives the lengths of
  the shaded runs in the ring of eight cells around it, in any order.
needs:
  grid:
    type: rows
    format: clues
    about: '`.`, or a clue such as `113` or `2?`, with spaces'
    blank: '.'
checks:
  signs:
    of: grid
    signs: >-
      ['.', *[''.join(clue) for n, digits in enumerate(['012345678?', '12345?', '123?', '1?'], 1)
              for clue in product(digits, repeat=n)]]
    message: ('write `.`, or a digit or `?` for each run that fits, with spaces between the cells')
let:
  board: square(clue_rows(grid))
  clues: >-
    {c: list(str(board[c])) for c in board.cells if board[c] != '.'}
  runs(ring): ([8] if all(ring) else run_lengths((ring * 2)[ring.index(0):][:8]) or [0])
  fits(lengths, clue): >-
    len(lengths) == len(clue)
    and all(lengths.count(int(n)) >= clue.count(n) for n in clue if n != '?')
variables:
  shaded: {for: c in board.cells, in: "[0] if c in clues else range(2)", words: [white, shaded]}
constraints:
  one_wall:
    that: board.connected(c for c in board.cells if shaded[c])
    says: the shaded cells are all connected
  no_block:
    for: block in board.blocks(2, 2)
    that: not all(shaded[c] for c in block)
    says: no 2 by 2 block is all shaded
  rings:
    for: c in clues
    that: fits(runs([shaded.get(c + d, 0) for d in compass]), clues[c])
    says: the shaded runs around {c} have the lengths {clues[c]}
show: {grid: lines, shade: shaded, clusters: clues}
queries:
  check: {find: solutions, limit: 2}
  solved:
    value: >-
      [''.join('.#'[check.all[0].shaded[c]] for c in row) for row in board.rows]
      if check.count else None
address: {genre: tapa, parts: {cells: grid, code: clusters}}
