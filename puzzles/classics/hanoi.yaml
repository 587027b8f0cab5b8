title: The Tower of Hanoi
about: Each disc that is added to the tower doubles the work.
given:
  discs: 7
  pegs: 3
state:
  peg: ([0 for _ in range(discs)])  # of each disc, the smallest first
moves:
  move:
    for: disc in range(discs) for to in range(pegs)
    if: >-
      to != peg[disc] and all(peg[smaller] != peg[disc] and peg[smaller] != to
                              for smaller in range(disc))
    then:
      peg[disc]: to
    label: f'{disc + 1} to {chr(ord("A") + to)}'
    drag: ["around(peg[disc])", around(to)]
    says: Move the top disc of a peg to another peg, but never onto a smaller disc.
goal:
  that: all(p == pegs - 1 for p in peg)
  says: Move all {discs} discs to the last peg, {chr(ord('A') + pegs - 1)}.
let:
  span: 2 * discs
  board: square(width=pegs * span - 1, height=2 * discs + 2)
  around(p): ([c for c in board.cells if c.x // span == p])
  pole(p): board.columns[p * span + discs - 1]
  disc_cells(disc):
    middle: pole(peg[disc])[2 * (discs - peg[disc + 1:].count(peg[disc]))]
    return: ([middle + (x, y) for x in range(-disc, disc + 1) for y in (0, 1)])
  stack(p): (' '.join(str(d + 1) for d in reversed(range(discs)) if peg[d] == p) or 'empty')
show:
  caption: >-
    '; '.join(f'{chr(ord("A") + p)}: {stack(p)}' for p in range(pegs))
  grid: none
  shade: ([c for p in range(pegs) for c in pole(p)[:2 * (discs - peg.count(p) + 1)]])
  outside: dict(((pole(p)[-1], south), chr(ord('A') + p)) for p in range(pegs))
  bodies: dict((disc + 1, disc_cells(disc)) for disc in range(discs))
queries:
  plans: {find: all_shortest}
  everything: {find: reachable}
# The 2^n - 1 moves and 3^n positions are well known; an independent calculation agrees.
expect:
  plans: {cost: 127, unique: true}
  everything: {count: 2187}
