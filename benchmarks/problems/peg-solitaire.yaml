title: Peg solitaire
about: >-
  A peg jumps over a neighbour into the hole beyond, and that neighbour is removed. Can the game end
  with one peg, in a given hole? Every win has the same number of jumps, so any route will do.
let:
  board: square(rows)
  ways: board.directions + ([south_east, north_west] if kind == 'triangle' else [])
  jumps: >-
    [(c, c + d, c + 2 * d) for c in board.cells for d in ways
     if all(board.get(c + i * d, '#') != '#' for i in range(3))]
state:
  pegs: set(board.find_all('o'))
moves:
  jump:
    for: peg, over, hole in jumps
    if: peg in pegs and over in pegs and hole not in pegs
    then:
      pegs: pegs ^ {peg, over, hole}
goal: pegs == {board.cell(x, y)}
queries:
  route: {find: any_route}
judge:
  first: {t: int}
  cases: t
  read:
    kind: word
    n: int
    rows: word[n]
    x, y: int
  print: ('YES' if route.found else 'NO')
