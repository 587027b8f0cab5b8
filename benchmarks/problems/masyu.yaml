title: Masyu
let:
  board: square(grid)
  goes(c, d): line.get((c, c + d), 0) or line.get((c + d, c), 0)
  signs: >-
    {(): '.', (east, west): '-', (north, south): '|',
     (east, south): 'F', (south, west): '7', (north, west): 'J', (north, east): 'L'}
  drawn: >-
    {pair for (a, b), is_on in check.all[0].line.items() if is_on for pair in [(a, b), (b, a)]}
variables:
  line: {for: link in board.links, in: range(2)}
constraints:
  loop: one_loop(link for link in board.links if line[link])
  black: >-
    all(goes(c, d) != goes(c, d.opposite) and goes(c, d) <= goes(c + d, d)
        for c in board.find_all('B') for d in board.directions)
  white: >-
    all(goes(c, d) == goes(c, d.opposite) != goes(c, across)
        and not (goes(c, d) and goes(c + d, d) and goes(c - d, d.opposite))
        for c in board.find_all('W') for d, across in [(east, south), (south, east)])
queries:
  check: {find: solutions, limit: 2}
judge:
  read:
    h, w: int
    grid: word[h][w]
  print: >-
    [''.join(signs[[d for d in board.directions if (c, c + d) in drawn]] for c in row)
     for row in board.rows] + ['unique'] if check.unique else 'several solutions' if check.count
    else 'no solution'
