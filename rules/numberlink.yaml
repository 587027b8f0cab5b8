title: Numberlink
about: >-
  Join each pair of equal clues by a line. Lines never branch, cross or share a cell, and cells may
  stay empty.
needs:
  grid: {type: rows, format: clues, about: 'a number, a letter or `?` at each end, or `.`'}
checks:
  signs:
    of: grid
    signs: ([*range(1000), *'.?', *[chr(ord(a) + n) for a in 'Aa' for n in range(26)]])
    message: ('write a number, a letter, `?` or `.`, with spaces between the cells for 10 or more')
  pairs: {of: grid, that: odd is None, at: odd, message: ('this clue is not one of a pair')}
let:
  board: square(clue_rows(grid))
  ends: ([c for c in board.cells if board[c] != '.'])
  names: ({board[c] for c in ends})
  odd: next((c for c in ends if '?' not in names and len(board.find_all(board[c])) % 2), None)
  drawn: ([pair for pair in board.links if line[pair]])
  degree(c): sum(line[pair] for pair in board.links if c in pair)
variables:
  line: {for: pair in board.links, in: range(2), words: [no line, a line]}
  owner:  # the clue at the ends of the line through each cell
    for: c in board.cells
    in: names | {'.'} if board[c] == '.' else names if board[c] == '?' else [board[c]]
    called: the line through {c}
    words: {'.': none}
constraints:
  no_branches:
    for: c in board.cells
    that: degree(c) == (1 if c in ends else 0 if owner[c] == '.' else 2)
    says: a line ends at a clue, and does not end or branch anywhere else
  equal_ends:
    for: a, b in board.links
    that: not line[a, b] or owner[a] == owner[b]
    says: a line joins two equal clues
  no_loops:
    that: connected([c for c in board.cells if owner[c] != '.'], drawn + list(zip(ends, ends[1:])))
    says: no line is a closed loop
show: {draw: [board], grid: lines, lines: line}
queries:
  check: {find: solutions, limit: 2, distinct: line}
  solved:
    value: >-
      board.traced(pair for pair, on in check.all[0].line.items() if on) if check.count else None
address: {genre: [numlin, numberlink], parts: {cells: grid}}
