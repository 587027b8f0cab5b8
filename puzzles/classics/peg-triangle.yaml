title: Peg solitaire on a triangle
about: Fifteen holes, and a peg in all but the top one.
let:
  board: hexagonal(cells=[(-x, y) for y in range(5) for x in range(y + 1)], layout='axial')
  apex: board.cell(0, 0)
  jumps: >-
    [(c, c + d, c + 2 * d) for c in board.cells for d in board.directions if c + 2 * d in board]
state:
  pegs: set(board.cells) - set([apex])
moves:
  jump:
    for: peg, over, hole in jumps
    if: peg in pegs and over in pegs and hole not in pegs
    then:
      pegs: pegs ^ {peg, over, hole}
    says: A peg jumps over its neighbour into the hole beyond, and the neighbour is taken off.
show:
  draw: [board, pegs]
queries:
  wins:
    find: all_shortest
    goal: {that: len(pegs) == 1, says: Leave just one peg.}
  ending_at_the_top:
    find: all_shortest
    goal: pegs == {apex}
  everything: {find: reachable}
# The 29,760 and 6,816 solutions are well known; an independent calculation agrees.
expect:
  wins: {cost: 13, count: 29760}
  ending_at_the_top: {count: 6816}
  everything: {count: 3016}
